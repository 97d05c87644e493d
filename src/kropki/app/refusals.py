"""The one form in which a host answers every failure."""

import logging

from kropki.app.errors import DamagedDataError, EngineError, Refusal, RefusedError, StoreError
from kropki.app.fields import Json
from kropki.app.host import BAD_INPUT
from kropki.records.errors import RecordError
from kropki.rules.errors import IllegalMoveError
from kropki.rules.messages import MessageError

FAULTS = (RefusedError, StoreError, EngineError, *BAD_INPUT)
"""All that the app raises on purpose."""
log = logging.getLogger(__name__)


def refusal_body(error: Exception) -> Json:
    if isinstance(error, IllegalMoveError):
        body = {"code": error.cause.code, "detail": str(error), "point": error.point}
        return body | {"message": error.cause.data()}
    return as_refusal(error).body


def as_refusal(error: Exception) -> RefusedError:
    match error:
        case RefusedError():
            return error
        case EngineError():
            log.error("%s", error, exc_info=error)
            return RefusedError(Refusal.ENGINE_FAILED)
        case StoreError():
            log.error("a request was refused, as the database failed: %s", error)
            lasting = isinstance(error, DamagedDataError)
            return RefusedError(Refusal.DAMAGED_DATABASE if lasting else Refusal.STORAGE)
    code = Refusal.BAD_RECORD if isinstance(error, RecordError) else Refusal.BAD_REQUEST
    cause = error.message if isinstance(error, MessageError) else str(error)
    return RefusedError(code, cause=cause)
