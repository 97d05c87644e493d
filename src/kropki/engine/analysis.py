"""What a search found, as plain values."""

from typing import NamedTuple

from kropki.rules.move import Move
from kropki.rules.point import Point


class Choice(NamedTuple):
    point: Point
    visits: int
    margin: float
    """The mover's expected lead at the end."""
    win: float
    """The mover's chance to win."""
    line: tuple[Point, ...]
    """The likeliest continuation, from this dot on."""
    players: tuple[int, ...] = ()
    """Who puts each dot of the line."""


class Analysis(NamedTuple):
    move: Move
    """What the player would do, except that it is never a resignation."""
    choices: tuple[Choice, ...]
    """Best first. Empty if no dot is worth playing."""
    scores: tuple[float, ...]
    """Each player's expected score at the end."""
    win: tuple[float, ...]
    """Each player's chance to win, by the search alone. `chances` adds what the rules settle."""
    owners: tuple[tuple[int | None, ...], ...]
    """By row, then column: the player most likely to end with the point, or None for nobody."""
    certainty: tuple[tuple[float, ...], ...]
    """Likewise: the chance of that."""
    playouts: int
