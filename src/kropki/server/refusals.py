"""The one form in which every failure is answered."""

import logging

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse

from kropki.app.errors import DamagedDataError, EngineError, Refusal, RefusedError, StoreError
from kropki.app.host import BAD_INPUT
from kropki.records.errors import RecordError
from kropki.records.field_faults import first_fault
from kropki.rules.errors import IllegalMoveError
from kropki.rules.messages import MessageError

CONFLICT = 409
"""The status of every refusal that is not listed below: the game's state does not allow it."""
STATUSES = {
    400: "foreign_host",
    401: "no_identity",
    403: "foreign_origin no_seat not_your_seat not_your_turn host_only bad_invitation bad_link "
    "rated",
    404: "no_game no_player",
    413: "too_large",
    422: "bad_request bad_record",
    429: "too_fast too_much_work too_many_lines too_many_tables too_many_sockets table_worn_out "
    "too_many_exercises chat_full",
    500: "damaged damaged_database",
    503: "storage engine_failed busy",
}
_STATUS_OF = {
    Refusal[code.upper()]: status for status, codes in STATUSES.items() for code in codes.split()
}
FAULTS = (RefusedError, StoreError, EngineError, *BAD_INPUT, RequestValidationError, HTTPException)
log = logging.getLogger(__name__)


class BodyTooLargeError(HTTPException):
    """FastAPI lets only this kind of exception through while it reads a body."""

    def __init__(self, limit: int) -> None:
        super().__init__(413)
        self.limit = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} kB"


def response_to(error: Exception) -> JSONResponse:
    if isinstance(error, IllegalMoveError):
        body = {"code": error.cause.code, "detail": str(error), "point": error.point}
        return JSONResponse(body | {"message": error.cause.data()}, 422)
    refusal = as_refusal(error)
    if isinstance(error, HTTPException):
        return JSONResponse(refusal.body, error.status_code, error.headers)
    status = _STATUS_OF.get(refusal.code, CONFLICT)
    headers = {"retry-after": "1"} if status in (429, 503) else None
    return JSONResponse(refusal.body, status, headers)


def as_refusal(error: Exception) -> RefusedError:
    match error:
        case RefusedError():
            return error
        case BodyTooLargeError():
            return RefusedError(Refusal.TOO_LARGE, limit=error.limit)
        case HTTPException():
            return RefusedError(Refusal.BAD_REQUEST, cause=error.detail)
        case RequestValidationError():
            return RefusedError(Refusal.BAD_REQUEST, cause=first_fault(error.errors()))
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
