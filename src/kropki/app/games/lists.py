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

    async def check_in(self, visitor: str) -> list[Json]:
        """Note that a visitor is at the page, and return the games for their inbox."""
        tables, now = await self._unfinished(visitor), self.host.clock.unix_time()
        offered = (table for table in tables if _is_offered_by(table, visitor))
        # Touching a table keeps it on offer. Doing so only now and then saves writes.
        if ageing := [t["id"] for t in offered if t["updated"] < now - LOBBY_SECONDS / 5]:
            await self.store.touch(ageing, now)
        for table in tables:
            if table["status"] == "live" and visitor in table["away"]:
                with suppress(RefusedError):
                    await self.tables.change(
                        table["id"], lambda table, now: come_back(table, visitor), no_view, visitor
                    )
        return tables

    async def lobby(self) -> Json:
        ranking = await as_shown(self.people, await self.people.ranking(_MAX_RANKED))
        return await self.public_tables() | {"ranking": ranking}

    async def public_tables(self) -> Json:
        public = await self.find(GameQuery(["open"], public_only=True, limit=_MAX_SEARCHED))
        now = self.host.clock.unix_time()
        joinable = [t for t in public if t["joinable"] and is_attended(t, now)]
        live = await self.find(GameQuery(["live"], public_only=True, limit=PAGE))
        return {"open": joinable[:PAGE], "live": live}

    async def player_page(self, player: str, page: int) -> Json:
        profile = await shown_profile(self.people, player) if is_id(player) else None
        if profile is None:
            raise RefusedError(Refusal.NO_PLAYER)
        games = await self.find(_page_of(player, page)._replace(public_only=True))
        return {"player": profile, "games": games}

    async def find(self, query: GameQuery) -> list[Json]:
        return await self._completed(await self.store.listings(query))

    async def _completed(self, rows: list[tuple[str, float, Json]]) -> list[Json]:
        listings = []
        for game_id, updated, listing in rows:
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
        return await self._completed((await self.store.inbox(visitor))[:_MAX_SEARCHED])


def _page_of(visitor: str, page: int) -> GameQuery:
    return GameQuery(["open", "live", "over"], visitor, limit=PAGE, offset=page * PAGE)


def plays_others(table: Json, visitor: str) -> bool:
    holders = {seat["visitor"] for seat in table["seats"]} - {None}
    return table["status"] == "live" and visitor in holders and len(holders) > 1


def kept_for(table: Json) -> list[str]:
    """Those whose answer an open table waits for. An earlier release's listings do not say."""
    return [visitor for visitor in table.get("kept_for", ()) if visitor]


def is_attended(table: Json, now: float) -> bool:
    """Nobody should start a quick game with one who has gone. A challenge with no clock is slow."""
    slow = TimeControl(**table["clock"]).correspondence if table["clock"] else kept_for(table)
    return bool(now - table["updated"] < (_CORRESPONDENCE_LOBBY_SECONDS if slow else LOBBY_SECONDS))


def _waits_for(table: Json, visitor: str) -> bool:
    return plays_others(table, visitor) and table["seats"][table["turn"]]["visitor"] == visitor


def _is_offered_by(table: Json, visitor: str) -> bool:
    awaited = kept_for(table)
    return table["status"] == "open" and bool(table["public"] or awaited) and visitor not in awaited
