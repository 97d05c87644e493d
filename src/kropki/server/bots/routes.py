"""The page's routes for a member's bots. A token is in one answer, and is never shown again."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request

from kropki.app.errors import Refusal, RefusedError
from kropki.app.fields import Body, Json
from kropki.app.tokens import TOKEN_PREFIX, new_id
from kropki.server.accounts import cookies, personal
from kropki.server.accounts.requests import MemberName
from kropki.server.bots import store
from kropki.server.people import callers
from kropki.server.people.callers import Member, Server
from kropki.server.people.credentials import end_keys
from kropki.server.rates import BOT_CHANGES
from kropki.server.storage.errors import ConflictError

router = APIRouter(prefix="/page")


class NewBot(Body):
    name: MemberName


async def _own_bot(bot_id: str, server: Server, member: Member) -> str:
    if bot_id not in [bot["id"] for bot in await my_bots(server, member)]:
        raise RefusedError(Refusal.NO_PLAYER)
    server.throttle.spend(BOT_CHANGES, member.id)
    return bot_id


OwnBot = Annotated[str, Depends(_own_bot)]


@router.get("/bots")
async def my_bots(server: Server, member: Member) -> list[Json]:
    return await server.database.read(lambda connection: store.bots_of(connection, member.id))


@router.post("/bots", status_code=201)
async def make_bot(wish: NewBot, request: Request, server: Server, member: Member) -> Json:
    server.throttle.spend(BOT_CHANGES, member.id)
    bot, token = callers.request_key(request) or new_id(), _new_token(request)
    secret = callers.token_secret(token)
    try:
        await server.database.write(lambda c: store.add_bot(c, member.id, bot, wish.name, secret))
    except ConflictError:
        raise RefusedError(Refusal.NAME_TAKEN, name=wish.name) from None
    return {"id": bot, "token": token}


@router.post("/bots/{bot_id}/token")
async def replace_token(bot: OwnBot, request: Request, server: Server) -> Json:
    token = _new_token(request)
    secret = callers.token_secret(token)
    await server.credentials.change(bot, lambda c: store.replace_token(c, bot, secret))
    return {"id": bot, "token": token}


@router.delete("/bots/{bot_id}/token", status_code=204)
async def revoke_token(bot: OwnBot, server: Server) -> None:
    await server.credentials.change(bot, lambda connection: end_keys(connection, bot))


@router.delete("/bots/{bot_id}", status_code=204)
async def delete_bot(bot_id: str, server: Server, member: Member) -> None:
    """A bot that is gone already is no fault, since the request may arrive twice."""
    if bot_id in [bot["id"] for bot in await my_bots(server, member)]:
        await personal.erase(server, bot_id)


def _new_token(request: Request) -> str:
    """Its prefix tells whoever finds one what it is."""
    return TOKEN_PREFIX + cookies.secret_for(request, "token")
