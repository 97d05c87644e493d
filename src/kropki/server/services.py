"""The parts of a running server, wired together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from kropki.server.chores import Chores
from kropki.server.computers import Computers
from kropki.server.hall import Hall
from kropki.server.jobs.pool import Pool
from kropki.server.limits import MAX_FILE_SECONDS, Throttle
from kropki.server.pacing import Pacer, Queues
from kropki.server.port import Port
from kropki.server.reviews import Reviews
from kropki.server.steward import Steward
from kropki.server.storage.database import Database
from kropki.server.storage.games import GameStore
from kropki.server.storage.learning import LearningStore
from kropki.server.storage.listener import listen
from kropki.server.storage.pulse import Pulse
from kropki.server.storage.visitors import VisitorStore


class Services:
    def __init__(self, database: Database, port: Port) -> None:
        self.port, self.site = port, port.site
        self.database = database
        self.games = GameStore(database)
        self.visitors = VisitorStore(database)
        self.learning = LearningStore(database)
        self.pulse = Pulse(database)
        self.throttle = Throttle()
        self.chores = Chores()
        self.file_work = Pool(2, MAX_FILE_SECONDS)
        self.file_queues = Queues()
        self.hall = Hall(self.games, Pacer(self.throttle), self.pulse.now)
        self.computers = Computers(self.hall, self.chores)
        self.hall.on_change = lambda table, ours: self.computers.attend(table, may_start=ours)
        self.reviews = Reviews(self.learning, self.computers, self.file_work, self.chores)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Raises DatabaseError if the database cannot be opened."""
        try:
            await self.database.open()
            await self.pulse.beat()
            steward = Steward(self.hall, self.games, self.pulse, self.computers, self.chores)
            self.chores.start(steward.run())
            self.chores.start(listen(self.database, steward.heard_of, steward.missed_news))
            yield
        finally:
            await self.chores.stop()
            await self.computers.close()
            await self.file_work.close()
            await self.database.close()
