"""What happens to tables with no request: flags fall, players go missing, news arrives."""

import asyncio
import logging
from contextlib import suppress

from kropki.server.chores import Chores
from kropki.server.computers import Computers
from kropki.server.hall import Hall, no_view
from kropki.server.refusals import RefusedError
from kropki.server.room import Room
from kropki.server.storage.errors import DatabaseError
from kropki.server.storage.games import GameStore
from kropki.server.storage.pulse import BEAT, Pulse
from kropki.server.tables.presence import pause, roll_call
from kropki.server.tables.table import Event, Table

_AT_ONCE = 4
_ROOMS_AT_A_TIME = 100
log = logging.getLogger(__name__)


class Steward:
    def __init__(
        self, hall: Hall, store: GameStore, pulse: Pulse, computers: Computers, chores: Chores
    ) -> None:
        self._hall, self._store, self._pulse = hall, store, pulse
        self._computers, self._chores = computers, chores
        self._tending: set[str] = set()
        self._damaged: set[str] = set()
        """Left alone, or each round would load and report them again."""
        # A thousand tables that need the database at once must leave room for moves.
        self._hands = asyncio.Semaphore(_AT_ONCE)

    async def run(self) -> None:
        self._chores.start(self._take_over())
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
        if not room or (room.table and room.table.version >= version):
            return
        if room.watchers or room.users:
            self._chores.start(self._read_news(room, version))
        else:
            room.stale = True

    def missed_news(self) -> None:
        for room in self._hall.rooms.values():
            if room.watchers:
                self._chores.start(self._read_news(room, None))

    async def _take_over(self) -> None:
        """A server that stopped could not say that its pages had closed. Any that are open will.

        Reading the listings also brings up to date those that an earlier release has stored.
        """
        for listing in await self._store.listings.live():
            if listing["shown"]:
                with suppress(RefusedError):
                    await self._hall.act(listing["id"], lambda table, now: pause(table), no_view)

    async def _make_round(self) -> None:
        await self._pulse.beat()
        now = self._pulse.now()
        due = await self._store.due(now)
        needy = {game_id for game_id in due if not self._computers.is_thinking_at(game_id)}
        for count, room in enumerate(list(self._hall.rooms.values()), 1):
            if _needs_tending(room, now):
                needy.add(room.id)
            elif not room.users:
                room.left.clear()
            if count % _ROOMS_AT_A_TIME == 0:
                await asyncio.sleep(0)
        for game_id in needy - self._tending - self._damaged:
            self._tending.add(game_id)
            self._chores.start(self._tend(game_id))
        self._hall.forget_idle()

    async def _tend(self, game_id: str) -> None:
        """Any act lets a flag fall, even one that decides nothing."""
        try:
            async with self._hands:
                room = self._hall.rooms.get(game_id)
                left = set(room.left) if room else set()
                await self._hall.act(game_id, self._call_roll, self._wake_computers)
                if room:
                    room.left -= left
        except RefusedError as refusal:
            if refusal.body["code"] == "damaged":
                self._damaged.add(game_id)
        finally:
            self._tending.remove(game_id)

    def _call_roll(self, table: Table, now: float) -> list[Event]:
        room = self._hall.rooms[table.id]
        return roll_call(table, room.here, room.left, now)

    def _wake_computers(self, table: Table, now: float) -> None:
        self._computers.attend(table, may_start=True)

    async def _read_news(self, room: Room, version: int | None) -> None:
        # The notice of our own write may arrive before that write has returned.
        async with room.lock:
            if version is not None and room.table and room.table.version >= version:
                return
            room.stale = True
        if version is not None:
            await self._hall.act(room.id, self._call_roll, no_view)


def _needs_tending(room: Room, now: float) -> bool:
    """Only a guess, as the room may be in use. But a busy room must not escape its roll call."""
    if room.watchers and room.stale and not room.users:
        return True
    if (table := room.table) is None:
        return False
    return bool((room.watchers or room.left) and roll_call(table, room.here, room.left, now))
