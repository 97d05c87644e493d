"""The public routes for accounts. docs/api.md describes them, and they are promised for good."""

from collections.abc import Awaitable, Callable
from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Path, Request, Response
from pydantic import BaseModel, Field

from kropki.app.errors import Refusal, RefusedError
from kropki.app.fields import Json
from kropki.app.games.store import GameQuery
from kropki.app.tokens import digest
from kropki.server.accounts import cookies
from kropki.server.accounts.requests import SignIn, SignUp
from kropki.server.games.api import REFUSALS
from kropki.server.people import callers
from kropki.server.people.callers import Anyone, Member, Server
from kropki.server.people.credentials import Session, session_id
from kropki.server.rates import PASSWORDS
from kropki.server.services import Services

router = APIRouter(prefix="/api", responses=REFUSALS)


class Account(BaseModel):
    id: str
    name: str
    rating: float | None
    rated_games: int
    moderator: bool


class NewAccount(Account):
    recovery_code: str = Field(description="It replaces a lost password, and is shown only now.")


class SignedIn(Account):
    guest_games: int = Field(description="The caller's games as a guest, back on signing out.")


class ListedSession(BaseModel):
    id: str
    created: float = Field(description="Seconds since 1970.")
    agent: str = Field(description="The User-Agent that signed in.")
    current: bool


@router.post("/accounts", status_code=201, response_model=NewAccount)
async def sign_up(
    wish: SignUp, request: Request, response: Response, server: Server, visitor: Anyone
) -> Json:
    """The caller's games and rating become the account's, under a new cookie."""

    async def enter(session: Session, code: str) -> Json:
        # This is read first, since another try of the same request may make them a member.
        signed_in = visitor and (await callers.profile_of(server, visitor)).member
        if not (member := await server.credentials.holder_of(session.secret)):
            if signed_in:
                taken = await server.app.people.owners([wish.name])
                cause = Refusal.NAME_TAKEN if taken else Refusal.SIGNED_IN
                raise RefusedError(cause, name=wish.name)
            member = await server.accounts.sign_up(visitor, wish, code, session)
        cookies.enter(request, response, session)
        return asdict(await callers.profile_of(server, member))

    return await with_new_code(request, server, visitor, f"{wish.name} {wish.password}", enter)


async def with_new_code(
    request: Request,
    server: Services,
    visitor: str | None,
    proof: str,
    enter: Callable[[Session, str], Awaitable[Json]],
) -> Json:
    """What `enter` answers, given a new session and recovery code. Each try gets the same."""
    server.throttle.spend(PASSWORDS, callers.address_of(request))
    if visitor and (code := await cookies.code_sent_before(request, server, visitor, proof)):
        return asdict(await callers.profile_of(server, visitor)) | {"recovery_code": code}
    session = cookies.new_session(request, proof)
    code = cookies.new_code(request, session.secret, proof)
    return await enter(session, code) | {"recovery_code": code}


@router.post("/sessions", response_model=SignedIn)
async def sign_in(
    claim: SignIn, request: Request, response: Response, server: Server, visitor: Anyone
) -> Json:
    """Sign in, and get the session's cookie."""
    address = callers.address_of(request)
    server.throttle.spend(PASSWORDS, address)
    session = cookies.new_session(request, f"{claim.name} {claim.password}")
    if not (member := await server.credentials.holder_of(session.secret)):
        earlier = callers.secret_of(request, cookies.EARLIER_COOKIE) or cookies.secret(request)
        member = await server.accounts.sign_in(claim, session, address, earlier)
    return await switch_to(member, session, request, response, server, visitor)


async def switch_to(
    member: str,
    session: Session,
    request: Request,
    response: Response,
    server: Services,
    visitor: str | None,
) -> Json:
    """The browser's guest is set aside, with their games. A session that it had is ended."""
    games = 0
    if visitor and (secret := callers.secret_of(request)):
        if (await callers.profile_of(server, visitor)).member:
            await server.credentials.end(visitor, session_id(digest(secret)))
        else:
            callers.set_cookie(request, response, secret, callers.GUEST_COOKIE)
            games = await count_games(server, visitor)
    cookies.enter(request, response, session)
    return asdict(await callers.profile_of(server, member)) | {"guest_games": games}


@router.get("/sessions", response_model=list[ListedSession])
async def sessions(request: Request, server: Server, member: Member) -> list[Json]:
    """Where the caller is signed in, the latest first."""
    current = _current(request)
    listed = await server.credentials.sessions(member.id)
    return [session | {"current": session["id"] == current} for session in listed]


@router.delete("/sessions/current", status_code=204)
async def sign_out(request: Request, response: Response, server: Server, visitor: Anyone) -> None:
    """The cookie is void from then on."""
    if visitor:
        # A guest's cookie is the only way to their games.
        if not (await callers.profile_of(server, visitor)).member:
            raise RefusedError(Refusal.MEMBERS_ONLY)
        await server.credentials.end(visitor, _current(request))
    await cookies.leave(request, response, server)


@router.delete("/sessions/{id}", status_code=204)
async def end_session(
    session: Annotated[str, Path(alias="id", pattern="^[0-9a-f]{16}$")],
    server: Server,
    member: Member,
) -> None:
    """Sign another device out."""
    await server.credentials.end(member.id, session)


def _current(request: Request) -> str:
    return session_id(digest(cookies.secret(request)))


async def count_games(server: Services, visitor: str) -> int:
    return await server.app.games.store.count(GameQuery(["open", "live", "over"], visitor))
