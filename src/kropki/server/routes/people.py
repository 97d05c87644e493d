"""The page's routes for identities, the lobby and the ratings."""

import re
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from kropki.server.jobs.qr import qr_rows
from kropki.server.limits import FILE_WORK, LARGE_ANSWER, REQUESTS
from kropki.server.refusals import RefusedError
from kropki.server.routes.api import Page
from kropki.server.routes.callers import Anyone, Caller, Known, Server, Welcomed, set_cookie
from kropki.server.tables.requests import Body, Name
from kropki.server.tables.table import Json
from kropki.server.tokens import ID_PATTERN

router = APIRouter(prefix="/page")


class Naming(Body):
    name: Name


class Link(Body):
    link: Annotated[str, Field(max_length=400, pattern="^[ -~]*$")]


@router.post("/session")
async def session(server: Server, visitor: Welcomed) -> Json:
    server.computers.prepare()
    return {
        "me": await server.visitors.profile(visitor),
        "shared": bool(server.site.public_url or not server.site.private),
        "address": next(iter(server.site.shared_urls()), None),
    }


@router.post("/name", status_code=204)
async def rename(naming: Naming, server: Server, visitor: Known) -> None:
    await server.visitors.rename(visitor, naming.name)


@router.post("/device-link")
async def device_link(server: Server, visitor: Known) -> Json:
    return {"link": await server.visitors.new_link(visitor)}


@router.post("/identity", status_code=204)
async def take_identity(
    body: Link, request: Request, response: Response, server: Server, _: Anyone
) -> None:
    secret = await server.visitors.redeem_link(body.link)
    if secret is None:
        raise RefusedError("bad_link")
    set_cookie(request, response, secret)


@router.post("/qr")
async def qr_code(body: Link, server: Server, visitor: Known) -> list[str]:
    """Rows of 0 and 1. Links hold secrets, so they come in a body, which no proxy logs."""
    server.throttle.spend(FILE_WORK, visitor)
    return await server.file_work.run(visitor, qr_rows, body.link)


@router.get("/lobby")
async def lobby(server: Server, caller: Caller) -> Json:
    server.throttle.spend(REQUESTS, caller, LARGE_ANSWER)
    return {
        "open": await server.games.lobby("open"),
        "live": await server.games.lobby("live"),
        "ranking": await server.visitors.ranking(),
    }


@router.get("/players/{player}")
async def player_page(player: str, server: Server, caller: Caller, page: Page = 0) -> Json:
    server.throttle.spend(REQUESTS, caller, LARGE_ANSWER)
    profile = await server.visitors.profile(player) if re.fullmatch(ID_PATTERN, player) else None
    if profile is None:
        raise RefusedError("no_player")
    games = await server.games.of_visitor(player, page, public_only=True)
    return {"player": profile, "games": games}
