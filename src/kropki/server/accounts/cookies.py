"""What a browser holds as it signs in and out."""

from fastapi import Request, Response

from kropki.app.tokens import new_id
from kropki.server.accounts.codes import code_from
from kropki.server.people import callers
from kropki.server.people.callers import GUEST_COOKIE
from kropki.server.people.credentials import Session
from kropki.server.services import Services

EARLIER_COOKIE = "kropki_earlier"
"""The secret of the browser's last session. Once that has ended, it only tells who was here."""
_MAX_AGENT = 300


def secret(request: Request) -> str:
    """That of the caller's cookie, if they have one."""
    return callers.secret_of(request) or ""


def secret_for(request: Request, purpose: str) -> str:
    """The same for each try of a request with an `Idempotency-Key`, and else new."""
    return callers.repeatable_secret(
        request, f"{callers.request_key(request) or new_id()}{purpose}"
    )


def new_session(request: Request, proof: str) -> Session:
    """Only those who know the `proof`, such as the password, could work its secret out."""
    agent = request.headers.get("user-agent", "")[:_MAX_AGENT]
    return Session(secret_for(request, f"session {proof}"), agent)


def new_code(request: Request, session_secret: str, proof: str) -> str:
    """The recovery code that comes with a session, and again for each try of that request."""
    key = request.headers.get("idempotency-key") or new_id()
    return code_from(f"{session_secret} {key} {proof}")


async def code_sent_before(
    request: Request, server: Services, visitor: str | None, proof: str
) -> str | None:
    """An earlier try's cookie may have arrived without the rest of its answer."""
    code = new_code(request, secret(request), proof)
    return code if visitor and await server.accounts.has_code(visitor, code) else None


def enter(request: Request, response: Response, session: Session) -> None:
    callers.set_cookie(request, response, session.secret)
    callers.set_cookie(request, response, session.secret, EARLIER_COOKIE)


async def guest_set_aside(request: Request, server: Services) -> str | None:
    guest = callers.secret_of(request, GUEST_COOKIE)
    return await server.credentials.holder_of(guest) if guest else None


async def leave(request: Request, response: Response, server: Services) -> None:
    """The browser is again the guest that it was before it signed in, or else nobody."""
    if await guest_set_aside(request, server):
        callers.set_cookie(request, response, request.cookies[GUEST_COOKIE])
        response.delete_cookie(GUEST_COOKIE)
    else:
        response.delete_cookie(callers.COOKIE)
