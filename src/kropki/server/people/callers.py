"""Who is calling: a visitor, known by the secret in a cookie, or by a bot's token."""

import base64
import hashlib
import re
from typing import Annotated

from fastapi import Depends, Request, Response
from starlette.requests import HTTPConnection

from kropki.app.errors import Refusal, RefusedError
from kropki.app.people.store import Profile
from kropki.app.tokens import SECRET_PATTERN, TOKEN_PREFIX, new_secret
from kropki.server.guard import RECORD_ROUTES, headers_of
from kropki.server.people.credentials import Holder
from kropki.server.rates import ARRIVALS, BYTES_A_REQUEST, MAX_BODY_BYTES, REQUESTS
from kropki.server.services import Services

COOKIE = "kropki"
GUEST_COOKIE = "kropki_guest"
"""Where a browser keeps its guest's secret while it is signed in to an account."""
_COOKIE_LIFETIME = 400 * 24 * 60 * 60
"""The longest that browsers allow. Each visit to the page renews it."""
_SECRET = re.compile(SECRET_PATTERN)
_BEARER = "bearer "
_ACCOUNT_ROUTES = ("/api/accounts", "/api/sessions")
_OPEN_TO_BANNED = {
    "POST /page/session",
    "POST /page/members",
    "POST /api/sessions",
    "DELETE /api/sessions/current",
    "DELETE /api/sessions/{id}",
    "POST /page/account/password",
    "POST /page/account/recovery-code",
    "POST /page/account/recovery-code/check",
    "POST /page/account/recover",
    "POST /page/account/delete",
    "DELETE /page/bots/{bot_id}",
    "DELETE /page/bots/{bot_id}/token",
    "POST /page/studies/{study_id}/delete",
    "POST /page/collection/search",
    "POST /page/collection/remove",
    "POST /page/collection/games/{game}/remove",
}
"""Besides reading: the ways into and out of an account, and to the deleting of one's data."""


async def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


async def anyone(connection: HTTPConnection) -> str | None:
    """The caller if they are known. The request counts against them, or else their address."""
    services, secret = await services_of(connection), secret_of(connection)
    holder = await services.credentials.caller(secret) if secret else None
    visitor = holder.visitor if holder else None
    services.throttle.spend(REQUESTS, visitor or address_of(connection), _cost(connection))
    if _has_token(connection):
        _check_bot(connection, visitor)
    _check_ban(connection, holder)
    return visitor


async def visitor_or_address(connection: HTTPConnection) -> str:
    return await anyone(connection) or address_of(connection)


async def known(connection: HTTPConnection) -> str:
    if visitor := await anyone(connection):
        return visitor
    raise RefusedError(Refusal.NO_IDENTITY)


async def known_or_new(request: Request, response: Response) -> str:
    """The caller, who is given an identity if they have none."""
    # Browsers share cookies between ports, so an unknown secret may belong to another Kropki on
    # this computer. Replacing it would lose the visitor's games there.
    return await admit(request, response, secret_of(request) or new_secret())


async def admit(request: Request, response: Response, secret: str) -> str:
    """Whoever has this secret, or else a new visitor. It becomes the browser's cookie."""
    if _has_token(request):
        return await known(request)
    services = await services_of(request)
    holder = await services.credentials.caller(secret)
    if holder is None:
        services.throttle.spend(ARRIVALS, address_of(request))
        holder = await services.credentials.register(secret)
    if holder is None:
        raise RefusedError(Refusal.NO_IDENTITY)
    services.throttle.spend(REQUESTS, holder.visitor, _cost(request))
    _check_ban(request, holder)
    set_cookie(request, response, secret)
    return holder.visitor


def _check_ban(connection: HTTPConnection, holder: Holder | None) -> None:
    """A route that may change anything is shut to the banned, unless it is listed."""
    if holder and holder.banned:
        method, route = connection.scope.get("method", "GET"), connection.scope["route"].path
        if method != "GET" and f"{method} {route}" not in _OPEN_TO_BANNED:
            raise RefusedError(Refusal.BANNED)


