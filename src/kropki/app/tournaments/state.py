"""A tournament as it is stored, in JSON, so no field may be renamed.

A *player* is an index into its `entrants`.
"""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel

from kropki.app.games.table.requests import NewGame
from kropki.app.tournaments.requests import System

Status = Literal["open", "live", "over"]
Points = tuple[float, ...]
"""By seat."""


class Entrant(BaseModel):
    visitor: str
    name: str
    rating: float | None = None
    """When they entered. It seeds the pairing."""
    withdrawn: bool = False


class Board(BaseModel):
    """A game of a round, or a bye, which has one player and no game."""

    players: tuple[int, ...]
    game: str | None = None
    result: Points | None = None
    """None until its game is over."""
    forfeit: bool = False
    corrected: Points | None = None
    absent: int | None = None
    """In a round robin, the withdrawn rival who gives its one player the point."""

    @property
    def rivals(self) -> tuple[int, ...]:
        return self.players if self.absent is None else (*self.players, self.absent)

    @property
    def points(self) -> Points | None:
        return self.corrected or self.result


class Correction(BaseModel):
    game: str
    before: Points | None
    after: Points
    reason: str
    at: float


class Tournament(BaseModel):
    id: str
    version: int = 0
    name: str
    system: System
    game: NewGame
    wait: float
    organiser: str
    organiser_name: str
    created: float
    status: Status = "open"
    planned_rounds: int | None = None
    entrants: list[Entrant] = []
    rounds: list[list[Board]] = []
    corrections: list[Correction] = []
    requests: list[str] = []
    """The idempotency keys of the latest requests, in case one of them arrives again."""

    @property
    def boards(self) -> Iterator[Board]:
        return (board for boards in self.rounds for board in boards)

    @property
    def unfinished(self) -> dict[str, Board]:
        """The boards that the round waits for, by their game."""
        latest = self.rounds[-1] if self.rounds else []
        return {board.game: board for board in latest if board.game and board.result is None}

    @property
    def active(self) -> list[int]:
        return [player for player, entrant in enumerate(self.entrants) if not entrant.withdrawn]

    def player_of(self, visitor: str | None) -> int | None:
        return next((n for n, e in enumerate(self.entrants) if e.visitor == visitor), None)
