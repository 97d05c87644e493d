"""What happens to tables with no request: flags fall, players go missing, other servers write."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from kropki.app.errors import Refusal, RefusedError
from kropki.app.games.computers import Computers
from kropki.app.games.lists import GameLists
from kropki.app.games.room import Room
from kropki.app.games.store import GameQuery, GameStore
from kropki.app.games.table.events import Event
from kropki.app.games.table.presence import hold_clocks, pause, presence_changes
from kropki.app.games.table.state import Table
from kropki.app.games.table_service import TableService, no_view
from kropki.app.host import Host

_UPDATES_AT_ONCE = 4
"""A thousand tables that need the store at once must not hold up people's moves."""
_ROOMS_BETWEEN_YIELDS = 100


@dataclass
class Scheduler:
    """The host runs `recover` once as it starts, and then `tick` about once a second."""

    host: Host
    store: GameStore
    tables: TableService
    lists: GameLists
    computers: Computers
    _updating: set[str] = field(default_factory=set)
    _damaged: set[str] = field(default_factory=set)
    """These are left alone, or each tick would load and report them again."""
    _slots: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(_UPDATES_AT_ONCE))

    async def recover(self) -> None:
        """Pause the clocks of lone players, whose pages closed unnoticed while the host was down.

        A page that is still open reconnects, which resumes its clock. Reading the listings also
        updates those that an earlier release has stored.
        """
        for listing in await self.lists.find(GameQuery(["live"])):
            if listing["shown"]:
                await self.pause(listing["id"])

    async def pause(self, game_id: str) -> None:
        """Stop a lone player's clock, if it runs."""
        with suppress(RefusedError):
            await self.tables.change(game_id, lambda table, now: pause(table), no_view)

    async def hold_clocks(self, held: bool) -> None:
        """Stop or restart the clocks of games between people, as others are shut out or let in."""
        for listing in await self.lists.find(GameQuery(["live"])):
            people = {seat["visitor"] for seat in listing["seats"]} - {None}
            if listing["clock"] and len(people) > 1 and listing.get("paused", False) != held:
                with suppress(RefusedError):
                    await self.tables.change(listing["id"], partial(hold_clocks, held), no_view)

    async def tick(self) -> None:
        now = self.host.clock.now()
        due = await self.store.due(now)
        wanted = {game_id for game_id in due if not self.computers.is_thinking_at(game_id)}
        for count, room in enumerate(list(self.tables.rooms.values()), 1):
            if _needs_update(room, now):
                wanted.add(room.id)
            elif not room.users:
                room.left.clear()
            if count % _ROOMS_BETWEEN_YIELDS == 0:
                await asyncio.sleep(0)
        for game_id in wanted - self._updating - self._damaged:
            self._updating.add(game_id)
            self.host.tasks.start(self._update(game_id))
        self.tables.forget_idle()

    def on_stored(self, game_id: str, version: int) -> None:
        """Some server has stored this version of a table."""
        room = self.tables.rooms.get(game_id)
        # The notice of our own write may arrive before that write has returned. If another server
        # has taken that version, the write fails, and the table catches up anyway.
        if not room or version <= (room.table.version if room.table else room.storing):
            return
        if room.watchers or room.users:
            self.host.tasks.start(self._refresh(room, version))
        else:
            room.stale = True

    def on_notices_missed(self) -> None:
        """Calls of `on_stored` may have been lost."""
        for room in self.tables.rooms.values():
            if room.watchers:
                self.host.tasks.start(self._refresh(room, None))

    async def _update(self, game_id: str) -> None:
        """The table service checks the clocks before any decision, so flags fall here too."""
        try:
            async with self._slots:
                room = self.tables.rooms.get(game_id)
                left = set(room.left) if room else set()
                await self.tables.change(game_id, self._check_presence, self._wake_computers)
                if room:
                    room.left -= left
        except RefusedError as refusal:
            if refusal.code == Refusal.DAMAGED:
                self._damaged.add(game_id)
        finally:
            self._updating.remove(game_id)

    def _check_presence(self, table: Table, now: float) -> list[Event]:
        room = self.tables.rooms[table.id]
        return presence_changes(table, room.here, room.left, now)

    def _wake_computers(self, table: Table, now: float) -> None:
        self.computers.follow(table, may_start=True)

    async def _refresh(self, room: Room, version: int | None) -> None:
        async with room.lock:
            if version is not None and room.table and room.table.version >= version:
                return
            room.stale = True
        if version is not None:
            await self.tables.change(room.id, self._check_presence, no_view)


def _needs_update(room: Room, now: float) -> bool:
    """A guess made without the room's lock, since a busy room may never be free."""
    if room.watchers and room.stale and not room.users:
        return True
    if room.settled or (table := room.table) is None:
        return False
    may_change = room.watchers or room.left or table.presence.paused_at is not None
    if not may_change:
        return False
    changes = presence_changes(table, here := room.here, room.left, now)
    # Time alone changes presence only for a player who is not here.
    room.settled = not (changes or room.users) and table.people <= here
    return bool(changes)
