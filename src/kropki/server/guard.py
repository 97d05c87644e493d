"""What every request passes first: its Host, Origin and size. Every answer gets our headers."""

import asyncio

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kropki.app.errors import Refusal, RefusedError
from kropki.records.files import MAX_FILE_BYTES
from kropki.server.network.site import Site
from kropki.server.rates import MAX_BODY_BYTES
from kropki.server.refusals import BodyTooLargeError, response_to

RECORD_ROUTES = ("/api/studies", "/page/study/", "/page/backup", "/page/collection/import")
_SMALL_BODY = 4096
_MAX_DIGITS = 20
_PARSED_BYTES_A_SECOND = 2**20


def headers_of(scope: Scope) -> dict[bytes, bytes]:
    """Starlette's `Headers` goes through them all for each name. In both, the first counts."""
    if "headers_by_name" not in scope:
        scope["headers_by_name"] = dict(reversed(scope["headers"]))
    headers: dict[bytes, bytes] = scope["headers_by_name"]
    return headers


class Guard:
    def __init__(self, app: ASGIApp, site: Site, script_hash: str) -> None:
        self._app, self._site = app, site
        self._parsing = asyncio.Lock()
        policy = (
            f"default-src 'none'; script-src 'self' '{script_hash}'; style-src 'self'; "
            "img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
            "frame-ancestors 'none'"
        )
        self._headers = [
            (b"content-security-policy", policy.encode()),
            (b"x-content-type-options", b"nosniff"),
            (b"referrer-policy", b"same-origin"),
            (b"cross-origin-resource-policy", b"same-origin"),
            # The page's files have no versions in their names, so browsers must ask each time.
            (b"cache-control", b"private, no-cache"),
        ]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_file = scope["path"].startswith(RECORD_ROUTES)
        limit = MAX_FILE_BYTES if is_file else MAX_BODY_BYTES
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise BodyTooLargeError(limit)
            if received > _SMALL_BODY and not (is_file or message.get("more_body")):
                # Parsing blocks the event loop, so large bodies are spaced out in time.
                async with self._parsing:
                    await asyncio.sleep(received / _PARSED_BYTES_A_SECOND)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *self._headers]
            await send(message)

        refusal = self._refusal(scope, limit)
        if refusal is None and scope["type"] == "websocket":
            await self._app(scope, receive, send)
        elif refusal is None:
            await self._app(scope, receive_within_limit, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await response_to(refusal)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope, limit: int) -> Exception | None:
        headers = headers_of(scope)
        host, origin = headers.get(b"host", b"").decode("latin-1"), headers.get(b"origin")
        if not self._site.answers_to(host):
            return RefusedError(Refusal.FOREIGN_HOST)
        if origin is not None and not self._site.is_own_origin(origin.decode("latin-1"), host):
            return RefusedError(Refusal.FOREIGN_ORIGIN)
        # A link from another site may lead here, but its images and scripts send no Origin.
        foreign = headers.get(b"sec-fetch-site") in (b"cross-site", b"same-site")
        if foreign and headers.get(b"sec-fetch-mode") != b"navigate":
            return RefusedError(Refusal.FOREIGN_ORIGIN)
        length = headers.get(b"content-length", b"")
        too_large = length.isdigit() and (len(length) > _MAX_DIGITS or int(length) > limit)
        return BodyTooLargeError(limit) if too_large else None
