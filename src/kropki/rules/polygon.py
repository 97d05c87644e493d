"""What lies inside a ring, and drawing one on the sheet."""

from collections import defaultdict
from collections.abc import Iterator

from kropki.rules.sheet import BOTTOM_LEFT, BOTTOM_RIGHT, HALVES, TOP_LEFT, TOP_RIGHT, Ring, Sheet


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


def _rows_inside(sheet: Sheet, ring: Ring) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    """Scanline fill: in each row of squares, the pairs of steps between which the inside lies.

    A step is given by its two ends, with the lower one moved up to the row of the upper.
    """
    stride = sheet.stride
    crossings = defaultdict(list)
    for start, end in steps(ring):
        if abs(end - start) > 1:
            upper, lower = min(start, end), max(start, end)
            crossings[upper // stride].append((upper, lower - stride))
    for row in crossings.values():
        row.sort()
        yield from zip(row[::2], row[1::2], strict=True)


def inner_cells(sheet: Sheet, ring: Ring) -> set[int]:
    """The points strictly inside."""
    cells: set[int] = set()
    for (top_from, _), (top_to, _) in _rows_inside(sheet, ring):
        cells.update(range(top_from, top_to))
    return cells.difference(ring)


def inner_squares(sheet: Sheet, ring: Ring) -> Iterator[tuple[int, int]]:
    """Each square inside, with the corners that span its inner part."""
    for (top_from, low_from), (top_to, low_to) in _rows_inside(sheet, ring):
        for square in range(min(top_from, low_from), max(top_to, low_to)):
            corners = (
                (top_from <= square <= top_to) * TOP_LEFT
                | (top_from <= square + 1 <= top_to) * TOP_RIGHT
                | (low_from <= square <= low_to) * BOTTOM_LEFT
                | (low_from <= square + 1 <= low_to) * BOTTOM_RIGHT
            )
            if HALVES[corners]:
                yield square, corners


def draw(sheet: Sheet, ring: Ring) -> None:
    """Give all that is inside a ring to the owner of its dots."""
    mark = sheet.dots[ring[0]]
    for cell in inner_cells(sheet, ring):
        if sheet.held[cell] != mark:
            sheet.hold(cell, mark)
    for square, corners in inner_squares(sheet, ring):
        sheet.cover(square, mark, corners)
    for start, end in steps(ring):
        if across := diagonal(sheet, start, end):
            sheet.change(sheet.diagonals, *across)
    sheet.rings.append(ring)
