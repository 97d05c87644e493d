"""How tournaments are stored."""

from collections.abc import Collection, Sequence
from typing import Protocol

from kropki.app.fields import Json
from kropki.app.games.store import Change
from kropki.app.tournaments.state import Tournament


class TournamentStore(Protocol):
    """Any method may raise StoreError. JSON that is damaged is returned as an empty object."""

    async def create(self, tournament: Tournament) -> None:
        """Unless its id is taken."""

    async def save(self, tournament: Tournament, games: Sequence[Change]) -> bool:
        """Store its next version and its new games together.

        False, storing nothing, if another server has stored that version.
        """

    async def load(self, tournament_id: str) -> Json | None: ...

    async def version(self, tournament_id: str) -> int | None: ...

    async def ended_games(self, tournament_id: str) -> dict[str, Json]:
        """The listings of its `unfinished` games that are over by now, by their id."""

    async def with_ended_games(self) -> Collection[str]:
        """The tournaments that have any."""

    async def listings(self, visitor: str | None, limit: int, offset: int) -> list[Json]:
        """In the order of docs/api.md. `entered` says whether the visitor is an entrant."""

    async def count_unfinished(self, organiser: str) -> int: ...

    async def ids_of(self, visitor: str) -> list[str]:
        """The tournaments that they organise or have entered."""
