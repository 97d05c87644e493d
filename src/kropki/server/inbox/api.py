"""The public routes for finding games. docs/api.md describes them. They are promised for good."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from time import monotonic

from fastapi import APIRouter, Depends, Request, Response
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import BaseModel, Field

from kropki.app.errors import Refusal, RefusedError, StoreError
from kropki.app.fields import Json
from kropki.app.games.room import encode
from kropki.app.inbox.challenges import NewChallenge
from kropki.app.inbox.contents import inbox
from kropki.server.games import answers
from kropki.server.games.api import REFUSALS
from kropki.server.people import callers
from kropki.server.people.callers import Caller, KnownOrNew, Server
from kropki.server.rates import ARRIVALS, CHALLENGES, LARGE_ANSWER, LISTINGS_A_REQUEST, REQUESTS
from kropki.server.responses import json_response

_GATHERING_SECONDS = 0.1
_STREAM_SECONDS = 1.0

router = APIRouter(prefix="/api", responses=REFUSALS)


class Inbox(BaseModel):
    visitor: str = Field(description="The caller's public id.")
    banned: bool = Field(description="Whether a moderator has banned them.")
    challenges: list[answers.Listing] = Field(description="Tables that keep a seat for the caller.")
    games: list[answers.Listing] = Field(description="The caller's live games with others.")


class Lobby(BaseModel):
    open: list[answers.DatedListing]
    live: list[answers.DatedListing]


@router.get("/inbox", response_model=Inbox)
async def my_inbox(request: Request) -> Response:
    """The challenges to the caller, and the games that they are playing."""
    # `Shortcuts` calls this too, so it can have no dependencies.
    await _wait_for_others(_GATHERING_SECONDS)
    return json_response(await _inbox_of_caller(request))


@router.get(
    "/inbox/events", response_class=EventSourceResponse, dependencies=[Depends(callers.known)]
)
async def inbox_events(request: Request) -> AsyncIterator[ServerSentEvent]:
    """The inbox, and again within a second of each change."""
    sent = ""
    # The stream just ends, and the caller is told the cause when it connects again.
    with suppress(RefusedError, StoreError):
        while True:
            if (latest := await _inbox_of_caller(request, LARGE_ANSWER)) != sent:
                yield ServerSentEvent(raw_data=latest)
                sent = latest
            await _wait_for_others(_STREAM_SECONDS)


async def _wait_for_others(period: float) -> None:
    """All who wait go on at the same moment, so that one query serves them."""
    await asyncio.sleep(period - monotonic() % period)


async def _inbox_of_caller(request: Request, extra_cost: int = 0) -> str:
    server, visitor = await callers.services_of(request), await callers.known(request)
    found = await inbox(server.app.lists, visitor)
    cost = (len(found["games"]) + len(found["challenges"])) // LISTINGS_A_REQUEST
    server.throttle.spend(REQUESTS, visitor, cost + extra_cost)
    holder = await server.credentials.caller(callers.secret_of(request) or "")
    return encode(found | {"banned": bool(holder and holder.banned)})


@router.post("/challenges", status_code=201, response_model=answers.State)
async def challenge(
    wish: NewChallenge, request: Request, server: Server, visitor: KnownOrNew
) -> Json:
    """Open a table with a seat that is kept for the member of this name."""
    address, key = callers.address_of(request), callers.request_key(request)
    server.throttle.spend(ARRIVALS, address)
    await callers.check_not_muted(request)
    rival = await server.challenges.rival(visitor, wish.name)
    # A guest could be a new one each time.
    sender = visitor if (await callers.profile_of(server, visitor)).member else address
    pair, is_new = f"{sender} {rival.id}", key not in server.app.tables.rooms
    counts = is_new and not rival.bot
    if counts and server.throttle.charge(CHALLENGES, pair, 0) < 1:
        raise RefusedError(Refusal.CHALLENGED_TOO_OFTEN, name=rival.name)
    state = await server.challenges.send(visitor, rival, wish.game, key)
    server.throttle.charge(CHALLENGES, pair, counts)
    return state


@router.get("/lobby", response_model=Lobby)
async def lobby(server: Server, caller: Caller) -> Json:
    """The public tables that anyone may join, and the public games under way."""
    server.throttle.spend(REQUESTS, caller, LARGE_ANSWER)
    return await server.app.lists.public_tables()
