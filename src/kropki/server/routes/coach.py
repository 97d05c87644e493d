"""The page's routes for reviews, overlays and progress."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Request, Response
from pydantic import Field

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

router = APIRouter(prefix="/page")


class Reviewer(Body):
    seats: list[SeatNumber]
    """Whose costliest moves become the caller's puzzles."""


class Attempt(Body):
    point: Pair


class Line(Body):
    points: Annotated[list[Pair], Field(min_length=1, max_length=20)]
    """The solver's moves and the replies between them. The last is the wrong one."""


@router.post("/engine", status_code=204)
async def wake_engine(server: Server, visitor: Known) -> None:
    """A review may be asked for soon, and loading the engine would delay its first results."""
    server.throttle.spend(COACHING, visitor)
    server.computers.wake(visitor)


@router.post("/study/review")
async def begin_review(
    request: Request,
    server: Server,
    visitor: Unrated,
    seats: Annotated[list[SeatNumber], Query(alias="seat", default_factory=list)],
) -> Json:
    """The review then goes on until it is done or stopped, whether or not a page asks about it."""
    record = await work_on_body(server, visitor, request, coaching.bare_game)
    return {"key": await server.reviews.begin(visitor, record, seats)}


@router.post("/reviews/{key}")
async def advance_review(
    key: Key, reviewer: Reviewer, server: Server, visitor: Unrated
) -> Response:
    """Work on for a moment. The page asks for as long as it shows the review."""
    server.throttle.spend(COACHING, visitor)
    return json_response(await server.reviews.advance(visitor, key, reviewer.seats))


@router.post("/reviews/{key}/stop", status_code=204)
async def stop_review(key: Key, server: Server, visitor: Known) -> None:
    await server.learning.unqueue_review(visitor, key)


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
    puzzle, point = await server.learning.mistake(visitor, key, depth), Point(*attempt.point)
    verdict = await server.computers.consult(visitor, coaching.judge, record, depth, puzzle, point)
    if verdict["good"]:
        # The page may be gone by now.
        await server.learning.solve(visitor, f"mistake:{key}:{depth}")
    return verdict


@router.post("/puzzles/{puzzle_id}/refutation")
async def refute(puzzle_id: str, line: Line, server: Server, visitor: Known) -> Json:
    server.throttle.spend(COACHING, visitor)
    points = [Point(*point) for point in line.points]
    if found := await server.file_work.run(visitor, coaching.refutation, puzzle_id, points):
        return found
    raise RefusedError("no_game")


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
    server.reviews.resume(visitor)
    return await server.learning.progress(visitor)


@router.post("/progress/{name}", status_code=204)
async def solve(
    name: Annotated[str, Path(pattern="^(lesson|puzzle|mistake):[A-Za-z0-9:_-]{1,80}$")],
    server: Server,
    visitor: Known,
) -> None:
    await server.learning.solve(visitor, name)


async def _overlay(
    server: Services, visitor: str, game: bytes | Json, layer: coaching.Layer, point: Point
) -> Response:
    needs_engine = layer == "owners"
    server.throttle.spend(COACHING if needs_engine else FILE_WORK, visitor)
    run = server.computers.consult if needs_engine else server.file_work.run
    return json_response(await run(visitor, coaching.overlay, game, layer, point))
