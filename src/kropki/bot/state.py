"""What a bot reads of the server's answers. docs/api.md describes the fields."""

from typing import Any

from pydantic import BaseModel

from kropki.rules.move import Move
from kropki.rules.openings import StartDot
from kropki.rules.point import Circuit, Point
from kropki.rules.ruleset import rules_named
from kropki.rules.settings import Settings


class Seat(BaseModel):
    name: str
    visitor: str | None
    level: int | None


class Listing(BaseModel):
    id: str
    status: str
    width: int
    height: int
    rules: str
    options: dict[str, Any]
    seats: list[Seat]
    turn: int
    tournament: dict[str, Any] | None = None

    @property
    def free_seats(self) -> int:
        return sum(seat.visitor is None and seat.level is None for seat in self.seats)

    @property
    def settings(self) -> Settings:
        rules, names = rules_named(self.rules, **self.options), ("",) * len(self.seats)
        return Settings(self.width, self.height, rules, names)

    def __str__(self) -> str:
        """Without the whole id, which is all that it takes to watch the game."""
        return f"{self.id:.6} ({' - '.join(seat.name or '?' for seat in self.seats)})"


class Inbox(BaseModel):
    visitor: str
    challenges: list[Listing]
    games: list[Listing]


class Clock(BaseModel):
    kind: str
    increment: float = 0


class Offer(BaseModel):
    number: int
    kind: str
    agreed: list[int]
    pools: tuple[Circuit, ...]


class _StartDot(BaseModel):
    player: int
    point: Point


class State(Listing):
    clock: Clock | None
    time_left: list[float] | None
    delay_left: float
    offer: Offer | None
    winners: list[int]
    ending: str | None
    setup: list[_StartDot]
    kept: int
    moves: list[Move]

    @property
    def start_dots(self) -> tuple[StartDot, ...]:
        return tuple(StartDot(dot.player, dot.point) for dot in self.setup)
