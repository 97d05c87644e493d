"""The territories of a position, as a player would point them out."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from kropki.rules.outlines import outlines, signed_halves, territory_outlines
from kropki.rules.point import Circuit
from kropki.rules.polygon import inner_squares
from kropki.rules.pools import DIAGONALS
from kropki.rules.referee import Referee
from kropki.rules.sheet import Ring, Sheet


@dataclass(frozen=True, slots=True)
class Territory:
    player: int
    outline: Circuit
    """Its dots, clockwise from the leftmost of the top row. The first is not repeated."""
    area: float
    """In squares."""


def territories(referee: Referee) -> list[Territory]:
    """The outermost territories, by player and then from the top of the sheet."""
    sheet = referee.sheet
    found: list[Territory] = []
    for player in range(referee.settings.players):
        if _draws_no_rings(referee):
            borders = [[ring] for ring in territory_outlines(sheet, player + 1)]
        else:
            borders = [outlines(sheet, area.items()) for area in _ringed_areas(sheet, player + 1)]
        measured = sorted(piece for rings in borders for piece in _measured(sheet, rings))
        found += (Territory(player, sheet.circuit(ring), halves / 2) for ring, halves in measured)
    return found


def owner(referee: Referee, cell: int) -> int | None:
    """The player whose territory has this point strictly inside."""
    sheet = referee.sheet
    mark = sheet.control[cell]
    # Automatic paper lines do not mark the owner's own dots as held, since that changes no score.
    surrounded = mark and all(sheet.control[cell + side] == mark for side in sheet.sides)
    return mark - 1 if sheet.held[cell] or (surrounded and _draws_no_rings(referee)) else None


def _draws_no_rings(referee: Referee) -> bool:
    return not (referee.rules.tournament or referee.rules.by_hand)


def _ringed_areas(sheet: Sheet, mark: int) -> Iterator[dict[int, int]]:
    """The squares of each territory, with their corners. Rings that overlap make one territory."""
    areas: dict[int, dict[int, int]] = {}
    # The keys of the areas that have covered a part of each square.
    covering: dict[int, set[int]] = defaultdict(set)
    for key, ring in enumerate(sheet.rings):
        if not sheet.dots[ring[0]] == sheet.control[ring[0]] == mark:
            continue
        area = dict(inner_squares(sheet, ring))
        overlapped = {
            other
            for square, corners in area.items()
            for other in covering[square] & areas.keys()
            if areas[other][square] & corners not in DIAGONALS
        }
        for other in overlapped:
            for square, corners in areas.pop(other).items():
                area[square] = area.get(square, 0) | corners
        areas[key] = area
        for square in area:
            covering[square].add(key)
    yield from areas.values()


def _measured(sheet: Sheet, rings: list[Ring]) -> Iterator[tuple[Ring, int]]:
    """The outer rings of one area, with their halves of a square. The largest loses the holes."""
    sized = sorted(((signed_halves(sheet, ring), ring) for ring in rings), reverse=True)
    holes = sum(halves for halves, _ in sized if halves < 0)
    for index, (halves, ring) in enumerate(sized):
        if halves > 0:
            top = ring.index(min(ring))
            yield ring[top:] + ring[:top], halves + (0 if index else holes)
