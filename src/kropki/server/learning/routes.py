"""The page's routes for reviews, overlays and progress."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Request, Response

from kropki.app.fields import Json, SeatNumber
from kropki.app.learning.live_analysis import slice_seconds
from kropki.app.learning.overlays import Layer, overlay
from kropki.app.learning.puzzles import refutation
from kropki.app.learning.requests import EXERCISE_PATTERN, REVIEW_KEY_PATTERN, Attempt, Line, Seats
from kropki.rules.point import Point
from kropki.server.people.callers import Known, Server
from kropki.server.rates import ANALYSIS_SECONDS, COACHING, FILE_WORK
from kropki.server.responses import json_response
from kropki.server.studies.routes import Upload

Key = Annotated[str, Path(pattern=REVIEW_KEY_PATTERN)]
Depth = Annotated[int, Path(ge=0)]

router = APIRouter(prefix="/page")


@router.post("/engine", status_code=204)
async def preload_engine(server: Server, visitor: Known) -> None:
    """A review may be asked for soon, and loading the engine would delay its first results."""
    server.throttle.spend(COACHING, visitor)
    server.engine.preload(visitor)


@router.post("/study/analysis")
async def analyse(
    request: Request, server: Server, visitor: Known, done: Annotated[int, Query(ge=0)] = 0
) -> Json:
    if (progress := server.engine.progress) is not None:
        server.engine.prepare()
        return {"status": "loading", "progress": progress}
    seconds = slice_seconds(done) if server.site.shared else 0
    server.throttle.spend(ANALYSIS_SECONDS, visitor, seconds)
    # An `Upload` would hold the lock throughout, and keep out the request that stops this one.
    async with server.file_locks.of(visitor):
        body = await request.body()
    answer = await server.app.analysis.think(visitor, body, done)
    if answer["status"] == "waiting":
        # Otherwise a visitor's ration would be gone by the time that the games let them in.
        server.throttle.charge(ANALYSIS_SECONDS, visitor, -seconds)
    return answer


@router.post("/study/review")
async def begin_review(
    body: Upload,
    server: Server,
    visitor: Known,
    seats: Annotated[list[SeatNumber], Query(alias="seat", default_factory=list)],
) -> Json:
    return {"key": await server.app.reviews.begin(visitor, body, seats)}


@router.post("/reviews/{key}")
async def advance_review(key: Key, body: Seats, server: Server, visitor: Known) -> Response:
    server.throttle.spend(COACHING, visitor)
    return json_response(await server.app.reviews.advance(visitor, key, body.seats))


@router.post("/reviews/{key}/stop", status_code=204)
async def stop_review(key: Key, server: Server, visitor: Known) -> None:
    await server.app.reviews.stop(visitor, key)


@router.get("/reviews/{key}/{depth}")
async def before_mistake(key: Key, depth: Depth, server: Server, visitor: Known) -> Response:
    server.throttle.spend(FILE_WORK, visitor)
    return json_response(await server.app.mistakes.position(visitor, key, depth))


@router.post("/reviews/{key}/{depth}")
async def judge(key: Key, depth: Depth, attempt: Attempt, server: Server, visitor: Known) -> Json:
    server.throttle.spend(COACHING, visitor)
    return await server.app.mistakes.judge(visitor, key, depth, Point(*attempt.point))


@router.post("/puzzles/{puzzle}/refutation")
async def refute(puzzle: str, line: Line, server: Server, visitor: Known) -> Json:
    server.throttle.spend(COACHING, visitor)
    return await refutation(server.workers, visitor, puzzle, [Point(*p) for p in line.points])


@router.post("/study/overlays/{layer}")
async def study_overlay(
    layer: Layer, body: Upload, server: Server, visitor: Known, x: int = 0, y: int = 0
) -> Response:
    if layer == "owners":
        server.throttle.spend(COACHING, visitor)
    return json_response(await overlay(server.app.games, visitor, body, layer, Point(x, y)))


@router.post("/games/{game_id}/overlays/{layer}")
async def table_overlay(
    game_id: str, layer: Layer, server: Server, visitor: Known, x: int = 0, y: int = 0
) -> Response:
    server.throttle.spend(COACHING if layer == "owners" else FILE_WORK, visitor)
    return json_response(await overlay(server.app.games, visitor, game_id, layer, Point(x, y)))


@router.get("/progress")
async def progress(server: Server, visitor: Known) -> list[Json]:
    server.app.reviews.resume(visitor)
    return await server.app.progress.exercises(visitor)


@router.post("/progress/{name}", status_code=204)
async def solve(
    name: Annotated[str, Path(pattern=EXERCISE_PATTERN)],
    server: Server,
    visitor: Known,
) -> None:
    await server.app.progress.solve(visitor, name)
