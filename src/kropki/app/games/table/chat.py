"""Chat at a table."""

from kropki.app.errors import Refusal, RefusedError
from kropki.app.games.table.events import Event, Said
from kropki.app.games.table.state import Table
from kropki.app.limits import MAX_CHAT_LINES


def say(table: Table, visitor: str, name: str, text: str) -> list[Event]:
    seats = table.seats_of(visitor)
    # Each side has its own allowance, so that spectators cannot silence the players.
    if sum((line["seat"] is not None) == bool(seats) for line in table.chat) >= MAX_CHAT_LINES:
        raise RefusedError(Refusal.CHAT_FULL, limit=MAX_CHAT_LINES)
    return [Said(seat=seats[0] if seats else None, name=name, text=text)]
