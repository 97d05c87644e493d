"""The one way to read or change a table: decide, store, and only then tell anyone."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from datetime import date
from functools import partial
from time import monotonic
from typing import TypeVar

from kropki.app.errors import Refusal, RefusedError
from kropki.app.games.ending import EndListener
from kropki.app.games.room import Room, Watcher, first_update
from kropki.app.games.store import Change, GameStore
from kropki.app.games.table import events as ev
from kropki.app.games.table.loading import DamagedGameError, apply_stored, load_table
from kropki.app.games.table.settings import TableSettings
from kropki.app.games.table.state import Table
from kropki.app.games.table.turns import overdue
from kropki.app.games.table.views import listing
from kropki.app.host import Host
from kropki.app.limits import MAX_CIRCUIT_DOTS, MAX_TABLE_EVENTS
from kropki.app.tasks import KeyedLocks
from kropki.app.tokens import is_id
from kropki.rules.errors import IllegalMoveError

T = TypeVar("T")
Decision = Callable[[Table, float], list[ev.Event]]
View = Callable[[Table, float], T]
"""Like a decision, it gets the game time, and must leave the table as it found it."""

_ATTEMPTS = 8
_LOADS_AT_ONCE = 2
_MAX_QUICK_EVENTS = 8
_MAX_IDLE_SECONDS = 300
_MAX_IDLE_KILOBYTES = 1_000_000
log = logging.getLogger(__name__)


class TableService:
    def __init__(self, host: Host, store: GameStore, end_listeners: list[EndListener]) -> None:
        self._store, self._clock, self._workers = store, host.clock, host.workers
        self.end_listeners = end_listeners
        self._caller_locks = KeyedLocks()
        self._loading = asyncio.Semaphore(_LOADS_AT_ONCE)
        self.rooms: dict[str, Room] = {}
        self.on_change: Callable[[Table, bool], None] = lambda table, may_start: None
        """Told of each change to a table, and whether this server should play its computers."""

    async def create(
        self, game_id: str, settings: TableSettings, earlier: Sequence[ev.Step] = ()
    ) -> None:
        """Open a table, perhaps with the steps of a record already played, unless it exists."""
        now, today = self._clock.now(), date.fromtimestamp(self._clock.unix_time())
        settings = settings.model_copy(update={"at": now, "date": f"{today}"})

        def build() -> Change:
            table = Table(game_id, settings)
            events = [ev.EarlierMove(step=step, at=now) for step in earlier]
            table.apply(events)
            return Change(table, events, self._clock.unix_time(), set())

        async with self._enter(game_id, settings.host) as room:
            change = await self._workers.run_on_table(settings.host, build, slow=True)
            if await self._store.create(change):
                room.table = change.table
                log.info("table %.6s opened: %s", game_id, settings.game["rules"])
                self.on_change(change.table, True)

    async def read(self, game_id: str, caller: str, view: View[T]) -> T:
        """A view of a table as it is stored."""
        async with self._enter(game_id, caller) as room:
            return await self._run(caller, view, _unless_deleted(await self._catch_up(room)))

    async def watch(self, game_id: str, watcher: Watcher) -> Room:
        """Send a watcher the table, and from then on its changes, until the room removes it."""
        async with self._enter(game_id, watcher.visitor) as room:
            table = _unless_deleted(await self._catch_up(room))
            room.add(watcher, table, *await self._run(watcher.visitor, first_update, table))
            self.on_change(table, True)
            return room

    async def change(
        self,
        game_id: str,
        decide: Decision,
        view: View[T],
        by: str | None = None,
        request: str | None = None,
    ) -> T:
        """Store the events of a decision, and return a view of the table after them.

        A `request` that has been carried out already only gets the view.

        The first try trusts the table in memory, as the store checks the version when it writes.
        A decision that writes nothing gets no such check, so it is made again on fresh events.
        """
        # A move is timed by its arrival, or a rival could run its clock by keeping the table busy.
        arrived = self._clock.now()
        decide = _only_once(decide, request) if request else decide
        async with self._enter(game_id, by) as room:
            table = None if room.stale else room.table
            for _ in range(_ATTEMPTS):
                fresh = table is None
                table = table or await self._catch_up(room)
                try:
                    if await self._try(room, _unless_deleted(table), decide, by, arrived, fresh):
                        return view(table, self._clock.now())
                except (RefusedError, IllegalMoveError):
                    if fresh:
                        raise
                table = None
            raise RefusedError(Refusal.BUSY)

    async def load(self, game_id: str) -> Table:
        """A copy of one's own, replayed from the store. Raises DamagedGameError."""
        # After a restart every table is wanted at once, and those already loaded must play on.
        async with self._loading:
            if (stored := await self._store.load(game_id)) is None:
                raise RefusedError(Refusal.NO_GAME)
            replay = partial(load_table, game_id, *stored)
            return await self._workers.run_on_table(None, replay, slow=True)

    def drop_watchers(self, visitor: str) -> None:
        """Those that are still welcome will connect again."""
        for room in self.rooms.values():
            for watcher in room.watchers:
                if watcher.visitor == visitor:
                    watcher.drop()

    def forget_idle(self) -> None:
        idle = [room for room in self.rooms.values() if not (room.users or room.watchers)]
        kilobytes = 0
        for room in sorted(idle, key=lambda room: room.used_at, reverse=True):
            kilobytes += room.table.kilobytes if room.table else 0
            if kilobytes > _MAX_IDLE_KILOBYTES or monotonic() - room.used_at > _MAX_IDLE_SECONDS:
                del self.rooms[room.id]

    async def _run(self, caller: str | None, view: View[T], table: Table) -> T:
        work = partial(view, table, self._clock.now())
        return await self._workers.run_on_table(caller, work, slow=table.slow)

    async def _try(
        self, room: Room, table: Table, decide: Decision, by: str | None, now: float, fresh: bool
    ) -> bool:
        """False if the table may be behind the store, so that the decision has to be made again."""
        due = overdue(table, now)
        if due and not await self._commit(room, table, due):
            return False
        events = await self._workers.run_on_table(by, partial(decide, table, now), slow=table.slow)
        if not events:
            return fresh
        _check_limits(events, table)
        return await self._commit(room, table, events, by)

    async def _commit(
        self, room: Room, table: Table, events: list[ev.Event], by: str | None = None
    ) -> bool:
        for event in events:
            event.at, event.by = round(self._clock.now(), 3), by or event.by
        members, was_over = table.members, table.ending is not None
        # If the write fails, or its answer is lost, only the store knows what is true.
        room.table, room.stale = None, True
        await self._workers.run_on_table(None, partial(table.apply, events), slow=table.slow)
        ended = table.ending is not None and not was_over
        on_end = [partial(listener, table, events[-1]) for listener in self.end_listeners if ended]
        change = Change(table, events, self._clock.unix_time(), members, on_end)
        room.storing, table.listing = table.version, listing(table)
        try:
            if not await self._store.append(change):
                return False
        finally:
            room.storing = 0
        room.table, room.stale = table, False
        room.publish(table, self._clock.now())
        if ended:
            log.info("table %.6s ended: %s", table.id, table.ending)
        self.on_change(table, True)
        return True

    async def _catch_up(self, room: Room) -> Table:
        room.stale = True
        try:
            if (table := room.table) is None:
                table = await self.load(room.id)
            elif (events := await self._store.events_after(room.id, table.version)) is None:
                room.table = None
                raise RefusedError(Refusal.NO_GAME)
            elif events:
                room.table = None
                replay = partial(apply_stored, table, events)
                slow = table.slow or len(events) > _MAX_QUICK_EVENTS
                await self._workers.run_on_table(None, replay, slow=slow)
        except DamagedGameError as error:
            log.error("%s", error)
            raise RefusedError(Refusal.DAMAGED, event=error.number) from error
        changed, room.table, room.stale = room.table is None, table, False
        if changed:
            room.publish(table, self._clock.now())
            self.on_change(table, False)
        return table

    @asynccontextmanager
    async def _enter(self, game_id: str, caller: str | None) -> AsyncIterator[Room]:
        if not is_id(game_id):
            raise RefusedError(Refusal.NO_GAME)
        room = self.rooms.get(game_id) or self.rooms.setdefault(game_id, Room(game_id))
        room.users += 1
        try:
            async with self._caller_locks.of((game_id, caller)), room.lock:
                yield room
        finally:
            room.users -= 1
            room.used_at = monotonic()
            if room.table:
                room.table.listing = None
            if not (room.table or room.users or room.watchers):
                del self.rooms[game_id]


def no_view(table: Table, now: float) -> None:
    """For a change whose caller needs no answer."""


def _only_once(decide: Decision, request: str) -> Decision:
    def decide_unless_done(table: Table, now: float) -> list[ev.Event]:
        events = [] if request in table.requests else decide(table, now)
        if events:
            events[0].request = request
        return events

    return decide_unless_done


def _unless_deleted(table: Table) -> Table:
    if table.deleted:
        raise RefusedError(Refusal.NO_GAME)
    return table


def _check_limits(events: list[ev.Event], table: Table) -> None:
    """Even past the limit of events, a game can be played to its end, or deleted."""
    may_end = isinstance(events[0], ev.Moved | ev.Abandoned | ev.Deleted)
    if table.version >= MAX_TABLE_EVENTS and not may_end:
        raise RefusedError(Refusal.TABLE_WORN_OUT, limit=MAX_TABLE_EVENTS)
    dots = sum(map(ev.circuit_dots, events))
    if dots and table.circuit_dots + dots > MAX_CIRCUIT_DOTS:
        raise RefusedError(Refusal.TOO_MANY_LINES, limit=MAX_CIRCUIT_DOTS)
