"""The borders of a player's area, for drawing it and for suggesting circuits."""

from collections import defaultdict
from collections.abc import Iterable

from kropki.rules.polygon import steps
from kropki.rules.sheet import BOTTOM_LEFT, BOTTOM_RIGHT, TOP_LEFT, TOP_RIGHT, Ring, Sheet


def territory_outlines(sheet: Sheet, mark: int) -> list[Ring]:
    owners = sheet.square_owners
    squares = ((cell, sheet.square_corners[cell]) for cell in sheet.cells() if owners[cell] == mark)
    return outlines(sheet, squares)


def outlines(sheet: Sheet, squares: Iterable[tuple[int, int]]) -> list[Ring]:
    """Simple rings around these parts of squares: clockwise outside, the other way round holes."""
    stride = sheet.stride
    clockwise = ((TOP_LEFT, 0), (TOP_RIGHT, 1), (BOTTOM_RIGHT, stride + 1), (BOTTOM_LEFT, stride))
    edges: set[tuple[int, int]] = set()
    for square, corners in squares:
        piece = tuple(square + offset for corner, offset in clockwise if corners & corner)
        for start, end in steps(piece):
            # An edge that two pieces share is no border.
            if (end, start) in edges:
                edges.remove((end, start))
            else:
                edges.add((start, end))
    return rings_along(edges)


def rings_along(edges: Iterable[tuple[int, int]]) -> list[Ring]:
    """The simple rings that use up these steps, of which as many leave a point as reach it."""
    onward = defaultdict(list)
    for start, end in sorted(edges):
        onward[start].append(end)
    return [ring for start in list(onward) for ring in _loops_from(start, onward)]


def _loops_from(start: int, onward: dict[int, list[int]]) -> list[Ring]:
    """Use up the edges that lead on from a point, cutting off a ring at each return to a dot."""
    rings = []
    path, places = [start], {start: 0}
    while onward[path[-1]]:
        cell = onward[path[-1]].pop()
        if cell in places:
            ring = tuple(path[places[cell] :])
            rings.append(ring)
            for passed in ring[1:]:
                del places[passed]
            del path[places[cell] + 1 :]
        else:
            places[cell] = len(path)
            path.append(cell)
    return rings


def signed_halves(sheet: Sheet, ring: Ring) -> int:
    """A ring's area in halves of a square: positive if it runs clockwise on the page."""
    stride = sheet.stride
    return sum(a % stride * (b // stride) - b % stride * (a // stride) for a, b in steps(ring))
