"""The page's routes for identities, the lobby and the ratings."""

import re
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from kropki.server.hall import no_view
from kropki.server.jobs.qr import qr_rows
from kropki.server.limits import FILE_WORK, LARGE_ANSWER, REQUESTS
from kropki.server.refusals import RefusedError
from kropki.server.routes.api import Page
from kropki.server.routes.callers import (
    Anyone,
    Caller,
    Known,
    Server,
    Welcomed,
    own_secret,
    request_id,
    set_cookie,
)
from kropki.server.tables.presence import come_back
from kropki.server.tables.requests import Body, Name
from kropki.server.tables.table import Json
from kropki.server.tokens import ID_PATTERN, new_id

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
        "shared": server.site.shared,
        "address": next(iter(server.site.shared_urls()), None),
    }


@router.post("/name", status_code=204)
async def rename(naming: Naming, server: Server, visitor: Known) -> None:
    await server.visitors.rename(visitor, naming.name)


@router.post("/device-link")
async def device_link(request: Request, server: Server, visitor: Known) -> Json:
    link = own_secret(request, request_id(request) or new_id())
    await server.visitors.keep_link(visitor, link)
    return {"link": link}


@router.post("/identity", status_code=204)
async def take_identity(
    body: Link, request: Request, response: Response, server: Server, _: Anyone
) -> None:
    secret = own_secret(request, body.link)
    if not await server.visitors.redeem_link(body.link, secret):
        raise RefusedError("bad_link")
    set_cookie(request, response, secret)


@router.post("/qr")
async def qr_code(body: Link, server: Server, visitor: Known) -> list[str]:
    """Rows of 0 and 1. Links hold secrets, so they come in a body, which no proxy logs."""
    server.throttle.spend(FILE_WORK, visitor)
    return await server.file_work.run(visitor, qr_rows, body.link)


@router.get("/waiting")
async def waiting(server: Server, visitor: Known) -> Json:
    """The games that wait for the caller. Every screen asks, which shows that they are there."""
    tables = await server.games.listings.unfinished(visitor)
    await server.games.listings.keep_in_lobby(tables)
    for table in tables:
        if table["status"] == "live" and visitor in table["away"]:
            with suppress(RefusedError):
                await server.hall.act(
                    table["id"], lambda table, now: come_back(table, visitor), no_view, visitor
                )
    return {"games": [table["id"] for table in tables if _waits_for(table, visitor)]}


@router.get("/games")
async def my_games(server: Server, visitor: Known, page: Page = 0) -> list[Json]:
    """Those that wait for the caller come first, on top of the first page."""
    server.throttle.spend(REQUESTS, visitor, LARGE_ANSWER)
    listings = server.games.listings
    first = [table for table in await listings.unfinished(visitor) if _waits_for(table, visitor)]
    others = await listings.of_visitor(visitor, page, but=[table["id"] for table in first])
    return others if page else first + others


def _waits_for(table: Json, visitor: str) -> bool:
    holders = [seat["visitor"] for seat in table["seats"]]
    with_others = any(holder not in (None, visitor) for holder in holders)
    return table["status"] == "live" and with_others and holders[table["turn"]] == visitor


@router.get("/lobby")
async def lobby(server: Server, caller: Caller) -> Json:
    server.throttle.spend(REQUESTS, caller, LARGE_ANSWER)
    return {
        "open": await server.games.listings.joinable(),
        "live": await server.games.listings.live_in_public(),
        "ranking": await server.visitors.ranking(),
    }


@router.get("/players/{player}")
async def player_page(player: str, server: Server, caller: Caller, page: Page = 0) -> Json:
    server.throttle.spend(REQUESTS, caller, LARGE_ANSWER)
    profile = await server.visitors.profile(player) if re.fullmatch(ID_PATTERN, player) else None
    if profile is None:
        raise RefusedError("no_player")
    games = await server.games.listings.of_visitor(player, page, public_only=True)
    return {"player": profile, "games": games}
