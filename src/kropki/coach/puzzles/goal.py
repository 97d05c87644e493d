"""What a puzzle asks for."""

from dataclasses import dataclass
from typing import Literal

from kropki.rules.point import Point
from kropki.rules.sheet import Sheet

Kind = Literal["capture", "area", "save"]


@dataclass(frozen=True)
class Goal:
    """For the player on turn, the *solver*, in a game of two.

    - `capture`, `area`: after one of the solver's next `moves` moves, their lead in captives or
      in squares has grown by `amount` or more.
    - `save`: none of the `amount` dots on `points` is captured in the rival's next `moves` moves.
    """

    kind: Kind
    amount: int
    moves: int
    points: tuple[Point, ...] = ()


def lead(sheet: Sheet, kind: Kind, player: int) -> float:
    """How far a player is ahead: in squares for an area goal, otherwise in captives."""
    if kind == "area":
        return (sheet.halves[player] - sheet.halves[1 - player]) / 2
    return sheet.captured[player] - sheet.captured[1 - player]
