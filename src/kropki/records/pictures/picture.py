"""What a picture shows, taken from a record at one position."""

from collections.abc import Sequence

from kropki.records.marks import marks_at
from kropki.records.record import Address, Record
from kropki.records.replay import position
from kropki.rules.outlines import territory_outlines
from kropki.rules.point import Circuit, Point

XY = tuple[float, float]
"""Measured in squares of the sheet, from its top left point."""
Path = Sequence[XY]


class Picture:
    def __init__(self, record: Record, at: Address, *, numbers: bool) -> None:
        self.referee = referee = position(record, at)
        self.sheet = referee.sheet
        self.marks = marks_at(record, at)
        recent = reversed(referee.moves[-2 * referee.settings.players :])
        dots = (move.point for move in recent if move.point and move.player not in referee.out)
        self.last_dot = next(dots, None)
        self.numbers = _move_numbers(record, at) if numbers else {}

    def area(self, player: int) -> list[Circuit]:
        """The outlines of a player's territories, to be filled by the even-odd rule."""
        return list(map(self.sheet.circuit, territory_outlines(self.sheet, player + 1)))

    def rings(self, player: int) -> list[Circuit]:
        """A player's drawn circuits, which may run inside their area, and their counted pools."""
        sheet, moves = self.sheet, self.referee.moves
        drawn = [sheet.circuit(ring) for ring in sheet.rings if all(map(sheet.is_live, ring))]
        pools = moves[-1].circuits if moves and moves[-1].action == "finish" else ()
        return [ring for ring in (*drawn, *pools) if sheet.owner_of(ring) == player]


def _move_numbers(record: Record, at: Address) -> dict[Point, int]:
    numbers, count = {}, 0
    for step in record.steps_to(at):
        count += step.numbered
        if step.move and step.move.point and not step.implied:
            numbers[step.move.point] = count
    return numbers
