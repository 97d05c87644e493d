"""What lies inside a ring, and drawing one on the sheet."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from kropki.rules.sheet import (
    BOTTOM_LEFT,
    BOTTOM_RIGHT,
    HALVES,
    TOP_LEFT,
    TOP_RIGHT,
    Ring,
    Sheet,
)


class Interior(NamedTuple):
    cells: set[int]
    """The points strictly inside."""
    squares: list[tuple[int, int]]
    """Each square inside, with the corners that span its inner part."""


def steps(ring: Ring) -> Iterator[tuple[int, int]]:
    """Each dot with the next, the last with the first."""
    return zip(ring, ring[1:] + ring[:1], strict=True)


def diagonal(sheet: Sheet, start: int, end: int) -> tuple[int, int] | None:
    """The square that a step runs across and the corners that it joins, unless it is straight."""
    upper, distance = min(start, end), abs(end - start)
    if distance == sheet.stride + 1:
        return upper, TOP_LEFT | BOTTOM_RIGHT
    if distance == sheet.stride - 1:
        return upper - 1, TOP_RIGHT | BOTTOM_LEFT
    return None


def interior(sheet: Sheet, ring: Ring) -> Interior:
    """Scan each row of squares, which the ring enters and leaves in pairs of steps."""
    stride = sheet.stride
    crossings = defaultdict(list)
    for start, end in steps(ring):
        if abs(end - start) > 1:
            upper, lower = min(start, end), max(start, end)
            crossings[upper // stride].append((upper, lower - stride))
    inside = Interior(set(), [])
    for row in crossings.values():
        row.sort()
        for (top_from, low_from), (top_to, low_to) in zip(row[::2], row[1::2], strict=True):
            inside.cells.update(range(top_from, top_to))
            for square in range(min(top_from, low_from), max(top_to, low_to)):
                corners = (
                    (top_from <= square <= top_to) * TOP_LEFT
                    | (top_from <= square + 1 <= top_to) * TOP_RIGHT
                    | (low_from <= square <= low_to) * BOTTOM_LEFT
                    | (low_from <= square + 1 <= low_to) * BOTTOM_RIGHT
                )
                if HALVES[corners]:
                    inside.squares.append((square, corners))
    inside.cells.difference_update(ring)
    return inside


def draw(sheet: Sheet, ring: Ring) -> None:
    """Give all that is inside a ring to the owner of its dots."""
    mark = sheet.dots[ring[0]]
    inside = interior(sheet, ring)
    for cell in inside.cells:
        if sheet.held[cell] != mark:
            sheet.hold(cell, mark)
    for square, corners in inside.squares:
        sheet.cover(square, mark, corners)
    for start, end in steps(ring):
        if across := diagonal(sheet, start, end):
            sheet.change(sheet.diagonals, *across)
    sheet.rings.append(ring)
