"""The eight levels. A weak one sees less and thinks less, but never errs on purpose."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Level:
    effort: int | None
    """The most playouts for a move."""
    share: float = 1
    """The share of the time allowed that it uses, so that levels differ in fast games too."""
    reads: Literal["shapes", "captures", "ladders"] = "ladders"
    sight: int | None = None
    """It looks only this many steps around the last dot."""
    uses_network: bool = False
    """Only in the searches where that is the stronger evaluator: see `eval.scope`."""
    searches: bool = True
    """Otherwise it plays as `beginner` does, and searches only where that has no answer."""


LEVELS = {
    1: Level(1, 1 / 12, reads="shapes", sight=1, searches=False),
    2: Level(1, 1 / 12, reads="shapes", sight=1),
    3: Level(3, 1 / 12, reads="captures", sight=2),
    4: Level(24, 1 / 12),
    5: Level(120, 1 / 12),
    6: Level(450, 1 / 12),
    7: Level(1800, 1 / 4),
    8: Level(None, uses_network=True),
}


def level_numbered(number: int) -> Level:
    if isinstance(number, bool) or not isinstance(number, int) or number not in LEVELS:
        raise ValueError(f"level must be a whole number from 1 to 8, not {number!r:.40}")
    return LEVELS[number]
