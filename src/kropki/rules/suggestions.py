"""The circuits that the program offers to a player who draws by hand."""

from kropki.rules.outlines import outlines, signed_halves
from kropki.rules.pockets import all_pockets, holds_rival, ring_around
from kropki.rules.polygon import inner_cells, inner_squares
from kropki.rules.ruleset import Rules
from kropki.rules.sheet import ALL_CORNERS, HALVES, Ring, Sheet


def suggest(sheet: Sheet, rules: Rules, player: int) -> list[Ring]:
    """Circuits that together enclose all that a player could. Each is legal after those before."""
    mark = player + 1
    if rules.tournament:
        pockets = (
            pocket for pocket in all_pockets(sheet, mark) if holds_rival(sheet, pocket, mark)
        )
        return outermost(sheet, [ring_around(sheet, pocket) for pocket in pockets])
    rings = outermost(sheet, _widest_circuits(sheet, mark))
    return [ring for ring in rings if _gains_area(sheet, ring, mark)]


def outermost(sheet: Sheet, rings: list[Ring]) -> list[Ring]:
    """Largest first, the rings that lose no dot to a larger one."""
    kept, swallowed = [], set[int]()
    for ring in sorted(rings, key=lambda ring: -abs(signed_halves(sheet, ring))):
        if swallowed.isdisjoint(ring) and all(map(sheet.is_live, ring)):
            swallowed |= inner_cells(sheet, ring)
            kept.append(ring)
    return kept


def _widest_circuits(sheet: Sheet, mark: int) -> list[Ring]:
    """The outlines of the area that automatic lines would give."""
    ours = {cell for cell in sheet.cells() if sheet.control[cell] == mark}
    ours.update(*all_pockets(sheet, mark))
    offsets = (0, 1, sheet.stride, sheet.stride + 1)
    squares = []
    for square in sheet.cells():
        corners = sum(1 << bit for bit, offset in enumerate(offsets) if square + offset in ours)
        if HALVES[corners]:
            squares.append((square, corners))
    return outlines(sheet, squares)


def _gains_area(sheet: Sheet, ring: Ring, mark: int) -> bool:
    return any(
        sheet.square_owners[square] != mark
        or sheet.square_corners[square] not in (corners, ALL_CORNERS)
        for square, corners in inner_squares(sheet, ring)
    )
