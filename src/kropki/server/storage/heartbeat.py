"""Game time: the seconds for which some server has been running. It is stored in `pulse`.

Every server moves it on once a second. It stands still while none can, so time that the servers or
the database were down is charged to nobody, and no game has to be rewritten after a restart.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

import sqlalchemy as sa

from kropki.app.errors import StoreError
from kropki.server.storage.database import Database
from kropki.server.storage.schema import pulse

BEAT = 1.0
_MAX_GAP = 3 * BEAT
"""A longer gap between two beats means that no server was running."""
log = logging.getLogger(__name__)


class Heartbeat:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._running = 0.0
        self._read_at = time.monotonic()
        self.healthy = False
        """Whether the last beat was stored."""

    def now(self) -> float:
        since = min(time.monotonic() - self._read_at, _MAX_GAP)
        return self._running + (since if self.healthy else 0)

    def unix_time(self) -> float:
        return time.time()

    async def run(self, tick: Callable[[], Awaitable[None]]) -> None:
        """Beat and then `tick`, until cancelled."""
        failing = False
        while True:
            await asyncio.sleep(BEAT)
            try:
                await self.beat()
                await tick()
            except StoreError as error:
                if not failing:
                    log.error("the database has failed, and clocks are stopped: %s", error)
                failing = True
            else:
                if failing:
                    log.info("the database works again")
                failing = False

    async def beat(self) -> None:
        # Servers' own clocks may disagree, so PostgreSQL tells the time. With SQLite it is read
        # only once the file is locked, or another server's beat could be counted twice.
        wall: sa.ColumnElement[float] = (
            sa.cast(sa.extract("epoch", sa.func.clock_timestamp()), sa.Double)
            if self._database.shared
            else sa.bindparam("wall", callable_=time.time, type_=sa.Double)
        )
        gap = wall - pulse.c.at
        counted = sa.case((gap.between(0, _MAX_GAP), gap), else_=0) if self.healthy else 0
        statement = sa.update(pulse).values(running=pulse.c.running + counted, at=wall)

        def advance(connection: sa.Connection) -> float:
            # SQLite has RETURNING only from 3.35, which older systems lack.
            connection.execute(statement)
            return float(connection.execute(sa.select(pulse.c.running)).scalar_one())

        try:
            running = await self._database.write(advance)
        except BaseException:
            self.healthy = False
            raise
        self._running, self._read_at, self.healthy = running, time.monotonic(), True
