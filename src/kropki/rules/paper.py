"""Automatic lines under the paper rules: the mover gains all that cannot reach the outside."""

from collections import deque

from kropki.rules.sheet import HALVES, OUTSIDE, Sheet


def enclose_around(sheet: Sheet, cell: int) -> None:
    """Enclose everything that the new dot on `cell` lets its owner enclose."""
    mark = sheet.dots[cell]
    gained = _cut_off(sheet, sheet.gaps_around(cell, mark), mark)
    for inner in gained:
        sheet.hold(inner, mark)
    control, stride = sheet.control, sheet.stride
    for corner in (cell, *gained):
        for square in (corner, corner - 1, corner - stride, corner - stride - 1):
            corners = (
                (control[square] == mark)
                | (control[square + 1] == mark) << 1
                | (control[square + stride] == mark) << 2
                | (control[square + stride + 1] == mark) << 3
            )
            if HALVES[corners]:
                sheet.cover(square, mark, corners)


class _Flood:
    """A flood fill that has started from one gap beside the new dot."""

    def __init__(self, start: int) -> None:
        self.cells = [start]
        self.frontier = deque([start])
        self.escaped = False


def _cut_off(sheet: Sheet, gaps: list[int], mark: int) -> list[int]:
    """The points behind these gaps that no longer reach the outside.

    The new dot's point did reach it, so at least one gap still does. The floods therefore advance
    in step, and the last one left need not be finished: the work is that of the smaller sides,
    however large the sheet.
    """
    if len(gaps) < 2:
        return []
    flood_at = {gap: _Flood(gap) for gap in gaps}
    running = deque(flood_at.values())
    cut_off: list[int] = []
    one_escaped = False
    while len(running) > 1 or (running and one_escaped):
        flood = running.popleft()
        _advance(sheet, flood, flood_at, mark)
        if flood.escaped:
            one_escaped = True
        elif flood.frontier:
            running.append(flood)
        else:
            cut_off += flood.cells
    return cut_off


def _advance(sheet: Sheet, flood: _Flood, flood_at: dict[int, _Flood], mark: int) -> None:
    """Spread from one point. A flood that meets another is merged into it."""
    control = sheet.control
    cell = flood.frontier[0]
    if control[cell] == OUTSIDE:
        flood.escaped = True
        return
    for side in sheet.sides:
        beside = cell + side
        if control[beside] == mark:
            continue
        other = flood_at.get(beside)
        if other is None:
            flood_at[beside] = flood
            flood.cells.append(beside)
            flood.frontier.append(beside)
        elif other is not flood:
            flood_at.update(dict.fromkeys(flood.cells, other))
            other.cells += flood.cells
            other.frontier += flood.frontier
            flood.cells.clear()
            flood.frontier.clear()
            return
    flood.frontier.popleft()
