"""The study board's routes. A body may be a whole file, so only a worker ever parses one."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from kropki.app.fields import Format, Json
from kropki.app.studies import board, editing, files
from kropki.app.studies.play_on import play_on
from kropki.records.record import Address
from kropki.server.people.callers import Known, Server, address_of, request_key
from kropki.server.rates import ARRIVALS, FILE_WORK
from kropki.server.responses import file_response, json_response


async def _upload(request: Request, server: Server, visitor: Known) -> AsyncIterator[bytes]:
    server.throttle.spend(FILE_WORK, visitor)
    # The body is read only in its turn, so that a queue of files takes none of our memory.
    async with server.file_locks.of(visitor):
        yield await request.body()


Upload = Annotated[bytes, Depends(_upload, scope="function")]
Count = Annotated[int, Query(ge=0)]

router = APIRouter(prefix="/page/study")


@router.post("/open")
async def open_file(
    body: Upload,
    server: Server,
    visitor: Known,
    game: Annotated[int | None, Query(ge=1)] = None,
    encoding: Annotated[str | None, Query(max_length=40)] = None,
    skip: Annotated[int, Query(ge=0, lt=2**31)] = 0,
) -> Response:
    opened = await server.workers.run(visitor, files.open_file, body, game, encoding, skip)
    return json_response(opened)


@router.post("/frames")
async def frames(body: Upload, server: Server, visitor: Known, known: Count = 0) -> Response:
    return json_response(await server.workers.run(visitor, board.frames, body, known))


@router.post("/move")
async def try_move(body: Upload, server: Server, visitor: Known) -> Response:
    return json_response(await server.workers.run(visitor, board.try_move, body))


@router.post("/draft")
async def draft(body: Upload, server: Server, visitor: Known) -> Response:
    return json_response(await server.workers.run(visitor, board.draft, body))


@router.post("/setup")
async def as_setup(body: Upload, server: Server, visitor: Known) -> Response:
    return json_response(await server.workers.run(visitor, editing.as_setup, body))


@router.post("/check")
async def check_edit(body: Upload, server: Server, visitor: Known) -> Response:
    return json_response(await server.workers.run(visitor, editing.check_edit, body))


@router.post("/endings")
async def endings(body: Upload, server: Server, visitor: Known) -> Response:
    return json_response(await server.workers.run(visitor, editing.endings, body))


@router.post("/export")
async def export(
    body: Upload,
    server: Server,
    visitor: Known,
    kind: Annotated[Format, Query(alias="format")],
    line: Count,
    depth: Count,
    numbers: bool = False,
) -> Response:
    at = Address(line, depth)
    content = await server.workers.run(visitor, files.export, body, kind, at, numbers)
    return file_response(content, kind)


@router.post("/diagram")
async def diagram(
    body: Upload, server: Server, visitor: Known, kind: Annotated[Format, Query(alias="format")]
) -> Response:
    return file_response(await server.workers.run(visitor, files.diagram, body, kind), kind)


@router.post("/play-on", status_code=201)
async def open_table(body: Upload, request: Request, server: Server, visitor: Known) -> Json:
    server.throttle.spend(ARRIVALS, address_of(request))
    return {"id": await play_on(server.app.games, visitor, body, request_key(request))}
