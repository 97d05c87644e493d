"""The public routes. docs/api.md describes them, and they are promised for good."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Path, Query, Request, Response
from fastapi.sse import EventSourceResponse, ServerSentEvent

from kropki.app.errors import Refusal, RefusedError, StoreError
from kropki.app.fields import Format, Json
from kropki.app.games.room import encode
from kropki.app.games.stream import Changes, following
from kropki.app.games.table.requests import Action, Chat, Dot, NewGame, Rematch
from kropki.server.games import answers
from kropki.server.people import callers
from kropki.server.people.callers import Anyone, Caller, KnownOrNew, Server
from kropki.server.rates import ARRIVALS, CHAT, FILE_WORK, LARGE_ANSWER, REMATCHES, REQUESTS
from kropki.server.refusals import CONFLICT, STATUSES
from kropki.server.responses import MEDIA_TYPES, file_response, json_response

GameId = Annotated[str, Path(alias="id")]
Page = Annotated[int, Query(ge=0, le=10**6)]

_Responses = dict[int | str, Json]
REFUSALS: _Responses = {status: {"model": answers.Refusal} for status in (*STATUSES, CONFLICT)}
FILE_ANSWER: _Responses = {200: {"content": {kind: {} for kind in MEDIA_TYPES.values()}}}

router = APIRouter(prefix="/api", responses=REFUSALS)


@router.post("/games", status_code=201, response_model=answers.State)
async def create_game(game: NewGame, request: Request, server: Server, visitor: KnownOrNew) -> Json:
    """Open a table. Unless `seats` says otherwise, the caller holds every seat."""
    server.throttle.spend(ARRIVALS, callers.address_of(request))
    return await server.app.games.create(visitor, game, callers.request_key(request))


@router.get("/games", response_model=list[answers.DatedListing])
async def my_games(server: Server, visitor: Anyone, page: Page = 0) -> list[Json]:
    """The caller's games, the latest first, 50 to a page."""
    if visitor is None:
        return []
    server.throttle.spend(REQUESTS, visitor, LARGE_ANSWER)
    return await server.app.lists.latest_first(visitor, page)


@router.get("/games/{id}", response_model=answers.State)
async def game_state(game_id: GameId, server: Server, caller: Caller) -> Response:
    """Whoever knows a game's id may watch it."""
    return json_response(await server.app.games.state(caller, game_id))


async def _changes(
    game_id: GameId,
    server: Server,
    caller: Caller,
    last_event_id: Annotated[int | None, Header(ge=0)] = None,
) -> AsyncIterator[Changes]:
    """As a dependency it runs before the stream begins, so that a refusal keeps its status."""
    server.throttle.spend(REQUESTS, caller, LARGE_ANSWER)
    async with following(server.app.tables, caller, game_id, last_event_id) as changes:
        yield changes


@router.get("/games/{id}/events", response_class=EventSourceResponse)
async def game_events(
    changes: Annotated[Changes, Depends(_changes)],
) -> AsyncIterator[ServerSentEvent]:
    """The state, then each change. `moves` holds only those after the first `kept`."""
    # The stream just ends, and the caller is told the cause when it connects again.
    with suppress(RefusedError, StoreError):
        async for version, state in changes:
            yield ServerSentEvent(id=str(version), raw_data=state)


@router.post("/games/{id}/moves", response_model=answers.Brief)
async def make_move(game_id: GameId, dot: Dot, request: Request) -> Response:
    """Put a dot. Success means that it is stored, and sending it again is harmless."""
    # `Shortcuts` calls this too, so it can have no dependencies.
    server, visitor = await callers.services_of(request), await callers.known(request)
    brief = await server.app.games.move(visitor, game_id, dot, callers.request_key(request))
    return json_response(encode(brief))


@router.post("/games/{id}/actions", response_model=answers.Acted)
async def act(
    game_id: GameId, action: Action, request: Request, server: Server, visitor: KnownOrNew
) -> Json:
    """Anything at a table other than putting a dot."""
    if isinstance(action, Chat):
        await callers.check_not_muted(request)
        server.throttle.spend(CHAT, visitor)
    games, key = server.app.games, callers.request_key(request)
    if isinstance(action, Rematch):
        server.throttle.spend(REMATCHES, f"{visitor} {game_id}")
        return await games.act(visitor, game_id, action, key, muted=await callers.is_muted(request))
    return await games.act(visitor, game_id, action, key)


@router.get("/games/{id}/record", response_class=Response, responses=FILE_ANSWER)
async def record(
    game_id: GameId,
    server: Server,
    caller: Caller,
    kind: Annotated[Format, Query(alias="format")] = "json",
) -> Response:
    """The game as a file."""
    server.throttle.spend(FILE_WORK, caller)
    async with server.file_locks.of(caller):
        content, stem = await server.app.games.export(caller, game_id, kind)
    return file_response(content, kind, stem)


@router.get("/health", response_model=answers.Health)
async def health(server: Server) -> Json:
    """503 while the database cannot be written."""
    if not server.heartbeat.healthy:
        raise RefusedError(Refusal.STORAGE)
    rooms = server.app.tables.rooms.values()
    return {"status": "ok", "tables": len(rooms), "sockets": sum(len(r.watchers) for r in rooms)}
