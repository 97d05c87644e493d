"""The collection's routes. None names a person, so a caller can reach only their own."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic_core import to_json

from kropki.app.collection.service import GameId, Question, Removal
from kropki.server.people.callers import Known, Server, request_key
from kropki.server.rates import BACKUPS, FILE_WORK
from kropki.server.responses import json_response
from kropki.server.studies.routes import Upload

router = APIRouter(prefix="/page/collection")


@router.post("/import")
async def add(body: Upload, request: Request, server: Server, visitor: Known) -> Response:
    return json_response(await server.app.collections.add(visitor, body, request_key(request)))


@router.post("/search")
async def search(question: Question, server: Server, visitor: Known) -> Response:
    server.throttle.spend(FILE_WORK, visitor)
    async with server.file_locks.of(visitor):
        found = await server.app.collections.search(visitor, question)
    return json_response(to_json(found).decode())


@router.post("/remove", status_code=204)
async def remove_found(removal: Removal, server: Server, visitor: Known) -> None:
    server.throttle.spend(FILE_WORK, visitor)
    async with server.file_locks.of(visitor):
        await server.app.collections.remove_found(visitor, removal)


@router.get("/export")
async def export(server: Server, visitor: Known, part: Annotated[int, Query(ge=0)] = 0) -> Response:
    server.throttle.spend(BACKUPS, visitor)
    async with server.file_locks.of(visitor):
        content = await server.app.collections.export(visitor, part)
    return Response(content, media_type="application/zip")


@router.get("/games/{game}")
async def open_game(game: GameId, server: Server, visitor: Known) -> Response:
    server.throttle.spend(FILE_WORK, visitor)
    return json_response(await server.app.collections.open(visitor, game))


@router.post("/games/{game}/remove", status_code=204)
async def remove(game: GameId, server: Server, visitor: Known) -> None:
    await server.app.collections.remove(visitor, game)
