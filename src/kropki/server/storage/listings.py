"""The lists of games that people browse. Each game's entry is stored, so lists replay nothing."""

import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any

from sqlalchemy import Select, select, update

from kropki.server.storage.database import Database
from kropki.server.storage.schema import games, members
from kropki.server.storage.values import as_text, parsed
from kropki.server.tables.clocks import DAY, TimeControl
from kropki.server.tables.loading import DamagedGameError
from kropki.server.tables.table import Json
from kropki.server.tables.views import LISTED_FIELDS

PAGE = 50
HOST_PATIENCE = 5 * 60
"""Seconds for which the lobby lists a table after its host was last at the page."""
_CORRESPONDENCE_PATIENCE = 7 * DAY
_MAX_SEARCHED = 500

_LISTINGS = select(games.c.id, games.c.updated, as_text(games.c.listing)).order_by(
    games.c.updated.desc()
)
log = logging.getLogger(__name__)


class Listings:
    def __init__(self, database: Database, rebuild: Callable[[str], Awaitable[Json]]) -> None:
        self._database, self._rebuild = database, rebuild

    async def of_visitor(
        self, visitor: str, page: int, *, public_only: bool = False, but: list[str] | None = None
    ) -> list[Json]:
        query = _games_of(visitor).where(games.c.status != "deleted", games.c.id.not_in(but or ()))
        query = query.where(games.c.public) if public_only else query
        return await self._read(query.limit(PAGE).offset(page * PAGE))

    async def unfinished(self, visitor: str) -> list[Json]:
        query = _games_of(visitor).where(games.c.status.in_(("open", "live")))
        return await self._read(query.limit(_MAX_SEARCHED))

    async def live(self) -> list[Json]:
        return await self._read(_LISTINGS.where(games.c.status == "live"))

    async def live_in_public(self) -> list[Json]:
        query = _LISTINGS.where(games.c.public, games.c.status == "live")
        return await self._read(query.limit(PAGE))

    async def joinable(self) -> list[Json]:
        """Public tables with a seat for anyone, and a host who would come to play."""
        query = _LISTINGS.where(games.c.public, games.c.status == "open")
        tables = await self._read(query.limit(_MAX_SEARCHED))
        return [table for table in tables if table["joinable"] and _is_attended(table)][:PAGE]

    async def keep_in_lobby(self, tables: list[Json]) -> None:
        """Someone who waits at these tables is still at the page."""
        stale = time.time() - HOST_PATIENCE / 5
        waiting = (t for t in tables if t["public"] and t["status"] == "open")
        if ids := [table["id"] for table in waiting if table["updated"] < stale]:
            change = update(games).where(games.c.id.in_(ids)).values(updated=time.time())
            await self._database.write(lambda connection: connection.execute(change).rowcount)

    async def _read(self, query: Select[Any, Any, Any]) -> list[Json]:
        listings = []
        for game_id, updated, text in await self._database.rows(query):
            try:
                listing = parsed(text)
                # An earlier release stored fewer fields, and damage may have left none.
                if not listing.keys() >= LISTED_FIELDS:
                    listing = await self._rebuild(game_id)
                listings.append(listing | {"updated": updated})
            except DamagedGameError as error:
                log.error("%s", error)
        return listings


def _games_of(visitor: str) -> Select[Any, Any, Any]:
    return _LISTINGS.join(members).where(members.c.visitor == visitor)


def _is_attended(table: Json) -> bool:
    slow = table["clock"] and TimeControl(**table["clock"]).correspondence
    patience = _CORRESPONDENCE_PATIENCE if slow else HOST_PATIENCE
    return bool(time.time() - table["updated"] < patience)
