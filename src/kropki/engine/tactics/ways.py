"""Ways to the edge: how many dots a player needs to ground each point, and where it is narrow."""

from typing import Annotated

import numpy as np

from kropki.engine.board.state import CELLS, Board
from kropki.engine.jit import at, entry, i64
from kropki.engine.record import Record, Uint8s, Uint16s

NO_WAY = 255
HALF_LOOSE = 4
"""A dot that needs this many more to reach the edge counts as half loose."""
MIN_SHARE = 0.2
"""A ring round less of the sheet is an ordinary fight, which a wall from the edge would lose."""
STAKE_PER_GAP_SQUARED = 0.5
"""When a rival's ring is a danger. An open sheet holds a sixteenth of its outline squared."""


class Ways(Record):
    dots: Annotated[Uint8s, CELLS]  # Also 0 for rivals' points, and off the sheet.
    came_from: Annotated[Uint16s, CELLS]  # The next point towards the edge.
    waiting: Annotated[Uint16s, 2, CELLS]
    bottleneck: Annotated[Uint8s, CELLS]


@entry
def find_ways(board: Board, ways: Ways, mark: int) -> None:
    """Count the dots from the edge to each point, breadth first. Own points cost nothing."""
    way, stride, control = ways.dots, board.stride, board.control
    now, later, count, later_count = ways.waiting[0], ways.waiting[1], 0, 0
    for cell in range(board.cells):
        is_own, is_free = control[cell] == mark, control[cell] == 0
        at_edge = board.edge[cell] != 0
        way[cell] = NO_WAY if (is_own | is_free) & ~at_edge else is_free
        now[at(count)] = later[at(later_count)] = cell
        count += at_edge & is_own
        later_count += at_edge & is_free
    for dots in range(NO_WAY - 2):
        while count:
            count -= 1
            cell = i64(now[at(count)])
            for beside in (cell - stride, cell + 1, cell + stride, cell - 1):
                if way[at(beside)] == NO_WAY:
                    is_free = control[at(beside)] == 0
                    way[at(beside)], ways.came_from[at(beside)] = dots + is_free, cell
                    now[at(count)] = later[at(later_count)] = beside
                    count += not is_free
                    later_count += is_free
        if not later_count:
            break
        now, later, count, later_count = later, now, later_count, 0


@entry
def find_bottlenecks(board: Board, ways: Ways, start: int) -> None:
    """After `find_ways`: for each point, the fewest `dots` on the deepest path there from `start`.

    This is the widest-path problem. It is 0 where every path passes a rival or a grounded dot.
    """
    way, least, stride = ways.dots, ways.bottleneck, board.stride
    now, later, count, later_count = ways.waiting[0], ways.waiting[1], 1, 0
    for cell in range(board.cells):
        least[cell] = 0
    now[0], least[at(start)] = start, way[at(start)]
    while count:
        count -= 1
        cell = i64(now[at(count)])
        for beside in (cell - stride, cell + 1, cell + stride, cell - 1):
            if way[at(beside)] and not least[at(beside)]:
                is_nearer = way[at(beside)] < least[at(cell)]
                least[at(beside)] = least[at(cell)] - is_nearer
                now[at(count)] = later[at(later_count)] = beside
                count += not is_nearer
                later_count += is_nearer
        if not count:
            now, later, count, later_count = later, now, later_count, 0


def looseness(board: Board, ways: Ways, mark: int) -> float:
    """What grounding would cost a player, with each point counting less the shorter its way is."""
    find_ways(board, ways, mark)
    dots = ways.dots[: board.cells][board.control[: board.cells] == mark].astype(float)
    return float((dots / (dots + HALF_LOOSE)).sum())


def ring_blocker(board: Board, ways: Ways) -> tuple[int, float] | None:
    """If rivals have nearly shut in a large area: a dot against that, and the stake for each gap.

    The area lies around the point that is farthest from the edge. Its gaps are the free points at
    one distance from the edge that lead to it, unlike those in a corner which the ring cuts off.
    The dot is the next of a wall from the edge to the middle of the area, which no ring can cross.
    """
    find_ways(board, ways, int(board.turn))
    dots, control = ways.dots[: board.cells], board.control[: board.cells]
    deepest = int(np.where(dots < NO_WAY, dots, 0).argmax())
    if not dots[deepest]:
        return None
    find_bottlenecks(board, ways, deepest)
    depths = ways.bottleneck[: board.cells]
    counts = (control != 0) | board.scores_area | board.scores_pools
    is_gap = (control == 0) & (depths == dots)
    # How many layers of gaps lie between each point and the edge.
    layers = np.where(counts & (depths > 0), depths - is_gap, 0)
    gaps = np.bincount(depths[is_gap], minlength=NO_WAY + 1)[1:NO_WAY].clip(1)
    stakes = len(layers) - np.bincount(layers, minlength=NO_WAY).cumsum()[: NO_WAY - 1]
    dangers = (stakes >= MIN_SHARE * board.width * board.height) * stakes / gaps**2
    if dangers[nearest := int(dangers.argmax())] < STAKE_PER_GAP_SQUARED:
        return None
    behind = np.flatnonzero(layers > nearest)
    rows, columns = np.divmod(behind, board.stride)
    cell = int(behind[np.hypot(rows - rows.mean(), columns - columns.mean()).argmin()])
    while control[cell] or dots[cell] > 1:
        cell = int(ways.came_from[cell])
    return None if board.house[cell] else (cell, stakes[nearest] / gaps[nearest])