async def is_muted(connection: HTTPConnection) -> bool:
    services, secret = await services_of(connection), secret_of(connection)
    return bool(secret and (holder := await services.credentials.caller(secret)) and holder.muted)


async def check_not_muted(connection: HTTPConnection) -> None:
    if await is_muted(connection):
        raise RefusedError(Refusal.MUTED)


async def profile_of(services: Services, visitor: str) -> Profile:
    profile = await services.app.people.profile(visitor)
    assert profile
    return profile


async def member(connection: HTTPConnection) -> Profile:
    profile = await profile_of(await services_of(connection), await known(connection))
    if not profile.member:
        raise RefusedError(Refusal.MEMBERS_ONLY)
    return profile


async def moderator(connection: HTTPConnection) -> Profile:
    profile = await profile_of(await services_of(connection), await known(connection))
    if not profile.moderator:
        raise RefusedError(Refusal.MODERATORS_ONLY)
    return profile


def request_key(request: Request) -> str | None:
    """The same for every try of a request that has an `Idempotency-Key`."""
    key = headers_of(request.scope).get(b"idempotency-key", b"").decode("latin-1")
    return repeatable_secret(request, key)[:22] if key else None


def repeatable_secret(request: Request, purpose: str) -> str:
    """This browser gets the same again if it repeats the request. It does not reveal the cookie."""
    source = f"{secret_of(request) or new_secret()} {request.scope['path']} {purpose}"
    return base64.urlsafe_b64encode(hashlib.sha256(source.encode()).digest()).decode()[:32]


def set_cookie(request: Request, response: Response, secret: str, name: str = COOKIE) -> None:
    secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
    response.set_cookie(name, secret, _COOKIE_LIFETIME, httponly=True, secure=secure)


def _cost(connection: HTTPConnection) -> int:
    """A body of unknown length counts as the largest. Files have a rate of their own."""
    if connection.scope["path"].startswith(RECORD_ROUTES):
        return 1
    headers = headers_of(connection.scope)
    size = MAX_BODY_BYTES if b"transfer-encoding" in headers else headers.get(b"content-length", 0)
    return 1 + int(size) // BYTES_A_REQUEST


def secret_of(connection: HTTPConnection, name: str = COOKIE) -> str | None:
    if name == COOKIE and _has_token(connection):
        return token_secret(connection.headers["authorization"][len(_BEARER) :].strip())
    secret = connection.cookies.get(name, "")
    return secret if _SECRET.fullmatch(secret) else None


def token_secret(token: str) -> str:
    """No cookie has this form, so neither can be used as the other."""
    return f"token {token}"


def _has_token(connection: HTTPConnection) -> bool:
    """A token with no prefix of ours is not a bot's, but perhaps meant for a proxy."""
    header = headers_of(connection.scope).get(b"authorization", b"")
    return header.decode("latin-1").lower().startswith(_BEARER + TOKEN_PREFIX)


def _check_bot(connection: HTTPConnection, visitor: str | None) -> None:
    """A wrong token must not make its sender a guest. A right one is only for playing."""
    if visitor is None:
        raise RefusedError(Refusal.BAD_TOKEN)
    path = connection.scope["path"]
    if not path.startswith("/api/") or path.startswith(_ACCOUNT_ROUTES):
        raise RefusedError(Refusal.NOT_FOR_BOTS)


Server = Annotated[Services, Depends(services_of)]
Anyone = Annotated[str | None, Depends(anyone)]
Caller = Annotated[str, Depends(visitor_or_address)]
Known = Annotated[str, Depends(known)]
KnownOrNew = Annotated[str, Depends(known_or_new)]
Member = Annotated[Profile, Depends(member)]
Moderator = Annotated[Profile, Depends(moderator)]
