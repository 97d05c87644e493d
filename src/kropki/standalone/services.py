"""The app, with the stores, the clock and the engine that one tab gives it.

Each tab is a host of its own. They share the storage, as servers share a database.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from pydantic import ValidationError
from pydantic_core import to_json

from kropki.app.application import App
from kropki.app.errors import Refusal, RefusedError, StoreError
from kropki.app.games.room import Watcher, encode
from kropki.app.host import Args, Engine, Host, T
from kropki.app.refusals import FAULTS, refusal_body
from kropki.app.tasks import BackgroundTasks
from kropki.records.field_faults import first_fault
from kropki.standalone import routes
from kropki.standalone.clock import BEAT, BrowserClock
from kropki.standalone.collection_store import BrowserCollectionStore
from kropki.standalone.game_store import BrowserGameStore
from kropki.standalone.learning_store import BrowserLearningStore
from kropki.standalone.people_store import VISITOR, BrowserPeopleStore
from kropki.standalone.storage import Storage
from kropki.standalone.study_store import BrowserStudyStore

_SILENCE = 3 * BEAT
"""A tab that has not told of its game for this long has been closed, or put to sleep."""


class InlineWorkers:
    """The app has a worker to itself and one caller, so long work holds up nobody else."""

    async def run(self, caller: str, job: Callable[[*Args], T], *args: *Args) -> T:
        return job(*args)

    async def run_on_table(self, caller: str | None, work: Callable[[], T], *, slow: bool) -> T:
        return work()


class Services:
    def __init__(
        self, storage: Storage, engine: Engine, announce: Callable[[str, int], None]
    ) -> None:
        self._storage, self._announce = storage, announce
        self._heard: dict[str, float] = {}
        """The game time at which another tab last told of each game."""
        self.clock, self.tasks = BrowserClock(storage), BackgroundTasks()
        self.app = App(
            Host(self.clock, engine, InlineWorkers(), self.tasks),
            BrowserGameStore(storage, announce),
            BrowserPeopleStore(storage),
            BrowserLearningStore(storage),
            BrowserStudyStore(storage),
            BrowserCollectionStore(storage),
        )

    async def start(self) -> None:
        await self.clock.beat()
        await self.app.scheduler.recover()
        self.tasks.start(self._keep_time())

    async def ask(self, address: str, body: bytes | None, key: str | None) -> tuple[bool, bytes]:
        """True and the answer, or False and the refusal. All but files are JSON."""
        try:
            answer = await routes.answer(self.app, routes.Request(address, body, key))
        except ValidationError as error:
            cause = first_fault(error.errors())
            return False, to_json(RefusedError(Refusal.BAD_REQUEST, cause=cause).body)
        except FAULTS as error:
            return False, to_json(refusal_body(error))
        if isinstance(answer, str):
            return True, answer.encode()
        return True, answer if isinstance(answer, bytes) else to_json(answer)

    async def watch(self, game_id: str, send: Callable[[str], None]) -> None:
        """Send a table's messages, until cancelled or refused."""
        watcher, failed = Watcher(VISITOR), False
        try:
            room = await self.app.tables.watch(game_id, watcher)
        except FAULTS as error:
            send(encode({"type": "refused", **refusal_body(error)}))
            return
        try:
            while True:
                self._announce(game_id, room.table.version if room.table else 0)
                with suppress(TimeoutError):
                    send(await asyncio.wait_for(watcher.outbox.get(), BEAT))
                if failed != self.app.computers.has_failed_at(game_id):
                    failed = not failed
                    send(encode({"type": "engine", "failed": failed}))
        finally:
            room.remove(watcher)

    def hear(self, game_id: str, version: int) -> None:
        """Another tab has stored this version of a game, or still shows it."""
        self._heard[game_id] = self.clock.now()
        self.app.scheduler.on_stored(game_id, version)

    async def tick(self) -> None:
        await self.clock.beat()
        await self._storage.retry()
        # A tab that is closed cannot pause its game's clock, and this one keeps the time running.
        for game_id in [g for g, at in self._heard.items() if at < self.clock.now() - _SILENCE]:
            del self._heard[game_id]
            room = self.app.tables.rooms.get(game_id)
            if not (room and room.watchers):
                await self.app.scheduler.pause(game_id)
        await self.app.scheduler.tick()

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(BEAT)
            with suppress(StoreError):
                await self.tick()
