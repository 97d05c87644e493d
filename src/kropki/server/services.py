"""The app, with the stores, the clock, the engine and the workers that a server gives it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from kropki.app.application import App
from kropki.app.host import Host
from kropki.app.inbox.challenges import Challenges
from kropki.app.moderation.service import Moderation
from kropki.app.tasks import BackgroundTasks, KeyedLocks
from kropki.app.tournaments.service import Tournaments
from kropki.server.accounts.service import Accounts
from kropki.server.collection.store import SqlCollectionStore
from kropki.server.games.store import SqlGameStore
from kropki.server.learning.store import SqlLearningStore
from kropki.server.moderation.store import SqlModerationStore
from kropki.server.network.port import Port
from kropki.server.people.credentials import Credentials
from kropki.server.people.store import SqlPeopleStore
from kropki.server.rates import Throttle
from kropki.server.storage.database import Database
from kropki.server.storage.heartbeat import Heartbeat
from kropki.server.storage.listener import listen
from kropki.server.studies.store import SqlStudyStore
from kropki.server.tournaments.store import SqlTournamentStore
from kropki.server.workers.dispatch import Dispatcher
from kropki.server.workers.engine import PooledEngine


class Services:
    def __init__(self, database: Database, port: Port) -> None:
        self.port, self.site, self.database = port, port.site, database
        self.credentials = Credentials(database)
        self.throttle = Throttle()
        self.file_locks = KeyedLocks()
        """A caller has one file in the server's memory at a time."""
        self.heartbeat = Heartbeat(database)
        self.tasks = BackgroundTasks()
        self.engine = PooledEngine(self.tasks)
        self.workers = Dispatcher(self.throttle)
        stores = (
            SqlGameStore(database),
            SqlPeopleStore(database),
            SqlLearningStore(database),
            SqlStudyStore(database),
            SqlCollectionStore(database),
        )
        host = Host(self.heartbeat, self.engine, self.workers, self.tasks)
        self.app = App(host, *stores)
        self.accounts = Accounts(database, self.credentials)
        self.credentials.on_forget.append(self.app.tables.drop_watchers)
        self.tournaments = Tournaments(host, SqlTournamentStore(database), self.app.games)
        self.challenges = Challenges(self.app.games, self.app.lists)
        self.moderation = Moderation(
            host, SqlModerationStore(database, self.credentials), self.app.games, self.tournaments
        )
        self._following = asyncio.Lock()

    async def follow_sharing(self) -> None:
        """A friend must not lose on time while this server shuts their device out."""
        async with self._following:
            # With a shared database, another server may be letting them in.
            closed = self.site.switchable and not (self.site.shared or self.database.shared)
            await self.app.scheduler.hold_clocks(closed)

    def _on_notices_missed(self) -> None:
        self.credentials.forget_all()
        self.app.scheduler.on_notices_missed()

    async def _tick(self) -> None:
        await self.app.scheduler.tick()
        await self.tournaments.tick()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Raises StoreError if the database cannot be opened."""
        tasks, scheduler, forget = self.tasks, self.app.scheduler, self.credentials.forget
        try:
            await self.database.open()
            await self.heartbeat.beat()
            tasks.start(scheduler.recover())
            tasks.start(self.follow_sharing())
            tasks.start(self.heartbeat.run(self._tick))
            tasks.start(listen(self.database, scheduler.on_stored, forget, self._on_notices_missed))
            yield
        finally:
            await tasks.stop()
            await self.engine.close()
            await self.workers.close()
            await self.database.close()
