"""The web application: routes, the page's files, and one form for every refusal."""

import base64
import hashlib
import logging
import mimetypes
import re
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from kropki.records.errors import RecordError
from kropki.records.native import first_fault
from kropki.rules.errors import IllegalMoveError, SettingsError
from kropki.server.guard import BodyTooLargeError, Guard
from kropki.server.refusals import RefusedError, illegal_move_body
from kropki.server.routes import api, coach, people, sharing, study, table
from kropki.server.services import Services
from kropki.server.storage.errors import DamagedDataError, DatabaseError

WEB = Path(__file__).parent.parent / "web"
_FAULTS = (
    RefusedError,
    IllegalMoveError,
    SettingsError,
    RecordError,
    DatabaseError,
    RequestValidationError,
    HTTPException,
    ClientDisconnect,
)
log = logging.getLogger(__name__)


def create_app(services: Services) -> FastAPI:
    # The interactive documentation would load its scripts from another host.
    app = FastAPI(
        title="Kropki",
        version=version("kropki"),
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        # Requests hold secrets, which a collector set up for other programs must not be sent.
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
    )
    app.state.services = services
    app.include_router(api.router)
    for private in (table, people, sharing, study, coach):
        app.include_router(private.router, include_in_schema=False)
    app.add_api_route("/", _index, methods=["GET", "HEAD"], include_in_schema=False)
    # Windows takes media types from a registry that other programs often get wrong.
    for media_type, extension in (("text/javascript", ".js"), ("text/css", ".css")):
        mimetypes.add_type(media_type, extension)
    app.mount("/web", StaticFiles(directory=WEB))
    for fault in _FAULTS:
        app.add_exception_handler(fault, _refuse)
    app.add_middleware(Guard, site=services.site, script_hash=_import_map_hash())
    return app


async def _index() -> FileResponse:
    return FileResponse(WEB / "index.html", media_type="text/html")


def _import_map_hash() -> str:
    """The content policy allows the page's one inline script by its hash."""
    page = (WEB / "index.html").read_text(encoding="utf-8")
    (script,) = re.findall('<script type="importmap">(.*?)</script>', page, re.DOTALL)
    return "sha256-" + base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


async def _refuse(request: Request, error: Exception) -> JSONResponse:
    match error:
        case IllegalMoveError():
            return JSONResponse(illegal_move_body(error), 422)
        case RefusedError():
            refusal = error
        case BodyTooLargeError():
            refusal = error.refusal
        case HTTPException():
            body = {"code": "bad_request", "detail": error.detail, "cause": error.detail}
            return JSONResponse(body, error.status_code, error.headers)
        case RequestValidationError():
            refusal = RefusedError("bad_request", cause=_printable(first_fault(error.errors())))
        case DatabaseError():
            log.error("%s was refused, as the database failed: %s", request.method, error)
            lasting = isinstance(error, DamagedDataError)
            refusal = RefusedError("damaged_database" if lasting else "storage")
        case _:
            code = "bad_record" if isinstance(error, RecordError) else "bad_request"
            refusal = RefusedError(code, cause=_printable(str(error)))
    headers = {"retry-after": "1"} if refusal.status in (429, 503) else None
    return JSONResponse(refusal.body, refusal.status, headers)


def _printable(text: str) -> str:
    """A message may quote its request, and JSON can hold halves of characters that UTF-8 cannot."""
    return text.encode(errors="backslashreplace").decode()
