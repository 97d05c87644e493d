"""The public routes. docs/api.md describes them, and they are promised for good."""

from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Path, Query, Request, Response
from pydantic_core import to_json

from kropki.rules.move import Move, as_circuits
from kropki.rules.point import Point
from kropki.server.acting import open_table, perform
from kropki.server.jobs import study
from kropki.server.limits import FILE_WORK, LARGE_ANSWER, REQUESTS
from kropki.server.refusals import REFUSALS, RefusedError
from kropki.server.routes import answers
from kropki.server.routes.callers import (
    Anyone,
    Caller,
    Server,
    Welcomed,
    address_of,
    known,
    request_id,
    services_of,
)
from kropki.server.tables import views
from kropki.server.tables.requests import Action, Dot, NewGame
from kropki.server.tables.saving import file_stem, saved_record
from kropki.server.tables.table import Event, Json, Table
from kropki.server.tables.terms import new_terms, settings_for
from kropki.server.tables.turns import take_turn

Format = Literal["json", "sgf", "svg", "png"]
GameId = Annotated[str, Path(alias="id")]
Page = Annotated[int, Query(ge=0, le=10**6)]
MEDIA_TYPES = {
    "json": "application/json",
    "sgf": "application/x-go-sgf",
    "svg": "image/svg+xml",
    "png": "image/png",
}

router = APIRouter(
    prefix="/api", responses={status: {"model": answers.Refusal} for status, _ in REFUSALS.values()}
)


@router.post("/games", status_code=201, response_model=answers.State)
async def create_game(game: NewGame, request: Request, server: Server, visitor: Welcomed) -> Json:
    """Open a table. Unless `seats` says otherwise, the caller holds every seat."""
    terms = new_terms(settings_for(game), game, visitor)
    game_id = await open_table(server, terms, address_of(request), request_id(request))
    return await server.hall.look(game_id, visitor, views.state)


@router.get("/games", response_model=list[answers.DatedListing])
async def my_games(server: Server, visitor: Anyone, page: Page = 0) -> list[Json]:
    """The caller's games, the latest first, 50 to a page."""
    if visitor is None:
        return []
    server.throttle.spend(REQUESTS, visitor, LARGE_ANSWER)
    return await server.games.listings.of_visitor(visitor, page)


@router.get("/games/{id}", response_model=answers.State)
async def game_state(game_id: GameId, server: Server, caller: Caller) -> Response:
    """Whoever knows a game's id may watch it."""
    # Written out here, a long game's cost is charged to its reader.
    state = await server.hall.look(
        game_id, caller, lambda table, now: to_json(views.state(table, now))
    )
    return Response(state, media_type="application/json")


@router.post("/games/{id}/moves", response_model=answers.Brief)
async def make_move(game_id: GameId, dot: Dot, request: Request) -> Response:
    """Put a dot. Success means that it is stored, and sending it again is harmless."""
    # On the busiest route, FastAPI's dependencies and encoder would cost more than the referee.
    server, visitor = await services_of(request), await known(request)

    def decide(table: Table, now: float) -> list[Event]:
        move = Move(Point(dot.x, dot.y), as_circuits(dot.circuits))
        return take_turn(table, visitor, dot, move, now)

    brief = await server.hall.act(game_id, decide, views.brief, visitor, request_id(request))
    return Response(to_json(brief), media_type="application/json")


@router.post("/games/{id}/actions", response_model=answers.Acted)
async def act(
    game_id: GameId, action: Action, request: Request, server: Server, visitor: Welcomed
) -> Json:
    """Anything at a table other than putting a dot."""
    return await perform(server, game_id, visitor, action, request_id(request))


@router.get(
    "/games/{id}/record",
    response_class=Response,
    responses={200: {"content": {media_type: {} for media_type in MEDIA_TYPES.values()}}},
)
async def record(
    game_id: GameId,
    server: Server,
    caller: Caller,
    kind: Annotated[Format, Query(alias="format")] = "json",
) -> Response:
    """The game as a file."""
    server.throttle.spend(FILE_WORK, caller)
    async with server.file_queues.of(caller):
        data, stem = await server.hall.look(
            game_id, caller, lambda table, now: (saved_record(table), file_stem(table))
        )
        content = await server.file_work.run(caller, study.export_table, data, kind)
    return file_response(content, kind, stem)


@router.get("/health", response_model=answers.Health)
async def health(server: Server) -> dict[str, Any]:
    """503 while the database cannot be written."""
    if not server.pulse.healthy:
        raise RefusedError("storage")
    rooms = server.hall.rooms.values()
    return {"status": "ok", "tables": len(rooms), "sockets": sum(len(r.watchers) for r in rooms)}


def file_response(content: bytes, kind: Format, stem: str = "kropki") -> Response:
    # RFC 6266: the second name may hold any letters, and the first is for older programs.
    plain = "-".join(part for part in stem.split("-") if part.isascii())
    names = f"filename=\"{plain}.{kind}\"; filename*=UTF-8''{quote(stem)}.{kind}"
    headers = {"content-disposition": f"attachment; {names}"}
    return Response(content, media_type=MEDIA_TYPES[kind], headers=headers)
