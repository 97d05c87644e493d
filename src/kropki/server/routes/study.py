"""The study board's routes. A body may be a whole file, so only a worker ever parses one."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Query, Request, Response

from kropki.records.record import Address
from kropki.server.acting import open_table
from kropki.server.jobs import study
from kropki.server.limits import FILE_WORK
from kropki.server.routes.api import Format, file_response
from kropki.server.routes.callers import Known, Server, address_of, request_id
from kropki.server.services import Services
from kropki.server.tables.table import Json
from kropki.server.tables.terms import new_terms

T = TypeVar("T")
Count = Annotated[int, Query(ge=0)]

router = APIRouter(prefix="/page/study")


@router.post("/open")
async def open_file(
    request: Request,
    server: Server,
    visitor: Known,
    game: Annotated[int | None, Query(ge=1)] = None,
    encoding: Annotated[str | None, Query(max_length=40)] = None,
    skip: Annotated[int, Query(ge=0, lt=2**31)] = 0,
) -> Response:
    opened = await work_on_body(server, visitor, request, study.open_file, game, encoding, skip)
    return json_response(opened)


@router.post("/frames")
async def frames(request: Request, server: Server, visitor: Known, known: Count = 0) -> Response:
    shown = await work_on_body(server, visitor, request, study.frames, known)
    return json_response(shown)


@router.post("/move")
async def try_move(request: Request, server: Server, visitor: Known) -> Response:
    return json_response(await work_on_body(server, visitor, request, study.try_move))


@router.post("/draft")
async def draft(request: Request, server: Server, visitor: Known) -> Response:
    return json_response(await work_on_body(server, visitor, request, study.draft))


@router.post("/export")
async def export(
    request: Request,
    server: Server,
    visitor: Known,
    kind: Annotated[Format, Query(alias="format")],
    line: Count,
    depth: Count,
    numbers: bool = False,
) -> Response:
    at = Address(line, depth)
    return file_response(
        await work_on_body(server, visitor, request, study.export, kind, at, numbers), kind
    )


@router.post("/play-on", status_code=201)
async def play_on(request: Request, server: Server, visitor: Known) -> Json:
    server.throttle.spend(FILE_WORK, visitor)
    async with server.file_queues.of(visitor):
        body = await request.body()
        settings, steps, table = await server.file_work.run(visitor, study.unfinished_game, body)
        terms = new_terms(settings, table, visitor)
        game_id = await open_table(server, terms, address_of(request), request_id(request), steps)
        return {"id": game_id}


async def work_on_body(
    server: Services, visitor: str, request: Request, job: Callable[..., T], *args: Any
) -> T:
    server.throttle.spend(FILE_WORK, visitor)
    # A body that waits its turn waits in the network, and not in our memory.
    async with server.file_queues.of(visitor):
        return await server.file_work.run(visitor, job, await request.body(), *args)


def json_response(text: str) -> Response:
    return Response(text, media_type="application/json")
