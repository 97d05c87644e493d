"""The public routes for studies. docs/api.md describes them, and they are promised for good."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Request, Response
from pydantic import BaseModel, Field

from kropki.app.fields import Format, Json
from kropki.server.games.api import FILE_ANSWER, REFUSALS
from kropki.server.people.callers import Caller, KnownOrNew, Server, address_of, request_key
from kropki.server.rates import ARRIVALS, FILE_WORK
from kropki.server.responses import file_response

_FILE_BODY = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}

router = APIRouter(prefix="/api/studies", responses=REFUSALS)


class NewStudy(BaseModel):
    id: str
    warnings: list[str] = Field(description="What was odd about the file.")


@router.post(
    "",
    status_code=201,
    response_model=NewStudy,
    openapi_extra={"requestBody": {"required": True, "content": _FILE_BODY}},
)
async def create_study(
    request: Request, server: Server, visitor: KnownOrNew, game: Annotated[int, Query(ge=1)] = 1
) -> Json:
    """Keep a record, in any format that Kropki reads, as a study of the caller's."""
    server.throttle.spend(ARRIVALS, address_of(request))
    server.throttle.spend(FILE_WORK, visitor)
    async with server.file_locks.of(visitor):
        file = await request.body()
        return await server.app.studies.add_file(visitor, file, game, request_key(request))


@router.get("/{id}/record", response_class=Response, responses=FILE_ANSWER)
async def study_record(
    study_id: Annotated[str, Path(alias="id")],
    server: Server,
    caller: Caller,
    kind: Annotated[Format, Query(alias="format")] = "json",
) -> Response:
    """The study as a file, for whoever knows its id."""
    server.throttle.spend(FILE_WORK, caller)
    async with server.file_locks.of(caller):
        content = await server.app.studies.export(caller, study_id, kind)
    return file_response(content, kind, "kropki-study")
