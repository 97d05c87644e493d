"""The one way to read or change a table: decide, store, and only then tell anyone."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from time import monotonic
from typing import TypeVar

from kropki.rules.errors import IllegalMoveError
from kropki.server.limits import MAX_TABLE_EVENTS
from kropki.server.refusals import RefusedError
from kropki.server.room import Room
from kropki.server.storage.games import GameStore
from kropki.server.tables.table import Event, Json, Table
from kropki.server.tables.turns import fallen_flag
from kropki.server.tokens import ID_PATTERN

Decision = Callable[[Table, float], list[Event]]
T = TypeVar("T")

_ATTEMPTS = 8
_IDLE_SECONDS, _IDLE_ROOMS = 300, 2000
_EVENTS_AT_A_TIME = 50
log = logging.getLogger(__name__)


class Hall:
    def __init__(self, store: GameStore, now: Callable[[], float]) -> None:
        self._store = store
        self.now = now
        self.rooms: dict[str, Room] = {}
        self.on_change: Callable[[Table, bool], None] = lambda table, ours: None
        """Told of each change to a table, and whether this server made it."""

    async def create(self, game_id: str, terms: Json, earlier: Sequence[Json] = ()) -> None:
        """Open a table, perhaps with the steps of a record already played."""
        table = Table(game_id, terms | {"at": self.now()})
        events = [{"kind": "earlier", "step": step, "at": table.changed_at} for step in earlier]
        await _apply(table, events)
        await self._store.create(table, events)
        log.info("table %.6s opened: %s", game_id, terms["settings"]["rules"])
        self.on_change(table, True)

    @asynccontextmanager
    async def visit(self, game_id: str) -> AsyncIterator[tuple[Room, Table]]:
        """A table as it is stored, which nothing else here touches until the block ends."""
        async with self._enter(game_id) as room:
            yield room, _unless_deleted(await self._catch_up(room))

    async def act(
        self,
        game_id: str,
        decide: Decision,
        view: Callable[[Table, float], T],
        by: str | None = None,
    ) -> T:
        """Store the events of a decision, and return a view of the table after them.

        The table in memory is trusted for a first try, which the database checks as it writes. A
        decision that writes nothing gets no such check, so it is made again on fresh events.
        """
        async with self._enter(game_id) as room:
            table = None if room.stale else room.table
            for _ in range(_ATTEMPTS):
                fresh = table is None
                table = table or await self._catch_up(room)
                try:
                    if await self._try(room, _unless_deleted(table), decide, by, fresh=fresh):
                        return view(table, self.now())
                except (RefusedError, IllegalMoveError):
                    if fresh:
                        raise
                table = None
            raise RefusedError("busy")

    async def _try(
        self, room: Room, table: Table, decide: Decision, by: str | None, *, fresh: bool
    ) -> bool:
        now = self.now()
        if (flag := fallen_flag(table, now)) and not await self._commit(room, table, flag, now):
            return False
        events = decide(table, now)
        if not events:
            return fresh
        if table.version >= MAX_TABLE_EVENTS and events[0]["kind"] not in ("move", "delete"):
            raise RefusedError("table_worn_out", limit=MAX_TABLE_EVENTS)
        signed = [event | {"by": by} for event in events] if by else events
        return await self._commit(room, table, signed, now)

    async def _commit(self, room: Room, table: Table, events: list[Event], now: float) -> bool:
        events = [event | {"at": round(now, 3)} for event in events]
        people, outcome = table.people, table.referee.outcome
        # If the write fails, or its answer is lost, only the database knows what is true.
        room.table, room.stale = None, True
        for event in events:
            table.apply(event)
        if not await self._store.append(table, events, people):
            return False
        room.table, room.stale = table, False
        room.publish(table, self.now())
        if table.referee.outcome and not outcome:
            log.info("table %.6s ended: %s", table.id, table.referee.outcome.ending)
        self.on_change(table, True)
        return True

    async def _catch_up(self, room: Room) -> Table:
        table, loaded = room.table, room.table is None
        if table is None:
            terms = await self._store.terms(room.id)
            if terms is None:
                raise RefusedError("no_game")
            table = Table(room.id, terms)
        room.stale = True
        events = await self._store.events_after(room.id, table.version)
        room.table = None
        await _apply(table, events)
        room.table, room.stale = table, False
        if events or loaded:
            room.publish(table, self.now())
            self.on_change(table, False)
        return table

    @asynccontextmanager
    async def _enter(self, game_id: str) -> AsyncIterator[Room]:
        if not re.fullmatch(ID_PATTERN, game_id):
            raise RefusedError("no_game")
        room = self.rooms.get(game_id) or self.rooms.setdefault(game_id, Room(game_id))
        room.users += 1
        try:
            async with room.lock:
                yield room
        finally:
            room.users -= 1
            room.used_at = monotonic()
            if not (room.table or room.users or room.watchers):
                del self.rooms[game_id]

    def forget_idle(self) -> None:
        idle = [room for room in self.rooms.values() if not (room.users or room.watchers)]
        idle.sort(key=lambda room: room.used_at, reverse=True)
        for place, room in enumerate(idle):
            if place >= _IDLE_ROOMS or monotonic() - room.used_at > _IDLE_SECONDS:
                del self.rooms[room.id]


def no_view(table: Table, now: float) -> None:
    """For an act whose caller needs no answer."""


def _unless_deleted(table: Table) -> Table:
    if table.deleted:
        raise RefusedError("no_game")
    return table


async def _apply(table: Table, events: Sequence[Event]) -> None:
    """Replaying a long game must not hold up the others."""
    for count, event in enumerate(events, 1):
        table.apply(event)
        if count % _EVENTS_AT_A_TIME == 0:
            await asyncio.sleep(0)
