"""The connection to a server. Requests are sent again, and streams opened again, until answered."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any
from uuid import uuid4

import httpx
from httpx_sse import SSEError, aconnect_sse

RETRY_SECONDS = 1
_SILENCE_SECONDS = 40
"""A stream has a comment every 15 s, so a longer silence means that the link is dead."""
_REQUEST_SECONDS = 10
_TRY_AGAIN = (429, 502, 503, 504)
_LASTING = ("too_many_tables", "too_many_lines", "table_worn_out")
"""Limits that waiting does not lift, though their status is 429."""
log = logging.getLogger(__name__)


class BotError(Exception):
    """The bot cannot go on."""


class RefusedError(Exception):
    """The server has refused one request."""


class Client:
    def __init__(self, url: str, token: str) -> None:
        self._http = httpx.AsyncClient(
            base_url=f"{url}/api",
            headers={"authorization": f"Bearer {token}"},
            timeout=_REQUEST_SECONDS,
            # Each game holds a connection for its stream.
            limits=httpx.Limits(max_connections=None),
        )
        self.url = url
        self._unreachable = False

    async def post(self, path: str, **body: Any) -> Any:
        headers = {"idempotency-key": uuid4().hex}
        while True:
            try:
                response = await self._http.post(path, json=body, headers=headers)
                await self._check(response)
                return response.json()
            except httpx.HTTPError as error:
                await self._wait_after(error)

    async def follow(self, path: str) -> AsyncIterator[str]:
        """The data of each event. After a reconnection, the stream starts from its beginning."""
        while True:
            try:
                async with aconnect_sse(
                    self._http, "GET", path, timeout=_SILENCE_SECONDS
                ) as source:
                    await self._check(source.response)
                    async for event in source.aiter_sse():
                        if event.data:
                            yield event.data
                await asyncio.sleep(RETRY_SECONDS / 10)
            except SSEError:
                raise BotError(f"{self.url} is not a Kropki server") from None
            except httpx.HTTPError as error:
                await self._wait_after(error)

    async def close(self) -> None:
        await self._http.aclose()

    async def _check(self, response: httpx.Response) -> None:
        if response.is_success:
            if self._unreachable:
                log.info("%s answers again", self.url)
            self._unreachable = False
            return
        await response.aread()
        code = detail = None
        with suppress(ValueError, LookupError, TypeError):
            code, detail = response.json()["code"], response.json()["detail"]
        status = response.status_code
        # A fault with no code is a proxy's, or that of a server which is being stopped.
        if (status in _TRY_AGAIN and code not in _LASTING) or (status >= 500 and not code):
            raise httpx.HTTPError(detail or f"status {status}")
        if response.has_redirect_location:
            raise BotError(f"{self.url} redirects to {response.headers['location']}")
        if not code or (status, code) == (404, "bad_request"):
            raise BotError(f"{self.url} is not a Kropki server with bots: status {status}")
        if status == 401 or code in ("banned", "foreign_host"):
            raise BotError(f"{self.url} refuses this bot: {detail}")
        raise RefusedError(detail)

    async def _wait_after(self, error: httpx.HTTPError) -> None:
        if not self._unreachable:
            log.warning("no answer from %s (%s); trying again", self.url, str(error) or "timed out")
        self._unreachable = True
        await asyncio.sleep(RETRY_SECONDS)
