"""How games are stored: settings and a log of events, with a summary for queries."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, Protocol

from kropki.app.fields import Json
from kropki.app.games.table.events import Event
from kropki.app.games.table.state import Status, Table
from kropki.app.games.table.views import stored_listing
from kropki.app.people.store import Transaction


def summary_of(table: Table) -> Json:
    """What a store keeps beside the events, so that a query needs no replay."""
    listing = stored_listing(table)
    return {"version": table.version, "status": table.status, "due": table.due, "listing": listing}


def inboxes_of(table: Table) -> set[str]:
    """Whose inboxes a table is in. Games of one person are left out, since many are never ended."""
    if table.status == "open":
        return table.members | {s.kept_for for s in table.seats if s.free and s.kept_for}
    return table.people if table.status == "live" and len(table.people) > 1 else set()


class GameQuery(NamedTuple):
    statuses: Collection[Status]
    member: str | None = None
    public_only: bool = False
    rated_only: bool = False
    excluding: Collection[str] = ()
    limit: int | None = None
    offset: int = 0


class Change(NamedTuple):
    table: Table
    events: Sequence[Event]
    """They have just been applied to the table."""
    updated: float
    members_before: set[str]
    on_end: Sequence[Callable[[Transaction], None]] = ()
    """To be called inside the write, before the events are serialised, as these may add to them."""


class GameStore(Protocol):
    """Any method may raise StoreError. JSON that is damaged is returned as an empty object."""

    async def create(self, change: Change) -> bool:
        """Store a new table. False if its id is taken."""

    async def append(self, change: Change) -> bool:
        """Store all of a change. False, storing nothing, if another server has changed the game."""

    async def load(self, game_id: str) -> tuple[Json, list[Json]] | None:
        """A game's settings and events. Raises DamagedGameError if an event is missing."""

    async def events_after(self, game_id: str, version: int) -> list[Json] | None:
        """None if the game has been erased, with its only player's account."""

    async def due(self, now: float) -> list[str]:
        """The games whose `due` time has come."""

    async def count(self, query: GameQuery) -> int: ...

    async def listings(self, query: GameQuery) -> list[tuple[str, float, Json]]:
        """Each game's id, `updated` and listing, the latest first."""

    async def inbox(self, visitor: str) -> list[tuple[str, float, Json]]:
        """As `listings`, for the tables whose `inboxes_of` has the visitor. It must be cheap."""

    async def replace_summary(self, table: Table) -> None:
        """Unless the game is at another version by now. `updated` stays as it is."""

    async def touch(self, game_ids: Collection[str], updated: float) -> None: ...
