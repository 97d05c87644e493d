"""What a picture shows, taken from a record at one position."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kropki.records.errors import RecordError
from kropki.records.marks import marks_at
from kropki.records.pictures.diagram import MAX_CAPTION_LENGTH, Crop, Diagram
from kropki.records.record import Address, Record, Step
from kropki.records.replay import position
from kropki.rules.errors import Reason
from kropki.rules.outlines import territory_outlines
from kropki.rules.point import Circuit, Point
from kropki.rules.sheet import Sheet

XY = tuple[float, float]
"""Measured in squares of the sheet, from its top left point."""
Path = Sequence[XY]


class NumberedMove(NamedTuple):
    number: int
    player: int
    point: Point | None


class Picture:
    def __init__(
        self, record: Record, at: Address, *, numbers: bool = False, diagram: Diagram | None = None
    ) -> None:
        self.referee = referee = position(record, at)
        self.sheet = sheet = referee.sheet
        self.diagram, wanted = diagram, diagram or Diagram()
        _check(wanted, sheet)
        whole = Point(0, 0), Point(sheet.width - 1, sheet.height - 1)
        self.crop = Crop.between(*(wanted.corners or whole))
        self.marks = [*marks_at(record, at), *wanted.marks]
        recent = reversed(referee.moves[-2 * referee.settings.players :])
        dots = (move.point for move in recent if move.point and move.player not in referee.out)
        # In a diagram, the ring around the last dot would read as a mark.
        self.last_dot = None if diagram else next(dots, None)
        first = wanted.first or int(numbers)
        moves = list(_numbered(record.steps_to(at), first, wanted.renumber)) if first else []
        self.numbers = {move.point: move.number for move in moves if move.point}
        self.elsewhere = [
            move for move in moves if not (move.point and self.crop.shows(move.point))
        ]
        """The numbered moves that lie outside the crop, or that place no dot."""

    def area(self, player: int) -> list[Circuit]:
        """The outlines of a player's territories, to be filled by the even-odd rule."""
        return list(map(self.sheet.circuit, territory_outlines(self.sheet, player + 1)))

    def rings(self, player: int) -> list[Circuit]:
        """A player's drawn circuits, which may run inside their area, and their counted pools."""
        sheet, moves = self.sheet, self.referee.moves
        drawn = [sheet.circuit(ring) for ring in sheet.rings if all(map(sheet.is_live, ring))]
        pools = moves[-1].circuits if moves and moves[-1].action == "finish" else ()
        return [ring for ring in (*drawn, *pools) if sheet.owner_of(ring) == player]


def _check(diagram: Diagram, sheet: Sheet) -> None:
    if len(diagram.caption) > MAX_CAPTION_LENGTH:
        raise RecordError(f"a caption may hold {MAX_CAPTION_LENGTH} characters at most")
    ends = (point for mark in diagram.marks for point in (mark.point, mark.to) if point)
    for point in (*(diagram.corners or ()), *ends):
        if not sheet.contains(point):
            raise RecordError(Reason.OFF_SHEET(point=point.name(sheet.height)))


def _numbered(steps: list[Step], first: int, renumber: bool) -> Iterator[NumberedMove]:
    count, skipped = 0, first - 1 if renumber else 0
    for step in steps:
        count += step.numbered
        move = step.move
        if move and count >= first and (step.numbered or (move.point and not step.implied)):
            yield NumberedMove(count - skipped, move.player or 0, move.point)
