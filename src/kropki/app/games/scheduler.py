"""What happens to tables with no request: flags fall, players go missing, other servers write."""

import asyncio
from contextlib import suppress

from kropki.app.errors import RefusedError
from kropki.app.games.computers import Computers
from kropki.app.games.lists import GameLists
from kropki.app.games.room import Room
from kropki.app.games.store import GameStore
from kropki.app.games.table.events import Event
from kropki.app.games.table.presence import pause, presence_changes
from kropki.app.games.table.state import Table
from kropki.app.games.table_service import TableService, no_view
from kropki.app.tasks import BackgroundTasks

_UPDATES_AT_ONCE = 4
_ROOMS_BETWEEN_YIELDS = 100


class Scheduler:
    """The host runs `recover` once as it starts, and then `tick` about once a second."""

    def __init__(
        self,
        tables: TableService,
        store: GameStore,
        lists: GameLists,
        computers: Computers,
        tasks: BackgroundTasks,
    ) -> None:
        self._tables, self._store, self._lists = tables, store, lists
        self._computers, self._tasks = computers, tasks
        self._updating: set[str] = set()
        self._damaged: set[str] = set()
        """These are left alone, or each tick would load and report them again."""
        # A thousand tables that need the store at once must not hold up people's moves.
        self._slots = asyncio.Semaphore(_UPDATES_AT_ONCE)

    async def recover(self) -> None:
        """Pause the clocks of lone players, whose pages closed unnoticed while the host was down.

        A page that is still open reconnects, which resumes its clock. Reading the listings also
        updates those that an earlier release has stored.
        """
        for listing in await self._lists.live():
            if listing["shown"]:
                with suppress(RefusedError):
                    await self._tables.change(listing["id"], lambda t, now: pause(t), no_view)

    async def tick(self) -> None:
        now = self._tables.clock.now()
        due = await self._store.due(now)
        wanted = {game_id for game_id in due if not self._computers.is_thinking_at(game_id)}
        for count, room in enumerate(list(self._tables.rooms.values()), 1):
            if _needs_update(room, now):
                wanted.add(room.id)
            elif not room.users:
                room.left.clear()
            if count % _ROOMS_BETWEEN_YIELDS == 0:
                await asyncio.sleep(0)
        for game_id in wanted - self._updating - self._damaged:
            self._updating.add(game_id)
            self._tasks.start(self._update(game_id))
        self._tables.forget_idle()

    def on_stored(self, game_id: str, version: int) -> None:
        """Some server has stored this version of a table."""
        room = self._tables.rooms.get(game_id)
        if not room or (room.table and room.table.version >= version):
            return
        if room.watchers or room.users:
            self._tasks.start(self._refresh(room, version))
        else:
            room.stale = True

    def on_notices_missed(self) -> None:
        """Calls of `on_stored` may have been lost."""
        for room in self._tables.rooms.values():
            if room.watchers:
                self._tasks.start(self._refresh(room, None))

    async def _update(self, game_id: str) -> None:
        """The table service checks the clocks before any decision, so flags fall here too."""
        try:
            async with self._slots:
                room = self._tables.rooms.get(game_id)
                left = set(room.left) if room else set()
                await self._tables.change(game_id, self._check_presence, self._wake_computers)
                if room:
                    room.left -= left
        except RefusedError as refusal:
            if refusal.code == "damaged":
                self._damaged.add(game_id)
        finally:
            self._updating.remove(game_id)

    def _check_presence(self, table: Table, now: float) -> list[Event]:
        room = self._tables.rooms[table.id]
        return presence_changes(table, room.here, room.left, now)

    def _wake_computers(self, table: Table, now: float) -> None:
        self._computers.follow(table, may_start=True)

    async def _refresh(self, room: Room, version: int | None) -> None:
        # The notice of our own write may arrive before that write has returned.
        async with room.lock:
            if version is not None and room.table and room.table.version >= version:
                return
            room.stale = True
        if version is not None:
            await self._tables.change(room.id, self._check_presence, no_view)


def _needs_update(room: Room, now: float) -> bool:
    """A guess made without the room's lock, since a busy room may never be free."""
    if room.watchers and room.stale and not room.users:
        return True
    if (table := room.table) is None:
        return False
    return bool((room.watchers or room.left) and presence_changes(table, room.here, room.left, now))
