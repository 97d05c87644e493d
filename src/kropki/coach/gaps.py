"""How many more dots a player needs to enclose a point, and where they must go.

An enclosure blocks every path of straight steps to the outside, and only a free point can still be
blocked. So the narrowest *gap* is a minimum vertex cut. It is found as a maximum flow, one
augmenting path at a time, in which each free point carries at most one path.
"""

from collections.abc import Container, Iterator, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from kropki.rules.sheet import OUTSIDE, Sheet

# In the flow a point is two nodes: `cell` is its entrance and `-cell` its exit.
_Flow = dict[int, dict[int, int]]
"""For each node, how many paths come in from each other node."""


class Gap(NamedTuple):
    cells: list[int]
    """The fewest free points that would shut the start in, as near to it as they can be."""
    inside: set[int]
    """What they would shut in."""
    paths: list[int]
    """The free points of all the paths out. Any other gap as narrow lies among them."""


def narrowest_gap(
    sheet: Sheet, start: int, mark: int, widest: int, safe: Container[int] = ()
) -> Gap | None:
    """The gap that `mark` must close around a point, unless it needs more than `widest` dots.

    A path may end at a `safe` point: one that is already known to need more than `widest`.
    """
    flow: _Flow = {}
    for _ in range(widest + 1):
        came_from, end = _augmenting_path(sheet, start, mark, flow, safe)
        if end is None:
            inside = {-node for node in came_from if node < 0}
            cells = sorted(node for node in came_from if node > 0 and node not in inside)
            used = (cell for cell in flow if cell > 0 and flow.get(-cell, {}).get(cell))
            return Gap(cells, inside, sorted(cell for cell in used if not sheet.control[cell]))
        path = _trace(came_from, end)
        if all(sheet.control[node] for node in path if node > 0):
            return None
        for before, node in pairwise(path):
            if flow.get(before, {}).get(node):
                flow[before][node] -= 1
            else:
                entering = flow.setdefault(node, {})
                entering[before] = entering.get(before, 0) + 1
    return None


def _augmenting_path(
    sheet: Sheet, start: int, mark: int, flow: _Flow, safe: Container[int]
) -> tuple[dict[int, int], int | None]:
    """A best-first search towards the edge. Gives each node's predecessor, and the end if any."""
    control = sheet.control
    came_from, waiting = {-start: 0}, [(0, -start)]
    while waiting:
        _, node = heappop(waiting)
        onward = [before for before, paths in flow.get(node, {}).items() if paths]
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
    path = [end]
    while before := came_from[path[-1]]:
        path.append(before)
    return path[::-1]


def steps_to_outside(sheet: Sheet, cell: int) -> int:
    row, column = divmod(cell, sheet.stride)
    return min(row, column, sheet.height + 1 - row, sheet.width + 1 - column)


def shortest_path_out(sheet: Sheet, start: int, through: Container[int]) -> list[int]:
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
    """Each group of live dots that `mark` could enclose with `widest` dots, and its gap."""
    safe: set[int] = set()
    # From the edge inwards, so that a search soon meets a group that is known to be safe.
    foreign = (cell for cell in sheet.cells() if sheet.control[cell] not in (0, mark))
    for group in groups(sheet, sorted(foreign, key=lambda cell: steps_to_outside(sheet, cell))):
        if (gap := narrowest_gap(sheet, group[0], mark, widest, safe)) is None:
            safe.update(group)
        elif dots := [cell for cell in group if sheet.is_live(cell)]:
            yield dots, gap


def groups(sheet: Sheet, cells: Sequence[int]) -> Iterator[list[int]]:
    """The sets of these cells that straight steps join, each from its earliest cell."""
    left = set(cells)
    for first in filter(left.__contains__, cells):
        left.remove(first)
        group = [first]
        for cell in group:
            beside = [cell + side for side in sheet.sides if cell + side in left]
            left.difference_update(beside)
            group += beside
        yield group
