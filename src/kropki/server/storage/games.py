"""Games in the database: a log of events for each."""

import asyncio
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, bindparam, delete, func, insert, select, update

from kropki.server.storage.batches import Batches
from kropki.server.storage.database import Database
from kropki.server.storage.errors import ConflictError
from kropki.server.storage.listener import CHANNEL
from kropki.server.storage.listings import Listings
from kropki.server.storage.ratings import rate
from kropki.server.storage.schema import events, games, members
from kropki.server.storage.values import as_text, parsed
from kropki.server.tables.loading import DamagedGameError, load_table
from kropki.server.tables.table import Event, Json, Table
from kropki.server.tables.views import stored_listing

_ADVANCE = update(games).where(games.c.id == bindparam("game"), games.c.version == bindparam("was"))
_NEW_EVENT = insert(events)
_ADVANCE_AND_NOTIFY = _ADVANCE.returning(func.pg_notify(CHANNEL, bindparam("notice")))
_EVENTS_AFTER = (
    select(events.c.number, as_text(events.c.event))
    .where(events.c.game == bindparam("game"), events.c.number > bindparam("after"))
    .order_by(events.c.number)
)


class _Change(NamedTuple):
    table: Table
    log: Sequence[Event]
    """The events that it has just had."""
    people_before: set[str]


class GameStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._changes = Batches(self._write)
        self.listings = Listings(database, self._relist)

    async def create(self, table: Table, log: Sequence[Event]) -> bool:
        """Store a new table with the events that it has had, unless its id is taken."""

        def store(connection: Connection) -> None:
            connection.execute(insert(games), game_row(table))
            _insert_events(connection, event_rows(table, log))
            _update_members(connection, table, set())

        try:
            await self._database.write(store)
        except ConflictError:
            return False
        return True

    async def append(self, table: Table, log: Sequence[Event], people_before: set[str]) -> bool:
        """Store the events just applied to a table, unless another server has got in first."""
        return await self._changes.add(_Change(table, log, people_before))

    async def stored(self, game_id: str) -> tuple[Json, list[Event]] | None:
        """A game's terms and events."""
        query = select(as_text(games.c.terms), games.c.version).where(games.c.id == game_id)
        if not (found := await self._database.rows(query)):
            return None
        (terms, version), log = found[0], await self.events_after(game_id, 0)
        if len(log) < version:
            raise DamagedGameError(game_id, len(log) + 1)
        return parsed(terms), log

    async def events_after(self, game_id: str, version: int) -> list[Event]:
        rows = await self._database.rows(_EVENTS_AFTER, game=game_id, after=version)
        for wanted, (number, _) in enumerate(rows, version + 1):
            if number != wanted:
                raise DamagedGameError(game_id, wanted)
        return [parsed(event) for _, event in rows]

    async def due(self, now: float) -> list[str]:
        return await self._column(select(games.c.id).where(games.c.due <= now))

    async def unfinished(self, visitor: str, *, rated_and_live: bool = False) -> int:
        query = select(func.count()).select_from(members.join(games))
        query = query.where(members.c.visitor == visitor, games.c.status.in_(("open", "live")))
        if rated_and_live:
            query = query.where(games.c.rated, games.c.status == "live")
        return int((await self._column(query))[0])

    async def _relist(self, game_id: str) -> Json:
        """Work out again all that follows from a game's events, and return its listing."""
        stored = await self.stored(game_id)
        assert stored
        table = await asyncio.to_thread(load_table, game_id, *stored)
        row = {"game": game_id, "was": table.version} | _derived(table)
        del row["updated"]
        await self._database.write(lambda connection: connection.execute(_ADVANCE, row).rowcount)
        return stored_listing(table)

    async def _write(self, changes: list[_Change]) -> list[bool]:
        def store(connection: Connection) -> list[bool]:
            # Locking games in one order keeps two servers' batches from deadlocking.
            ordered = sorted(changes, key=lambda change: change.table.id)
            won = {c.table.id: c for c in ordered if self._advance(connection, c)}
            for table, log, people_before in won.values():
                _update_members(connection, table, people_before | {table.host})
                if table.rated and table.status == "over" and log[-1]["kind"] == "move":
                    # The last move keeps the change, so that the result can show it for good.
                    table.ratings = log[-1]["ratings"] = rate(connection, table)
            _insert_events(
                connection, [row for c in won.values() for row in event_rows(c.table, c.log)]
            )
            return [won.get(change.table.id) is change for change in changes]

        return await self._database.write(store)

    def _advance(self, connection: Connection, change: _Change) -> bool:
        table = change.table
        row = {"game": table.id, "was": table.version - len(change.log)} | _derived(table)
        if not self._database.shared:
            return bool(connection.execute(_ADVANCE, row).rowcount)
        notice = {"notice": f"{table.id} {table.version}"}
        return bool(connection.execute(_ADVANCE_AND_NOTIFY, row | notice).all())

    async def _column(self, query: Select[Any], **values: Any) -> list[Any]:
        return [row[0] for row in await self._database.rows(query, **values)]


def game_row(table: Table) -> Json:
    fixed = {"id": table.id, "terms": table.terms, "public": table.public, "rated": table.rated}
    return fixed | _derived(table)


def _derived(table: Table) -> Json:
    return {
        "version": table.version,
        "status": table.status,
        "due": table.due,
        "updated": time.time(),
        "listing": stored_listing(table),
    }


def event_rows(table: Table, log: Sequence[Event]) -> list[Json]:
    numbered = enumerate(log, table.version - len(log) + 1)
    return [{"game": table.id, "number": number, "event": event} for number, event in numbered]


def _insert_events(connection: Connection, rows: list[Json]) -> None:
    if rows:
        connection.execute(_NEW_EVENT, rows)


def _update_members(connection: Connection, table: Table, before: set[str]) -> None:
    after = table.people | {table.host}
    if came := after - before:
        connection.execute(insert(members), [{"visitor": v, "game": table.id} for v in came])
    if went := before - after:
        gone = delete(members).where(members.c.game == table.id, members.c.visitor.in_(went))
        connection.execute(gone)
