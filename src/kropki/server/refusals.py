"""The app's refusals, and those of HTTP itself, as responses."""

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse

from kropki.app import refusals
from kropki.app.errors import Refusal, RefusedError
from kropki.records.field_faults import first_fault
from kropki.rules.errors import IllegalMoveError

CONFLICT = 409
"""The status of every refusal that is not listed below: the game's state does not allow it."""
STATUSES = {
    400: "foreign_host",
    401: "no_identity bad_token wrong_password",
    403: "foreign_origin no_seat not_your_seat not_your_turn host_only bad_invitation bad_link "
    "tournament_game organiser_only not_for_bots banned muted is_moderator "
    "rated not_your_study members_only moderators_only rated_members_only bad_code",
    404: "no_game no_tournament no_player no_member no_study not_collected no_line no_report",
    413: "too_large study_too_large",
    422: "bad_request bad_record",
    429: "too_fast too_much_work too_many_lines too_many_tables too_many_sockets table_worn_out "
    "too_many_challenges challenged_too_often "
    "too_many_bots too_many_tournaments too_many_corrections "
    "too_many_exercises chat_full too_many_studies too_many_guesses",
    500: "damaged damaged_database",
    503: "storage engine_failed busy",
}
_STATUS_OF = {
    Refusal[code.upper()]: status for status, codes in STATUSES.items() for code in codes.split()
}
FAULTS = (*refusals.FAULTS, RequestValidationError, HTTPException)


class BodyTooLargeError(HTTPException):
    """FastAPI lets only this kind of exception through while it reads a body."""

    def __init__(self, limit: int) -> None:
        super().__init__(413)
        self.limit = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} kB"


def response_to(error: Exception) -> JSONResponse:
    if isinstance(error, IllegalMoveError):
        return JSONResponse(refusals.refusal_body(error), 422)
    refusal = _as_refusal(error)
    if isinstance(error, HTTPException):
        return JSONResponse(refusal.body, error.status_code, error.headers)
    status = _STATUS_OF.get(refusal.code, CONFLICT)
    headers = {"retry-after": str(refusal.body.get("seconds", 1))} if status in (429, 503) else None
    return JSONResponse(refusal.body, status, headers)


def _as_refusal(error: Exception) -> RefusedError:
    match error:
        case BodyTooLargeError():
            return RefusedError(Refusal.TOO_LARGE, limit=error.limit)
        case HTTPException():
            return RefusedError(Refusal.BAD_REQUEST, cause=error.detail)
        case RequestValidationError():
            return RefusedError(Refusal.BAD_REQUEST, cause=first_fault(error.errors()))
    return refusals.as_refusal(error)
