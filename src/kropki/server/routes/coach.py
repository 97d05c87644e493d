"""The page's routes for reviews, overlays and progress."""

from typing import Annotated

from fastapi import APIRouter, Path, Request, Response

from kropki.rules.point import Point
from kropki.server.jobs import coaching
from kropki.server.limits import COACHING, FILE_WORK
from kropki.server.refusals import RefusedError
from kropki.server.routes.callers import Known, Server, Unrated
from kropki.server.routes.study import json_response, work_on_body
from kropki.server.services import Services
from kropki.server.tables.requests import Body, Pair, SeatNumber
from kropki.server.tables.table import Json, Table

Key = Annotated[str, Path(pattern="^[0-9a-f]{64}$")]
Depth = Annotated[int, Path(ge=0)]

_KEPT_AS_PUZZLES = 3

router = APIRouter(prefix="/page")


class Reviewer(Body):
    seats: list[SeatNumber]
    """Whose costliest moves become the caller's puzzles."""


class Attempt(Body):
    point: Pair


@router.post("/engine", status_code=204)
async def wake_engine(server: Server, visitor: Known) -> None:
    """A review may be asked for soon, and loading the engine would delay its first results."""
    server.throttle.spend(COACHING, visitor)
    server.computers.wake(visitor)


@router.post("/study/review")
async def begin_review(request: Request, server: Server, visitor: Unrated) -> Json:
    record = await work_on_body(server, visitor, request, coaching.bare_game)
    return {"key": await server.learning.begin_review(record)}


@router.post("/reviews/{key}")
async def advance_review(
    key: Key, reviewer: Reviewer, server: Server, visitor: Unrated
) -> Response:
    """Work on for a moment. The page asks until the review is done, or it has had enough."""
    server.throttle.spend(COACHING, visitor)
    record, state = await server.learning.review(key)
    shown, done, mistakes = await server.file_work.run(visitor, coaching.report, record, state)
    if not done:
        state = await server.computers.consult(visitor, coaching.advance_review, record, state)
        await server.learning.keep_review(key, state)
        shown, done, mistakes = await server.file_work.run(visitor, coaching.report, record, state)
    for seat in set(reviewer.seats) if done else ():
        own = [move for move in mistakes if move["player"] == seat and move["best"]]
        for move in own[:_KEPT_AS_PUZZLES]:
            about = {field: move[field] for field in ("number", "move", "best", "loss")}
            name = f"mistake:{key}:{move['depth']}"
            await server.learning.note(visitor, name, solved=False, about=about)
    return json_response(shown)


@router.get("/reviews/{key}/{depth}")
async def before_mistake(key: Key, depth: Depth, server: Server, visitor: Known) -> Response:
    server.throttle.spend(FILE_WORK, visitor)
    record, _ = await server.learning.review(key)
    return json_response(
        await server.file_work.run(visitor, coaching.before_mistake, record, depth)
    )


@router.post("/reviews/{key}/{depth}")
async def judge(key: Key, depth: Depth, attempt: Attempt, server: Server, visitor: Unrated) -> Json:
    server.throttle.spend(COACHING, visitor)
    record, _ = await server.learning.review(key)
    point = Point(*attempt.point)
    return await server.computers.consult(visitor, coaching.judge, record, depth, point)


@router.post("/study/overlays/{layer}")
async def study_overlay(
    layer: coaching.Layer,
    request: Request,
    server: Server,
    visitor: Unrated,
    x: int = 0,
    y: int = 0,
) -> Response:
    async with server.file_queues.of(visitor):
        return await _overlay(server, visitor, await request.body(), layer, Point(x, y))


@router.post("/games/{game_id}/overlays/{layer}")
async def table_overlay(
    game_id: str, layer: coaching.Layer, server: Server, visitor: Unrated, x: int = 0, y: int = 0
) -> Response:
    def view(table: Table, now: float) -> Json:
        # A spectator could be a player's second browser.
        if table.rated and table.status != "over":
            raise RefusedError("rated")
        return table.record_data()

    record = await server.hall.look(game_id, visitor, view)
    return await _overlay(server, visitor, record, layer, Point(x, y))


@router.get("/progress")
async def progress(server: Server, visitor: Known) -> list[Json]:
    return await server.learning.progress(visitor)


@router.post("/progress/{name}", status_code=204)
async def solve(
    name: Annotated[str, Path(pattern="^(lesson|puzzle|mistake):[A-Za-z0-9:_-]{1,80}$")],
    server: Server,
    visitor: Known,
) -> None:
    await server.learning.note(visitor, name, solved=True, about=None)


async def _overlay(
    server: Services, visitor: str, game: bytes | Json, layer: coaching.Layer, point: Point
) -> Response:
    needs_engine = layer == "owners"
    server.throttle.spend(COACHING if needs_engine else FILE_WORK, visitor)
    run = server.computers.consult if needs_engine else server.file_work.run
    return json_response(await run(visitor, coaching.overlay, game, layer, point))
