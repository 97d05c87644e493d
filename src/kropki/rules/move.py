"""One entry in the history of a game."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import index
from typing import Any, Literal

from kropki.rules.errors import IllegalMoveError, Reason
from kropki.rules.point import Circuit, Point

Action = Literal["dot", "lines", "pass", "ground", "resign", "timeout", "finish", "verdict"]


@dataclass(frozen=True, slots=True)
class Move:
    """A dot with the circuits drawn after it, or another `action`.

    - `pass`, `ground`, `resign`, `timeout`: `player` does so.
    - `finish`: all agree to stop. Under the territory rules, `circuits` are the pools.
    - `lines`: circuits with no dot. Only records hold these.
    - `verdict`: a record declares that `player` won, or a draw if `player` is None.

    In a move that is yet to be played, a `player` of None means whoever is on turn.
    """

    point: Point | None = None
    circuits: tuple[Circuit, ...] = ()
    action: Action = "dot"
    player: int | None = None


def as_point(value: Any) -> Point:
    """A point from any pair of integers."""
    try:
        x, y = value
        return Point(index(x), index(y))
    except (TypeError, ValueError):
        raise IllegalMoveError(Reason.NOT_A_POINT) from None


def as_player(value: Any) -> int | None:
    try:
        return None if value is None else index(value)
    except TypeError:
        raise IllegalMoveError(Reason.NO_SUCH_PLAYER) from None


def as_circuits(circuits: Iterable[Iterable[Any]]) -> tuple[Circuit, ...]:
    """Circuits from lists of pairs, which may repeat their first dot at the end."""
    try:
        chains = [tuple(map(as_point, circuit)) for circuit in circuits]
    except TypeError:
        raise IllegalMoveError(Reason.NOT_A_POINT) from None
    return tuple(
        chain[:-1] if len(chain) > 1 and chain[0] == chain[-1] else chain for chain in chains
    )
