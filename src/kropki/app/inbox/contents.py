"""An inbox follows from the listings of a visitor's unfinished games. Nothing else is stored."""

from kropki.app.fields import Json
from kropki.app.games.lists import GameLists, is_attended, kept_for, plays_others
from kropki.app.games.table.views import public_listing


async def inbox(lists: GameLists, visitor: str) -> Json:
    """Asking for it shows that the visitor is there."""
    tables, now = await lists.check_in(visitor), lists.host.clock.unix_time()
    challenges = [t for t in tables if visitor in kept_for(t) and is_attended(t, now)]
    games = [table for table in tables if plays_others(table, visitor)]
    return {
        "visitor": visitor,
        "challenges": list(map(public_listing, challenges)),
        "games": list(map(public_listing, games)),
    }
