"""The page's routes for exporting and importing a backup."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from kropki.server.people.callers import Known, Server
from kropki.server.rates import BACKUPS
from kropki.server.responses import json_response
from kropki.server.studies.routes import Upload

router = APIRouter(prefix="/page/backup")


@router.get("")
async def export(
    server: Server, visitor: Known, after: Annotated[str, Query(max_length=80)] = ""
) -> Response:
    server.throttle.spend(BACKUPS, visitor)
    async with server.file_locks.of(visitor):
        return json_response(await server.app.backups.export(visitor, after))


@router.post("")
async def restore(body: Upload, server: Server, visitor: Known) -> Response:
    server.throttle.spend(BACKUPS, visitor)
    return json_response(await server.app.backups.restore(visitor, body))
