"""Games in the database: a log of events for each, and the lists that people browse."""

import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Select, bindparam, delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from kropki.server.storage.database import Database
from kropki.server.storage.listener import CHANNEL
from kropki.server.storage.ratings import rate
from kropki.server.storage.schema import events, games, members
from kropki.server.tables.table import Event, Json, Table
from kropki.server.tables.views import listing

PAGE = 50

_ADVANCE = update(games).where(games.c.id == bindparam("game"), games.c.version == bindparam("was"))
_EVENTS_AFTER = (
    select(events.c.event)
    .where(events.c.game == bindparam("game"), events.c.number > bindparam("after"))
    .order_by(events.c.number)
)


class GameStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(self, table: Table, log: Sequence[Event]) -> None:
        """Store a new table with the events that it has had. If its id is taken, do nothing."""
        fixed = {"id": table.id, "terms": table.terms, "public": table.public, "rated": table.rated}
        async with self._database.writing() as connection:
            try:
                await connection.execute(insert(games), fixed | _derived(table))
            except IntegrityError:
                await connection.rollback()
                return
            await _insert_events(connection, table, log)
            await _update_members(connection, table, set())

    async def append(self, table: Table, log: Sequence[Event], people_before: set[str]) -> bool:
        """Store the events just applied to a table, unless another server has got in first."""
        was = table.version - len(log)
        async with self._database.writing() as connection:
            row = {"game": table.id, "was": was} | _derived(table)
            if not (await connection.execute(_ADVANCE, row)).rowcount:
                return False
            await _insert_events(connection, table, log)
            await _update_members(connection, table, people_before | {table.host})
            if table.rated and table.status == "over" and log[-1]["kind"] == "move":
                await rate(connection, table)
            if self._database.shared:
                notice = func.pg_notify(CHANNEL, f"{table.id} {table.version}")
                await connection.execute(select(notice))
        return True

    async def terms(self, game_id: str) -> Json | None:
        found = await self._column(select(games.c.terms).where(games.c.id == game_id))
        return found[0] if found else None

    async def events_after(self, game_id: str, version: int) -> list[Event]:
        return await self._column(_EVENTS_AFTER, {"game": game_id, "after": version})

    async def due(self, now: float) -> list[str]:
        return await self._column(select(games.c.id).where(games.c.due <= now))

    async def unfinished(self, visitor: str, *, rated_and_live: bool = False) -> int:
        query = select(func.count()).select_from(members.join(games))
        query = query.where(members.c.visitor == visitor, games.c.status.in_(("open", "live")))
        if rated_and_live:
            query = query.where(games.c.rated, games.c.status == "live")
        return int((await self._column(query))[0])

    async def of_visitor(self, visitor: str, page: int, *, public_only: bool = False) -> list[Json]:
        query = select(games.c.listing, games.c.updated).join(members)
        query = query.where(members.c.visitor == visitor, games.c.status != "deleted")
        return await self._listings(query.where(games.c.public) if public_only else query, page)

    async def lobby(self, status: str) -> list[Json]:
        query = select(games.c.listing, games.c.updated)
        return await self._listings(query.where(games.c.public, games.c.status == status), 0)

    async def _listings(self, query: Select[Any, Any], page: int) -> list[Json]:
        query = query.order_by(games.c.updated.desc()).limit(PAGE).offset(page * PAGE)
        async with self._database.reading() as connection:
            return [game | {"updated": when} for game, when in await connection.execute(query)]

    async def _column(self, query: Select[Any], values: Json | None = None) -> list[Any]:
        async with self._database.reading() as connection:
            return list(await connection.scalars(query, values))


def _derived(table: Table) -> Json:
    return {
        "version": table.version,
        "status": table.status,
        "due": table.due,
        "updated": time.time(),
        "listing": listing(table),
    }


async def _insert_events(connection: AsyncConnection, table: Table, log: Sequence[Event]) -> None:
    numbered = enumerate(log, table.version - len(log) + 1)
    if rows := [{"game": table.id, "number": n, "event": event} for n, event in numbered]:
        await connection.execute(insert(events), rows)


async def _update_members(connection: AsyncConnection, table: Table, before: set[str]) -> None:
    after = table.people | {table.host}
    if came := after - before:
        await connection.execute(insert(members), [{"visitor": v, "game": table.id} for v in came])
    if went := before - after:
        gone = delete(members).where(members.c.game == table.id, members.c.visitor.in_(went))
        await connection.execute(gone)
