"""The page's routes for reporting, and for moderators."""

from typing import Annotated

from fastapi import APIRouter, Query, Request

from kropki.app.fields import Json
from kropki.app.moderation.requests import About, Act, Report
from kropki.app.tokens import new_id
from kropki.server.games.api import Page
from kropki.server.people import callers
from kropki.server.people.callers import Known, Moderator, Server
from kropki.server.rates import REPORTS

router = APIRouter(prefix="/page")


@router.post("/reports", status_code=204)
async def report(report: Report, request: Request, server: Server, visitor: Known) -> None:
    server.throttle.spend(REPORTS, callers.address_of(request))
    await server.moderation.report(visitor, report, callers.request_key(request) or new_id())


@router.get("/moderation/reports")
async def open_reports(server: Server, _: Moderator, page: Page = 0) -> list[Json]:
    return await server.moderation.open_reports(page)


@router.get("/moderation/log")
async def log(server: Server, _: Moderator, page: Page = 0) -> list[Json]:
    return await server.moderation.log(page)


@router.get("/moderation/acts")
async def choices(about: Annotated[About, Query()], server: Server, _: Moderator) -> list[str]:
    return await server.moderation.choices(about)


@router.post("/moderation/acts")
async def act(act: Act, request: Request, server: Server, moderator: Moderator) -> Json:
    key = callers.request_key(request) or new_id()
    secret = callers.repeatable_secret(request, f"{key} {act.model_dump_json()}")
    return {"code": await server.moderation.act(moderator, act, key, secret)}
