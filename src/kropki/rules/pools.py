"""The count at an agreed end under the territory rules.

Nobody may pass, so whoever runs out of safe points must feed dots into the rival's *pools*: areas
that are enclosed but not drawn. Counting the pools replaces playing that out.
"""

from typing import NamedTuple

from kropki.rules.circuits import check_simple, closed_chain
from kropki.rules.errors import Reason
from kropki.rules.pockets import all_pockets, ring_around
from kropki.rules.point import Circuit
from kropki.rules.polygon import draw, inner_squares
from kropki.rules.sheet import ALL_CORNERS, BOTTOM_LEFT, BOTTOM_RIGHT, TOP_LEFT, TOP_RIGHT, Sheet
from kropki.rules.suggestions import outermost

DIAGONALS = (TOP_LEFT | BOTTOM_RIGHT, TOP_RIGHT | BOTTOM_LEFT)


class PoolCount(NamedTuple):
    captured: list[int]
    """With the dots in the pools."""
    free: list[int]
    """The free points in each player's pools."""
    neutral: int
    scores: list[float]


def propose_pools(sheet: Sheet) -> tuple[Circuit, ...]:
    """Every pocket of either player. Of two that overlap, the larger is kept."""
    rings = [ring_around(sheet, pocket) for mark in (1, 2) for pocket in all_pockets(sheet, mark)]
    return tuple(map(sheet.circuit, outermost(sheet, rings)))


def check_pools(sheet: Sheet, pools: tuple[Circuit, ...]) -> None:
    """Refuse a pool that could not be drawn, or that shares any area with another."""
    covered: dict[int, int] = {}
    for pool in pools:
        ring = closed_chain(sheet, pool)
        check_simple(sheet, ring)
        for square, corners in inner_squares(sheet, ring):
            if square not in covered:
                covered[square] = corners
            elif covered[square] & corners in DIAGONALS:
                # Each pool has the half of the square on its own side of the diagonal.
                covered[square] = ALL_CORNERS
            else:
                raise sheet.refusal(Reason.POOLS_OVERLAP, sheet.point(square))


def count_pools(sheet: Sheet, pools: tuple[Circuit, ...], turn: int) -> PoolCount:
    """Score the sheet as if each pool were drawn. A free point in a pool is worth a half."""
    rings = outermost(sheet, [closed_chain(sheet, pool) for pool in pools])
    before = sheet.checkpoint()
    free = [0, 0]
    for ring in rings:
        free_before = sheet.free
        draw(sheet, ring)
        free[sheet.dots[ring[0]] - 1] += free_before - sheet.free
    captured, neutral = list(sheet.captured), sheet.free
    sheet.roll_back(before)
    scores = [dots + points / 2 for dots, points in zip(captured, free, strict=True)]
    if sum(free) % 2:
        # The odd half goes against whoever is on turn once the neutral points are filled.
        scores[1 - (turn + neutral) % 2] += 0.5
    return PoolCount(captured, free, neutral, scores)
