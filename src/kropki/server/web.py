"""The web application: every feature's routes, and the page's files."""

import base64
import hashlib
import mimetypes
import re
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from kropki.server import metrics
from kropki.server.accounts import api as accounts_api
from kropki.server.accounts import routes as accounts
from kropki.server.backup import routes as backup
from kropki.server.bots import routes as bots
from kropki.server.collection import routes as collection
from kropki.server.games import api
from kropki.server.games import routes as games
from kropki.server.guard import Guard
from kropki.server.inbox import api as inbox
from kropki.server.learning import routes as learning
from kropki.server.moderation import routes as moderation
from kropki.server.network import routes as network
from kropki.server.people import routes as people
from kropki.server.refusals import FAULTS, response_to
from kropki.server.services import Services
from kropki.server.shortcuts import Shortcuts
from kropki.server.studies import api as studies_api
from kropki.server.studies import handover, keeping
from kropki.server.studies import routes as studies
from kropki.server.tournaments import api as tournaments
from kropki.server.tournaments import routes as tournament_routes

WEB = Path(__file__).parent.parent / "web"
PAGE_ROUTERS = [
    feature.router
    for feature in (
        games,
        people,
        accounts,
        bots,
        moderation,
        network,
        studies,
        keeping,
        handover,
        collection,
        learning,
        backup,
    )
]
PAGE_ROUTERS.append(tournament_routes.router)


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
    app.include_router(inbox.router)
    app.include_router(studies_api.router)
    app.include_router(accounts_api.router)
    app.include_router(tournaments.router)
    for router in PAGE_ROUTERS:
        app.include_router(router, include_in_schema=False)
    app.include_router(metrics.router, include_in_schema=False)
    app.add_api_route("/", _index, methods=["GET", "HEAD"], include_in_schema=False)
    # Windows takes media types from a registry that other programs often get wrong.
    for media_type, extension in (("text/javascript", ".js"), ("text/css", ".css")):
        mimetypes.add_type(media_type, extension)
    app.mount("/web", StaticFiles(directory=WEB))
    for fault in (*FAULTS, ClientDisconnect):
        app.add_exception_handler(fault, _refuse)
    return app


def create_front(services: Services) -> ASGIApp:
    """The application, behind what every request passes first."""
    routes = Shortcuts(create_app(services))
    return metrics.Timing(Guard(routes, services.site, _import_map_hash()))


async def _index() -> FileResponse:
    return FileResponse(WEB / "index.html", media_type="text/html")


def _import_map_hash() -> str:
    """The content policy allows the page's one inline script by its hash."""
    page = (WEB / "index.html").read_text(encoding="utf-8")
    (script,) = re.findall('<script type="importmap">(.*?)</script>', page, re.DOTALL)
    return "sha256-" + base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


async def _refuse(request: Request, error: Exception) -> Response:
    path, in_browser = request.scope["path"], "text/html" in request.headers.get("accept", "")
    unknown = isinstance(error, HTTPException) and error.status_code == 404
    if unknown and in_browser and not path.startswith("/api/"):
        # The page's addresses come after a #. It shows the one that was meant, or says it has none.
        return RedirectResponse(f"/#{quote(path)}")
    return response_to(error)
