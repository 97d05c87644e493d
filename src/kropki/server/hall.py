"""The one way to read or change a table: decide, store, and only then tell anyone."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from datetime import date
from functools import partial
from time import monotonic
from typing import TypeVar

from kropki.rules.errors import IllegalMoveError
from kropki.server.limits import MAX_CIRCUIT_DOTS, MAX_TABLE_EVENTS
from kropki.server.pacing import Pacer, Queues
from kropki.server.refusals import RefusedError
from kropki.server.room import Room, Watcher, first_update
from kropki.server.storage.games import GameStore
from kropki.server.tables.loading import DamagedGameError, apply_stored, load_table
from kropki.server.tables.table import Event, Json, Table, circuit_dots
from kropki.server.tables.turns import overdue
from kropki.server.tokens import ID_PATTERN

T = TypeVar("T")
Decision = Callable[[Table, float], list[Event]]
View = Callable[[Table, float], T]

_ATTEMPTS = 8
_LOADS_AT_ONCE = 2
_FEW_EVENTS = 8
_IDLE_SECONDS = 300
_IDLE_WEIGHT = 1_000_000
"""What idle tables may hold between them, in `Table.weight`."""
log = logging.getLogger(__name__)


class Hall:
    """A `caller` is a visitor or an address, and None for the server's own errands."""

    def __init__(self, store: GameStore, pacer: Pacer, now: Callable[[], float]) -> None:
        self._store, self._pacer = store, pacer
        self._queues = Queues()
        self._loading = asyncio.Semaphore(_LOADS_AT_ONCE)
        self.now = now
        self.rooms: dict[str, Room] = {}
        self.on_change: Callable[[Table, bool], None] = lambda table, ours: None
        """Told of each change to a table, and whether this server should play its computers."""

    async def create(self, game_id: str, terms: Json, earlier: Sequence[Json] = ()) -> None:
        """Open a table, perhaps with the steps of a record already played, unless it exists."""
        host, now = terms["host"], self.now()
        events = [{"kind": "earlier", "step": step, "at": now} for step in earlier]
        build = partial(Table, game_id, terms | {"at": now, "date": f"{date.today()}"}, events)
        async with self._enter(game_id, host) as room:
            table = await self._pacer.run(host, build, aside=True)
            if await self._store.create(table, events):
                room.table = table
                log.info("table %.6s opened: %s", game_id, terms["settings"]["rules"])
                self.on_change(table, True)

    async def look(self, game_id: str, caller: str, view: View[T]) -> T:
        """A view of a table as it is stored. The view must leave the table as it found it."""
        async with self._enter(game_id, caller) as room:
            return await self._run(caller, view, _unless_deleted(await self._catch_up(room)))

    async def watch(self, game_id: str, watcher: Watcher) -> Room:
        """Send a watcher the table, and from then on its changes, until the room dismisses it."""
        async with self._enter(game_id, watcher.visitor) as room:
            table = _unless_deleted(await self._catch_up(room))
            room.admit(watcher, table, *await self._run(watcher.visitor, first_update, table))
            self.on_change(table, True)
            return room

    async def act(
        self,
        game_id: str,
        decide: Decision,
        view: View[T],
        by: str | None = None,
        request: str | None = None,
    ) -> T:
        """Store the events of a decision, and return a view of the table after them.

        A `request` that has been carried out already only gets the view.

        The table in memory is trusted for a first try, which the database checks as it writes. A
        decision that writes nothing gets no such check, so it is made again on fresh events.
        """
        # A move is timed by its arrival, or a rival could run its clock by keeping the table busy.
        arrived = self.now()
        decide = _only_once(decide, request) if request else decide
        async with self._enter(game_id, by) as room:
            table = None if room.stale else room.table
            for _ in range(_ATTEMPTS):
                fresh = table is None
                table = table or await self._catch_up(room)
                try:
                    if await self._try(room, _unless_deleted(table), decide, by, arrived, fresh):
                        return view(table, self.now())
                except (RefusedError, IllegalMoveError):
                    if fresh:
                        raise
                table = None
            raise RefusedError("busy")

    def forget_idle(self) -> None:
        idle = [room for room in self.rooms.values() if not (room.users or room.watchers)]
        weight = 0
        for room in sorted(idle, key=lambda room: room.used_at, reverse=True):
            weight += room.table.weight if room.table else 0
            if weight > _IDLE_WEIGHT or monotonic() - room.used_at > _IDLE_SECONDS:
                del self.rooms[room.id]

    async def _run(self, caller: str | None, view: View[T], table: Table) -> T:
        return await self._pacer.run(caller, partial(view, table, self.now()), aside=table.heavy)

    async def _try(
        self, room: Room, table: Table, decide: Decision, by: str | None, now: float, fresh: bool
    ) -> bool:
        due = overdue(table, now)
        if due and not await self._commit(room, table, due):
            return False
        events = await self._pacer.run(by, partial(decide, table, now), aside=table.heavy)
        if not events:
            return fresh
        _check_room_for(events, table)
        return await self._commit(room, table, [e | {"by": by} for e in events] if by else events)

    async def _commit(self, room: Room, table: Table, events: list[Event]) -> bool:
        events = [event | {"at": round(self.now(), 3)} for event in events]
        people, ending = table.people, table.ending
        # If the write fails, or its answer is lost, only the database knows what is true.
        room.table, room.stale = None, True
        await self._apply(table, events, Table.apply)
        if not await self._store.append(table, events, people):
            return False
        room.table, room.stale = table, False
        room.publish(table, self.now())
        if table.ending and not ending:
            log.info("table %.6s ended: %s", table.id, table.ending)
        self.on_change(table, True)
        return True

    async def _catch_up(self, room: Room) -> Table:
        room.stale = True
        try:
            if (table := room.table) is None:
                table = await self._load(room.id)
            elif events := await self._store.events_after(room.id, table.version):
                room.table = None
                await self._apply(table, events, apply_stored)
        except DamagedGameError as error:
            log.error("%s", error)
            raise RefusedError("damaged", event=error.number) from error
        changed, room.table, room.stale = room.table is None, table, False
        if changed:
            room.publish(table, self.now())
            self.on_change(table, False)
        return table

    async def _load(self, game_id: str) -> Table:
        # After a restart every table is wanted at once, and those already loaded must play on.
        async with self._loading:
            if (stored := await self._store.stored(game_id)) is None:
                raise RefusedError("no_game")
            return await self._pacer.run(None, partial(load_table, game_id, *stored), aside=True)

    async def _apply(
        self, table: Table, events: list[Event], apply: Callable[[Table, list[Event]], None]
    ) -> None:
        aside = table.heavy or len(events) > _FEW_EVENTS
        await self._pacer.run(None, partial(apply, table, events), aside=aside)

    @asynccontextmanager
    async def _enter(self, game_id: str, caller: str | None) -> AsyncIterator[Room]:
        if not re.fullmatch(ID_PATTERN, game_id):
            raise RefusedError("no_game")
        room = self.rooms.get(game_id) or self.rooms.setdefault(game_id, Room(game_id))
        room.users += 1
        try:
            async with self._queues.of((game_id, caller)), room.lock:
                yield room
        finally:
            room.users -= 1
            room.used_at = monotonic()
            if not (room.table or room.users or room.watchers):
                del self.rooms[game_id]


def no_view(table: Table, now: float) -> None:
    """For an act whose caller needs no answer."""


def _only_once(decide: Decision, request: str) -> Decision:
    def decide_unless_done(table: Table, now: float) -> list[Event]:
        events = [] if request in table.requests else decide(table, now)
        return [events[0] | {"request": request}, *events[1:]] if events else []

    return decide_unless_done


def _unless_deleted(table: Table) -> Table:
    if table.deleted:
        raise RefusedError("no_game")
    return table


def _check_room_for(events: list[Event], table: Table) -> None:
    """A game can always be played to its end, or deleted."""
    endings = ("move", "abandon", "delete")
    if table.version >= MAX_TABLE_EVENTS and events[0]["kind"] not in endings:
        raise RefusedError("table_worn_out", limit=MAX_TABLE_EVENTS)
    dots = sum(map(circuit_dots, events))
    if dots and table.circuit_dots + dots > MAX_CIRCUIT_DOTS:
        raise RefusedError("too_many_lines", limit=MAX_CIRCUIT_DOTS)
