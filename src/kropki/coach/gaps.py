"""How many more dots a player needs to enclose a point, and where they must go.

An enclosure blocks every way of straight steps to the outside, and only a free point can still be
blocked. So the fewest dots that do it are as many as the ways out that share no free point
(Menger's theorem), which are found one at a time, as a flow.
"""

from collections.abc import Container, Iterator
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from kropki.rules.sheet import OUTSIDE, Sheet

# In the flow a point is two nodes: `cell` is its entrance and `-cell` its exit.
_Flow = dict[int, dict[int, int]]
"""For each node, how many ways come in from each other node."""


class Gap(NamedTuple):
    cells: list[int]
    """The fewest free points that would shut the start in, as near to it as they can be."""
    inside: set[int]
    """What they would shut in."""
    ways: list[int]
    """The free points of all the ways out. Any other gap as narrow lies among them."""


def narrowest_gap(
    sheet: Sheet, start: int, mark: int, widest: int, safe: Container[int] = ()
) -> Gap | None:
    """The gap that `mark` must close around a point, unless it needs more than `widest` dots.

    The search may stop at a `safe` point, of which the same is known already.
    """
    flow: _Flow = {}
    for _ in range(widest + 1):
        came_from, end = _find_way(sheet, start, mark, flow, safe)
        if end is None:
            inside = {-node for node in came_from if node < 0}
            cells = sorted(node for node in came_from if node > 0 and node not in inside)
            used = (cell for cell in flow if cell > 0 and flow.get(-cell, {}).get(cell))
            return Gap(cells, inside, sorted(cell for cell in used if not sheet.control[cell]))
        way = _trace(came_from, end)
        if all(sheet.control[node] for node in way if node > 0):
            return None
        for before, node in pairwise(way):
            if flow.get(before, {}).get(node):
                flow[before][node] -= 1
            else:
                entering = flow.setdefault(node, {})
                entering[before] = entering.get(before, 0) + 1
    return None


def _find_way(
    sheet: Sheet, start: int, mark: int, flow: _Flow, safe: Container[int]
) -> tuple[dict[int, int], int | None]:
    """One more way out, which may reroute the earlier ones. It heads for the nearest edge."""
    control = sheet.control
    came_from, waiting = {-start: 0}, [(0, -start)]
    while waiting:
        _, node = heappop(waiting)
        onward = [before for before, ways in flow.get(node, {}).items() if ways]
        if node < 0:
            onward += [side - node for side in sheet.sides if control[side - node] != mark]
        elif control[node] or not flow.get(-node, {}).get(node):
            onward.append(-node)
        for after in onward:
            if after not in came_from:
                came_from[after] = node
                if after > 0 and (control[after] == OUTSIDE or after in safe):
                    return came_from, after
                heappush(waiting, (steps_to_outside(sheet, abs(after)), after))
    return came_from, None


def _trace(came_from: dict[int, int], end: int) -> list[int]:
    way = [end]
    while before := came_from[way[-1]]:
        way.append(before)
    return way[::-1]


def steps_to_outside(sheet: Sheet, cell: int) -> int:
    row, column = divmod(cell, sheet.stride)
    return min(row, column, sheet.height + 1 - row, sheet.width + 1 - column)


def shortest_way_out(sheet: Sheet, start: int, through: Container[int]) -> list[int]:
    """The points from `start` to the edge over points whose control is in `through`, if any."""
    came_from, waiting = {start: 0}, [start]
    for cell in waiting:
        if steps_to_outside(sheet, cell) == 1:
            return _trace(came_from, cell)
        for side in sheet.sides:
            if cell + side not in came_from and sheet.control[cell + side] in through:
                came_from[cell + side] = cell
                waiting.append(cell + side)
    return []


def endangered(sheet: Sheet, mark: int, widest: int) -> Iterator[tuple[list[int], Gap]]:
    """Each clump of live dots that `mark` could enclose with `widest` dots, and its gap."""
    safe: set[int] = set()
    # From the edge inwards, so that a search soon meets a clump that is known to be safe.
    for clump in _clumps(sheet, mark):
        if (gap := narrowest_gap(sheet, clump[0], mark, widest, safe)) is None:
            safe.update(clump)
        elif dots := [cell for cell in clump if sheet.is_live(cell)]:
            yield dots, gap


def _clumps(sheet: Sheet, mark: int) -> Iterator[list[int]]:
    """Other players' points, joined by straight steps. They can only be enclosed together."""
    foreign = [cell for cell in sheet.cells() if sheet.control[cell] not in (0, mark)]
    left = set(foreign)
    for first in sorted(foreign, key=lambda cell: steps_to_outside(sheet, cell)):
        if first in left:
            left.remove(first)
            clump = [first]
            for cell in clump:
                beside = [cell + side for side in sheet.sides if cell + side in left]
                left.difference_update(beside)
                clump += beside
            yield clump
