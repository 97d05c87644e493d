"""Plans without a search: a player lays a large ring, dot by dot, and ignores the others.

Self-play never tries these, so a network would not learn to answer them in time.
"""

from random import Random

from kropki.rules.point import Point

MAX_INSET = 3


def ring(width: int, height: int, inset: int = 0, corner: int = 0) -> list[Point]:
    """The points round a sheet, clockwise, `inset` from its edge and with its corners cut."""
    left, top, right, bottom = inset, inset, width - 1 - inset, height - 1 - inset
    across, down = right - left - 2 * corner, bottom - top - 2 * corner
    sides = [(1, 0, across), (1, 1, corner), (0, 1, down), (-1, 1, corner)]
    points, x, y = [], left + corner, top
    for sign in (1, -1):
        for dx, dy, length in sides:
            for _ in range(length):
                points.append(Point(x, y))
                x, y = x + sign * dx, y + sign * dy
    return points


def random_plan(width: int, height: int, random: Random) -> list[Point]:
    """A ring's points: in order from anywhere, either way, or with every other one first."""
    inset = random.choice([0, 0, random.randint(0, min(MAX_INSET, min(width, height) // 5))])
    widest = (min(width, height) - 1) // 2 - inset
    points = ring(width, height, inset, random.choice([0, 1, random.randint(0, widest)]))
    start, step = random.randrange(len(points)), random.choice([1, -1])
    points = (points[start:] + points[:start])[::step]
    return random.choice([points, points, points[::2] + points[1::2]])
