"""The dots that stand on the sheet before the first move."""

from collections.abc import Iterable
from math import dist
from random import Random
from typing import NamedTuple

from kropki.rules.errors import BadSetting, Setting, SettingsError, check_range
from kropki.rules.messages import quoted
from kropki.rules.point import Point


class StartDot(NamedTuple):
    player: int
    point: Point


# The smallest width and height at which every cross is clear of the edge and of the others.
SMALLEST_SHEETS = {
    "empty": (0, 0),
    "cross": (4, 4),
    "double-cross": (6, 4),
    "four-crosses": (8, 8),
    "random-crosses": (10, 10),
}

# Where handicap dots go on a grid of three by three: opposite corners, the other corners, then
# the sides. An odd dot goes in the centre, as in Go.
_HANDICAP_PLACES = ((2, 0), (0, 2), (2, 2), (0, 0), (0, 1), (2, 1), (1, 0), (1, 2))
MAX_HANDICAP = len(_HANDICAP_PLACES) + 1


def lay_out(opening: str, width: int, height: int, seed: int | None = None) -> tuple[StartDot, ...]:
    """The start dots of a named opening. `seed` makes the random one repeatable."""
    if not isinstance(opening, str) or opening not in SMALLEST_SHEETS:
        choices = ", ".join(SMALLEST_SHEETS)
        raise SettingsError(BadSetting.UNKNOWN_OPENING(name=quoted(opening), choices=choices))
    min_width, min_height = SMALLEST_SHEETS[opening]
    if width < min_width or height < min_height:
        fault = BadSetting.OPENING_TOO_LARGE(opening=opening, width=min_width, height=min_height)
        raise SettingsError(fault)
    x, y = (width - 1) // 2, height // 2 - 1
    match opening:
        case "cross":
            return _cross(x, y)
        case "double-cross":
            return _cross(x - 1, y) + _cross(x + 1, y, first=1)
        case "four-crosses":
            return _four_crosses(width, height)
        case "random-crosses":
            return _random_crosses(width, height, Random(seed))
    return ()


def handicap(
    width: int, height: int, player: int, count: int, occupied: Iterable[Point] = ()
) -> tuple[StartDot, ...]:
    """Start dots for one player, spread over the sheet and off its edge.

    None stands straight beside another or an `occupied` point, so that they capture nothing yet.
    """
    check_range(Setting.HANDICAP, count, 1, MAX_HANDICAP)
    allowed = {Point(x, y) for y in range(1, height - 1) for x in range(1, width - 1)}
    allowed.difference_update(*map(_with_neighbours, occupied))
    columns, rows = _handicap_lines(width), _handicap_lines(height)
    dots = []
    for column, row in _HANDICAP_PLACES[: count - count % 2] + ((1, 1),) * (count % 2):
        if not allowed:
            raise SettingsError(BadSetting.HANDICAP_TOO_LARGE(count=count))
        _, point = min((dist(point, (columns[column], rows[row])), point) for point in allowed)
        allowed.difference_update(_with_neighbours(point))
        dots.append(StartDot(player, point))
    return tuple(dots)


def _handicap_lines(size: int) -> tuple[int, int, int]:
    margin = max(1, size // 4)
    return margin, (size - 1) // 2, size - 1 - margin


def _with_neighbours(point: Point) -> list[Point]:
    x, y = point
    return [point, Point(x, y - 1), Point(x + 1, y), Point(x, y + 1), Point(x - 1, y)]


def _cross(x: int, y: int, first: int = 0) -> tuple[StartDot, ...]:
    return (
        StartDot(first, Point(x, y)),
        StartDot(1 - first, Point(x + 1, y)),
        StartDot(first, Point(x + 1, y + 1)),
        StartDot(1 - first, Point(x, y + 1)),
    )


def _four_crosses(width: int, height: int) -> tuple[StartDot, ...]:
    # The tournament sheet has its own, traditional distances from the edge.
    left, top = (11, 10) if (width, height) == (39, 32) else ((width - 3) // 3, (height - 3) // 3)
    corners = [(x, y) for y in (top, height - 2 - top) for x in (left, width - 2 - left)]
    return tuple(dot for x, y in corners for dot in _cross(x, y))


def _random_crosses(width: int, height: int, random: Random) -> tuple[StartDot, ...]:
    """One cross in each quarter: 4 to 7 points from the centre on 39×32, and so in proportion."""

    def place(size: int, full_size: int, side: int) -> int:
        nearest, farthest = (max(2, round(steps * size / full_size)) for steps in (4, 7))
        return (size - 2) // 2 + side * random.randint(nearest, farthest)

    return tuple(
        dot
        for down in (-1, 1)
        for across in (-1, 1)
        for dot in _cross(place(width, 39, across), place(height, 32, down))
    )
