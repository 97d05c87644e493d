"""Captures under the sport rules: the ring of least area around each pocket.

A player's *pocket* is a largest set of points, joined by straight steps, that holds no point of
the edge and none that the player controls.
"""

from collections.abc import Iterator

from kropki.rules.polygon import draw
from kropki.rules.sheet import OUTSIDE, Ring, Sheet


def capture_around(sheet: Sheet, cell: int) -> None:
    """Make the captures that follow from the new dot on `cell`."""
    mark = sheet.dots[cell]
    gaps = sheet.gaps_around(cell, mark)
    rings = len(sheet.rings)
    if len(gaps) > 1:
        for gap in gaps:
            pocket = pocket_at(sheet, gap, mark)
            if pocket and holds_rival(sheet, pocket, mark):
                draw(sheet, ring_around(sheet, pocket))
    if len(sheet.rings) == rings and not _is_clearly_safe(sheet, cell):
        capture_if_trapped(sheet, cell)


def _is_clearly_safe(sheet: Sheet, start: int) -> bool:
    """Whether free points lead straight from a new dot to the outside, or to its own colour.

    An older dot lies in no pocket of the rival, or it would have been taken, so neither does the
    new one. This spares most moves a search all the way to the edge.
    """
    control = sheet.control
    for side in sheet.sides:
        cell = start + side
        while not control[cell]:
            cell += side
        if control[cell] in (control[start], OUTSIDE):
            return True
    return False


def capture_if_trapped(sheet: Sheet, cell: int) -> None:
    """Let the rival take the dot on `cell` if it lies in one of their pockets."""
    rival = 3 - sheet.dots[cell]
    if pocket := pocket_at(sheet, cell, rival):
        draw(sheet, ring_around(sheet, pocket))


def holds_rival(sheet: Sheet, cells: set[int], mark: int) -> bool:
    """Whether a live dot of another player is among these points."""
    return any(sheet.is_live(cell) and sheet.dots[cell] != mark for cell in cells)


def pocket_at(sheet: Sheet, start: int, mark: int) -> set[int] | None:
    """The pocket of `mark` that holds a point, if there is one."""
    if sheet.control[start] in (mark, OUTSIDE):
        return None
    reached, open_to_edge = _flood_fill(sheet, start, mark, set())
    return None if open_to_edge else reached


def all_pockets(sheet: Sheet, mark: int) -> Iterator[set[int]]:
    open_cells: set[int] = set()
    shut_cells: set[int] = set()
    for cell in sheet.cells():
        if sheet.control[cell] != mark and cell not in open_cells and cell not in shut_cells:
            reached, open_to_edge = _flood_fill(sheet, cell, mark, open_cells)
            (open_cells if open_to_edge else shut_cells).update(reached)
            if not open_to_edge:
                yield reached


def _flood_fill(sheet: Sheet, start: int, mark: int, open_cells: set[int]) -> tuple[set[int], bool]:
    """Flood from a point until it is shut in, or meets the outside or a point known to be open."""
    control = sheet.control
    # Depth first towards the nearest edge finds the way out after a few steps, if there is one.
    x, y = sheet.point(start)
    distances = (y, sheet.width - 1 - x, sheet.height - 1 - y, x)
    sides = [side for _, side in sorted(zip(distances, sheet.sides, strict=True), reverse=True)]
    reached, waiting = {start}, [start]
    while waiting:
        cell = waiting.pop()
        for side in sides:
            beside = cell + side
            if control[beside] == mark or beside in reached:
                continue
            if control[beside] == OUTSIDE or beside in open_cells:
                return reached, True
            reached.add(beside)
            waiting.append(beside)
    return reached, False


def ring_around(sheet: Sheet, pocket: set[int]) -> Ring:
    """The ring of least area around a pocket.

    Follow the pocket's outer wall clockwise. Meeting a dot again means that the dots in between
    were a spur or a loop that hangs from it, so they are left inside the ring.
    """
    first = cell = min(pocket)
    facing = 0
    # A dict serves as an ordered set. The dot above the pocket's first point is surely on the ring.
    ring: dict[int, None] = {}
    while True:
        wall = cell + sheet.sides[facing]
        if wall in ring:
            while next(reversed(ring)) != wall:
                ring.popitem()
        ring[wall] = None
        along = sheet.sides[(facing + 1) % 4]
        if cell + along not in pocket:
            facing = (facing + 1) % 4
        elif wall + along in pocket:
            cell, facing = wall + along, (facing - 1) % 4
        else:
            cell += along
        if cell == first and facing == 0:
            return tuple(ring)
