"""What happens to tables with no request: flags fall, players go missing, news arrives."""

import asyncio
import logging

from kropki.server.chores import Chores
from kropki.server.computers import Computers
from kropki.server.hall import Hall, no_view
from kropki.server.room import Room
from kropki.server.storage.database import DatabaseError
from kropki.server.storage.games import GameStore
from kropki.server.storage.pulse import BEAT, Pulse
from kropki.server.tables.seating import roll_call
from kropki.server.tables.table import Event, Table

_AT_ONCE = 4
log = logging.getLogger(__name__)


class Steward:
    def __init__(
        self, hall: Hall, store: GameStore, pulse: Pulse, computers: Computers, chores: Chores
    ) -> None:
        self._hall, self._store, self._pulse = hall, store, pulse
        self._computers, self._chores = computers, chores
        self._tending: set[str] = set()
        # A thousand tables that need the database at once must leave room for moves.
        self._hands = asyncio.Semaphore(_AT_ONCE)

    async def run(self) -> None:
        failing = False
        while True:
            await asyncio.sleep(BEAT)
            try:
                await self._make_round()
            except DatabaseError as error:
                if not failing:
                    log.error("the database has failed, and clocks are stopped: %s", error)
                failing = True
            else:
                if failing:
                    log.info("the database works again")
                failing = False

    def heard_of(self, game_id: str, version: int) -> None:
        """Some server has stored this version of a table."""
        room = self._hall.rooms.get(game_id)
        if room and (room.watchers or room.users):
            self._chores.start(self._read_news(room, version))

    def missed_news(self) -> None:
        for room in self._hall.rooms.values():
            if room.watchers:
                self._chores.start(self._read_news(room, None))

    async def _make_round(self) -> None:
        await self._pulse.beat()
        now = self._pulse.now()
        needy = set(await self._store.due(now))
        for room in self._hall.rooms.values():
            if room.users or not (room.watchers or room.left):
                continue
            if room.stale or (room.table and roll_call(room.table, room.here, room.left, now)):
                needy.add(room.id)
            else:
                room.left.clear()
        for game_id in needy - self._tending:
            self._tending.add(game_id)
            self._chores.start(self._tend(game_id))
        self._hall.forget_idle()

    async def _tend(self, game_id: str) -> None:
        """Any act lets a flag fall, even one that decides nothing."""
        try:
            async with self._hands:
                await self._hall.act(game_id, self._call_roll, self._after_tending)
        finally:
            self._tending.remove(game_id)

    def _call_roll(self, table: Table, now: float) -> list[Event]:
        room = self._hall.rooms[table.id]
        return roll_call(table, room.here, room.left, now)

    def _after_tending(self, table: Table, now: float) -> None:
        self._hall.rooms[table.id].left.clear()
        self._computers.attend(table, may_start=True)

    async def _read_news(self, room: Room, version: int | None) -> None:
        # The notice of our own write may arrive before that write has returned.
        async with room.lock:
            if version is not None and room.table and room.table.version >= version:
                return
            room.stale = True
        if version is not None:
            await self._hall.act(room.id, self._call_roll, no_view)
