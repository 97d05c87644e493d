"""The page's routes for a visitor's name, and for taking an identity to another device."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from kropki.app.errors import Refusal, RefusedError
from kropki.app.fields import Body, Json
from kropki.app.people.names import check_name, shown_profile
from kropki.app.people.requests import Naming
from kropki.app.tokens import new_id, new_secret
from kropki.server.people import callers
from kropki.server.people.callers import Anyone, Known, Server
from kropki.server.people.qr import qr_rows
from kropki.server.rates import FILE_WORK
from kropki.server.services import Services

router = APIRouter(prefix="/page")


class Link(Body):
    link: Annotated[str, Field(max_length=400, pattern="^[ -~]*$")]


@router.post("/session")
async def session(request: Request, response: Response, server: Server) -> Json:
    secret = callers.secret_of(request) or new_secret()
    if guest := callers.secret_of(request, callers.GUEST_COOKIE):
        # Like the session's own cookie, it must not expire while the browser keeps coming.
        callers.set_cookie(request, response, guest, callers.GUEST_COOKIE)
    if signed_out := await server.credentials.has_ended(secret):
        secret = guest if guest and await server.credentials.holder_of(guest) else new_secret()
    visitor = await callers.admit(request, response, secret)
    server.engine.prepare()
    return {
        "club": not server.site.switchable,
        "rated_needs_account": server.app.games.rated_needs_account,
        "signed_out": signed_out,
        "me": await shown_profile(server.app.people, visitor),
        "sanctions": await server.moderation.store.sanctions_of(visitor),
        "shared": server.site.shared,
        "address": next(iter(server.site.shared_urls()), None),
    }


@router.post("/name", status_code=204)
async def rename(naming: Naming, server: Server, visitor: Known) -> None:
    await _check_guest(server, visitor)
    await check_name(server.app.people, visitor, naming.name)
    await server.app.people.rename(visitor, naming.name)


@router.post("/device-link")
async def device_link(request: Request, server: Server, visitor: Known) -> Json:
    # It would give a session to someone who has not shown the password.
    await _check_guest(server, visitor)
    link = callers.repeatable_secret(request, callers.request_key(request) or new_id())
    await server.credentials.keep_link(visitor, link)
    return {"link": link}


@router.post("/identity", status_code=204)
async def take_identity(
    body: Link, request: Request, response: Response, server: Server, visitor: Anyone
) -> None:
    if visitor:
        await _check_guest(server, visitor)
    secret = callers.repeatable_secret(request, body.link)
    if not await server.credentials.redeem_link(body.link, secret):
        raise RefusedError(Refusal.BAD_LINK)
    callers.set_cookie(request, response, secret)


@router.post("/qr")
async def qr_code(body: Link, server: Server, visitor: Known) -> list[str]:
    """Links hold secrets, so they come in a body, which no proxy logs."""
    server.throttle.spend(FILE_WORK, visitor)
    return await server.workers.run(visitor, qr_rows, body.link)


async def _check_guest(server: Services, visitor: str) -> None:
    if (await callers.profile_of(server, visitor)).member:
        raise RefusedError(Refusal.SIGNED_IN)
