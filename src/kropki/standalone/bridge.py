"""Where Python meets `browser/worker.js`. Only texts, numbers, bytes and functions cross."""

import asyncio
import json
from collections.abc import Awaitable
from itertools import count
from typing import Protocol

from kropki.app.errors import EngineError, StoreError
from kropki.standalone.engine import Buffer, WorkerEngine
from kropki.standalone.services import Services
from kropki.standalone.storage import Storage, Values


class Browser(Protocol):
    """What `worker.js` gives the app. The first three give None if they fail."""

    def read(self, first: str, last: str) -> Awaitable[str | None]: ...

    def write(self, values: str, expected: str) -> Awaitable[bool | None]: ...

    def think(self, number: int, job: bytes) -> Awaitable[Buffer | None]: ...

    def stop(self, number: int) -> None: ...

    def saved(self, everything: bool) -> None: ...

    def announce(self, game_id: str, version: int) -> None: ...

    def tell(self, watch: int, message: str) -> None: ...


class _Database:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser

    async def read(self, first: str, last: str) -> dict[str, str]:
        if (found := await self._browser.read(first, last)) is None:
            raise StoreError("the browser's storage could not be read")
        return dict(json.loads(found))

    async def write(self, values: Values, expected: Values) -> bool:
        written = await self._browser.write(json.dumps(values), json.dumps(expected))
        if written is None:
            raise StoreError("the browser's storage could not be written")
        return written


class Bridge:
    """What `worker.js` calls in the app's worker."""

    def __init__(self, browser: Browser) -> None:
        self._browser, self._numbers = browser, count()
        storage = Storage(_Database(browser), browser.saved)
        self._services = Services(storage, WorkerEngine(self._think), browser.announce)
        self._watches: dict[int, asyncio.Task[object]] = {}

    async def start(self) -> None:
        await self._services.start()

    async def ask(self, address: str, body: Buffer | None, key: str | None) -> tuple[bool, bytes]:
        return await self._services.ask(address, None if body is None else body.to_bytes(), key)

    def watch(self, number: int, game_id: str) -> None:
        watching = self._services.watch(game_id, lambda text: self._browser.tell(number, text))
        self._watches[number] = self._services.tasks.start(watching)

    def unwatch(self, number: int) -> None:
        self._watches.pop(number).cancel()

    def hear(self, game_id: str, version: int) -> None:
        self._services.hear(game_id, version)

    async def _think(self, job: bytes, stop: asyncio.Event) -> bytes:
        number = next(self._numbers)

        async def pass_stop_on() -> None:
            await stop.wait()
            self._browser.stop(number)

        stopping = asyncio.create_task(pass_stop_on())
        try:
            if (result := await self._browser.think(number, job)) is None:
                raise EngineError("the engine's worker has failed")
            return result.to_bytes()
        finally:
            stopping.cancel()
