"""Lines by hand: which circuits a player may draw."""

from collections.abc import Iterable

from kropki.rules.errors import Reason
from kropki.rules.pockets import holds_rival
from kropki.rules.point import Circuit
from kropki.rules.polygon import diagonal, draw, inner_cells, steps
from kropki.rules.sheet import Ring, Sheet


def closed_chain(sheet: Sheet, circuit: Circuit, mark: int | None = None) -> Ring:
    """Check that a circuit steps from dot to live dot of `mark`, or of any one player if None."""
    if len(circuit) < 3:
        raise sheet.refusal(Reason.CIRCUIT_TOO_SHORT, circuit[0] if circuit else None)
    for point in circuit:
        if not sheet.contains(point):
            raise sheet.refusal(Reason.OFF_SHEET, point)
        cell = sheet.cell(point)
        if not sheet.dots[cell]:
            raise sheet.refusal(Reason.CIRCUIT_NO_DOT, point)
        mark = mark or sheet.dots[cell]
        if sheet.dots[cell] != mark:
            raise sheet.refusal(Reason.CIRCUIT_RIVAL_DOT, point)
        if sheet.held[cell]:
            raise sheet.refusal(Reason.CIRCUIT_DEAD_DOT, point)
    for before, point in zip(circuit, circuit[1:] + circuit[:1], strict=True):
        if max(abs(point.x - before.x), abs(point.y - before.y)) > 1:
            raise sheet.refusal(Reason.CIRCUIT_JUMPS, point)
        if point == before:
            raise sheet.refusal(Reason.CIRCUIT_REPEATS, point)
    return tuple(map(sheet.cell, circuit))


def check_simple(sheet: Sheet, ring: Ring) -> None:
    """Refuse a ring that repeats a dot, or crosses itself or a drawn line."""
    seen = set()
    own_diagonals: dict[int, int] = {}
    for start, end in steps(ring):
        if start in seen:
            raise sheet.refusal(Reason.CIRCUIT_REPEATS, sheet.point(start))
        seen.add(start)
        if across := diagonal(sheet, start, end):
            square, corners = across
            if own_diagonals.setdefault(square, corners) != corners:
                raise sheet.refusal(Reason.CIRCUIT_CROSSES_ITSELF, sheet.point(start))
            if sheet.diagonals[square] not in (0, corners):
                raise sheet.refusal(Reason.CIRCUIT_CROSSES_LINE, sheet.point(start))


def check_capturing(sheet: Sheet, ring: Ring) -> None:
    """Refuse a tournament ring with no captive, or one that merely extends an older ring."""
    mark = sheet.dots[ring[0]]
    inside = inner_cells(sheet, ring)
    if not holds_rival(sheet, inside, mark):
        raise sheet.refusal(Reason.RING_CAPTURES_NOTHING, sheet.point(ring[0]))
    contained = (
        older
        for older in sheet.rings
        if all(map(sheet.is_live, older)) and not inside.isdisjoint(inner_cells(sheet, older))
    )
    for group in _touching_groups(contained):
        if len(shared := group.intersection(ring)) > 1:
            raise sheet.refusal(Reason.RING_OVERLAPS, sheet.point(min(shared)))


def _touching_groups(rings: Iterable[Ring]) -> list[set[int]]:
    """The dots of rings that touch each other, which count as one ring on zagram.org."""
    groups: list[set[int]] = []
    for ring in rings:
        joined = set(ring).union(*(group for group in groups if not group.isdisjoint(ring)))
        groups = [*(group for group in groups if group.isdisjoint(ring)), joined]
    return groups


def draw_as_written(sheet: Sheet, circuits: tuple[Circuit, ...]) -> None:
    """Draw the rings of one move of a record. They may overlap, as the kropla engine's do."""
    for ring in [closed_chain(sheet, circuit) for circuit in circuits]:
        for cell in ring:
            if sheet.control[cell] != sheet.dots[cell]:
                raise sheet.refusal(Reason.CIRCUIT_DEAD_DOT, sheet.point(cell))
        draw(sheet, ring)
