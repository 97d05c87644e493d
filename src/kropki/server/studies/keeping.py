"""The page's routes for the studies that people keep."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from kropki.app.fields import Json
from kropki.app.people.requests import Naming
from kropki.app.studies.service import Save
from kropki.server.people.callers import Known, Server
from kropki.server.rates import FILE_WORK, LARGE_ANSWER, REQUESTS
from kropki.server.responses import json_response
from kropki.server.studies.routes import Upload

router = APIRouter(prefix="/page")


@router.get("/studies")
async def my_studies(server: Server, visitor: Known) -> list[Json]:
    server.throttle.spend(REQUESTS, visitor, LARGE_ANSWER)
    return await server.app.studies.owned_by(visitor)


@router.get("/studies/{study_id}")
async def read(study_id: str, server: Server, visitor: Known, version: str = "") -> Response:
    server.throttle.spend(FILE_WORK, visitor)
    async with server.file_locks.of(visitor):
        return json_response(await server.app.studies.read(visitor, study_id, version))


@router.post("/studies/{study_id}/name", status_code=204)
async def rename(study_id: str, naming: Naming, server: Server, visitor: Known) -> None:
    await server.app.studies.rename(visitor, study_id, naming.name)


@router.post("/studies/{study_id}/delete", status_code=204)
async def delete(study_id: str, server: Server, visitor: Known) -> None:
    await server.app.studies.delete(visitor, study_id)


@router.post("/study/save")
async def save(
    body: Upload, save: Annotated[Save, Query()], server: Server, visitor: Known
) -> Json:
    return await server.app.studies.save(visitor, save, body)


@router.post("/study/patch")
async def patch(
    body: Upload, save: Annotated[Save, Query()], server: Server, visitor: Known
) -> Json:
    return await server.app.studies.patch(visitor, save, body)
