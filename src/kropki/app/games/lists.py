"""The lists of games that people browse. Each game's listing is stored, so lists replay nothing."""

import logging
from contextlib import suppress
from dataclasses import dataclass

from kropki.app.errors import Refusal, RefusedError
from kropki.app.fields import Json
from kropki.app.games.store import GameQuery, GameStore
from kropki.app.games.table.clocks import DAY, TimeControl
from kropki.app.games.table.loading import DamagedGameError
from kropki.app.games.table.presence import come_back
from kropki.app.games.table.views import LISTED_FIELDS, stored_listing
from kropki.app.games.table_service import TableService, no_view
from kropki.app.host import Host
from kropki.app.people.names import as_shown, shown_profile
from kropki.app.people.store import PeopleStore
from kropki.app.tokens import is_id

PAGE = 50
LOBBY_SECONDS = 5 * 60
"""For how long the lobby lists a table after its host was last at the page."""
_CORRESPONDENCE_LOBBY_SECONDS = 7 * DAY
_MAX_SEARCHED = 500
_MAX_RANKED = 100
log = logging.getLogger(__name__)


@dataclass
class GameLists:
    host: Host
    store: GameStore
    people: PeopleStore
    tables: TableService

    async def latest_first(self, visitor: str, page: int) -> list[Json]:
        return await self.find(_page_of(visitor, page))

    async def waiting_first(self, visitor: str, page: int) -> list[Json]:
        """The games that wait for the visitor's move come on top of the first page."""
        first = [table for table in await self._unfinished(visitor) if _waits_for(table, visitor)]
        rest = await self.find(_page_of(visitor, page)._replace(excluding=[t["id"] for t in first]))
        return rest if page else first + rest

    async def check_in(self, visitor: str) -> list[str]:
        """Note that a visitor is at the page, and return the games that wait for their move."""
        tables, now = await self._unfinished(visitor), self.host.clock.unix_time()
        in_lobby = (table for table in tables if table["public"] and table["status"] == "open")
        # Touching a table keeps it in the lobby. Doing so only now and then saves writes.
        if ageing := [t["id"] for t in in_lobby if t["updated"] < now - LOBBY_SECONDS / 5]:
            await self.store.touch(ageing, now)
        for table in tables:
            if table["status"] == "live" and visitor in table["away"]:
                with suppress(RefusedError):
                    await self.tables.change(
                        table["id"], lambda table, now: come_back(table, visitor), no_view, visitor
                    )
        return [table["id"] for table in tables if _waits_for(table, visitor)]

    async def lobby(self) -> Json:
        public = await self.find(GameQuery(["open"], public_only=True, limit=_MAX_SEARCHED))
        now = self.host.clock.unix_time()
        joinable = [t for t in public if t["joinable"] and _is_attended(t, now)]
        live = await self.find(GameQuery(["live"], public_only=True, limit=PAGE))
        ranking = await as_shown(self.people, await self.people.ranking(_MAX_RANKED))
        return {"open": joinable[:PAGE], "live": live, "ranking": ranking}

    async def player_page(self, player: str, page: int) -> Json:
        profile = await shown_profile(self.people, player) if is_id(player) else None
        if profile is None:
            raise RefusedError(Refusal.NO_PLAYER)
        games = await self.find(_page_of(player, page)._replace(public_only=True))
        return {"player": profile, "games": games}

    async def find(self, query: GameQuery) -> list[Json]:
        listings = []
        for game_id, updated, listing in await self.store.listings(query):
            try:
                # An earlier release stored fewer fields, and damage may have left none.
                if not listing.keys() >= LISTED_FIELDS:
                    table = await self.tables.load(game_id)
                    await self.store.replace_summary(table)
                    listing = stored_listing(table)
                listings.append(listing | {"updated": updated})
            except DamagedGameError as error:
                log.error("%s", error)
        return listings

    async def _unfinished(self, visitor: str) -> list[Json]:
        return await self.find(GameQuery(["open", "live"], visitor, limit=_MAX_SEARCHED))


def _page_of(visitor: str, page: int) -> GameQuery:
    return GameQuery(["open", "live", "over"], visitor, limit=PAGE, offset=page * PAGE)


def _waits_for(table: Json, visitor: str) -> bool:
    holders = [seat["visitor"] for seat in table["seats"]]
    with_others = any(holder not in (None, visitor) for holder in holders)
    return table["status"] == "live" and with_others and holders[table["turn"]] == visitor


def _is_attended(table: Json, now: float) -> bool:
    slow = table["clock"] and TimeControl(**table["clock"]).correspondence
    return bool(now - table["updated"] < (_CORRESPONDENCE_LOBBY_SECONDS if slow else LOBBY_SECONDS))
