"""Tabs of the web app without a browser: its Python half, over a dictionary."""

import json
import random
from types import SimpleNamespace

import anyio.lowlevel

from kropki.app.errors import StoreError
from kropki.standalone.engine import WorkerEngine, run_job
from kropki.standalone.services import Services
from kropki.standalone.storage import Storage
from tests.app.memory import MemoryDatabase


class Database(MemoryDatabase):
    """Tabs take turns with it in a seeded order, and it can be full."""

    def __init__(self, texts=(), seed=0):
        super().__init__(texts)
        self.full, self._random = False, random.Random(seed)

    async def read(self, first, last):
        await self._wait()
        return await super().read(first, last)

    async def write(self, values, expected):
        await self._wait()
        if self.full:
            raise StoreError("full")
        return await super().write(values, expected)

    async def _wait(self):
        for _ in range(self._random.randrange(4)):
            await anyio.lowlevel.checkpoint()


async def _in_this_process(job, stop):
    return run_job(SimpleNamespace(to_bytes=lambda: job), stop.is_set)


class Tab:
    def __init__(self, database, announce=lambda game, version: None):
        self.saved = True
        storage = Storage(database, lambda saved: setattr(self, "saved", saved))
        self.services = Services(storage, WorkerEngine(_in_this_process), announce)

    async def reply(self, path, body=None, key=None):
        content = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        accepted, answer = await self.services.ask(path, content, key)
        return accepted, json.loads(answer)

    async def ask(self, path, body=None, key=None):
        accepted, answer = await self.reply(path, body, key)
        assert accepted, answer
        return answer

    async def create(self, **settings):
        return (await self.ask("/api/games", {"width": 9, "height": 9} | settings))["id"]

    async def move(self, game, number, x, y):
        accepted, _ = await self.reply(
            f"/api/games/{game}/moves", {"number": number, "x": x, "y": y}
        )
        return accepted

    async def dots(self, game):
        return [tuple(move["point"]) for move in (await self.ask(f"/api/games/{game}"))["moves"]]
