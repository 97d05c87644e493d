"""What follows from a game's end. To listen, add a function to `end_listeners` in `application`."""

from collections.abc import Callable

from kropki.app.games.table.events import Event, Moved
from kropki.app.games.table.state import Table
from kropki.app.people.ratings import update_ratings
from kropki.app.people.store import Transaction
from kropki.rules.outcome import places

EndListener = Callable[[Table, Event, Transaction], None]
"""Gets a game's last event, inside the write that stores it. So it runs once, on one server."""


def rate_game(table: Table, last: Event, transaction: Transaction) -> None:
    """Update the ratings, unless someone never put a dot: that says nothing of their strength."""
    referee = table.referee
    if not (table.rated and referee.outcome and isinstance(last, Moved)):
        return
    if len({move.player for move in referee.moves if move.point}) == len(table.seats):
        visitors = [seat.visitor for seat in table.seats if seat.visitor]
        names = dict(zip(visitors, referee.settings.names, strict=True))
        # The last move keeps the change, so that the game's result can always show it.
        ranks = places(referee.outcome, referee.out)
        table.ratings = last.ratings = update_ratings(transaction, names, ranks)
