"""Where one or two dots could cut something off from the edge.

This only says which moves are worth showing to the referee. A set of points is an integer with
a bit for each cell of the sheet. A *group* is a player's points that straight steps join.
"""

from collections.abc import Iterator
from typing import NamedTuple

from kropki.rules.sheet import Sheet

_DIGITS = [bytes(b"01"[value == mark] for value in range(256)) for mark in range(3)]
REMEMBERED = 8
"""Findings kept for each group. Looking through more costs more than it saves."""


class Gates(NamedTuple):
    """The free points on which an attacker shuts a group in."""

    alone: int = 0
    paired: int = 0
    """Each needs a second one, and neither is enough alone."""


class _Finding(NamedTuple):
    """Gates, which stay true for as long as the points that were looked at stay the same."""

    seen: int
    passable: int
    free: int
    gates: Gates


def cells_in(points: int) -> Iterator[int]:
    while points:
        lowest = points & -points
        yield lowest.bit_length() - 1
        points ^= lowest


class Escapes:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._stride = sheet, sheet.stride
        everywhere = sum(1 << cell for cell in sheet.cells())
        self.edge = everywhere & self._beside(~everywhere)
        self._findings: dict[tuple[int, bool], list[_Finding]] = {}
        self._seen = 0

    def points_of(self, mark: int) -> int:
        """The points that a player controls, or the free ones for 0."""
        return int(self._sheet.control.translate(_DIGITS[mark])[::-1], 2)

    def loose_groups(self, mark: int, among: int = -1) -> Iterator[int]:
        """A player's groups that do not touch the edge, and have a point `among` these."""
        points = self.points_of(mark)
        waiting = points & among & ~self._flood(points & self.edge, points)
        while waiting:
            group = self._flood(waiting & -waiting, points)
            waiting &= ~group
            yield group

    def gates(self, mark: int, among: int = -1, *, pairs: bool) -> Gates:
        """The gates of all the loose groups of the defender `mark`."""
        free = self.points_of(0)
        passable = free | self.points_of(mark)
        alone = paired = 0
        for group in self.loose_groups(mark, among):
            found = self._gates_of(group, passable, free, pairs=pairs)
            alone |= found.alone
            paired |= found.paired
        return Gates(alone, paired)

    def closing(self, mark: int) -> int:
        """The free points on which a dot cuts off anything at all from the defender `mark`."""
        free, around = self.points_of(0), self._sheet.gaps_around
        passable = free | self.points_of(mark)
        closing = 0
        for cell in cells_in(free):
            if len(around(cell, 3 - mark)) > 1:
                rest = passable ^ 1 << cell
                closing |= (self._flood(rest & self.edge, rest) != rest) << cell
        return closing

    def beside_two(self, points: int) -> int:
        """The free points that are a straight step from two or more of these."""
        once = twice = 0
        for cell in cells_in(points):
            twice |= once & self._beside(1 << cell)
            once |= self._beside(1 << cell)
        return twice & self.points_of(0)

    def _gates_of(self, group: int, passable: int, free: int, *, pairs: bool) -> Gates:
        findings = self._findings.setdefault((group, pairs), [])
        for seen, was_passable, was_free, gates in findings:
            if passable & seen == was_passable and free & seen == was_free:
                return gates
        self._seen = 0
        alone, paired = self._single_gates(group, passable, free), 0
        if pairs:
            # Dots that shut a group in block every way out, so one of them is on this way.
            for cell in cells_in(self._way_out(group, passable) & free & ~alone):
                if second := self._single_gates(group, passable ^ 1 << cell, free & ~alone):
                    paired |= second | 1 << cell
        seen, gates = self._seen, Gates(alone, paired)
        findings[:] = [_Finding(seen, passable & seen, free & seen, gates), *findings[:REMEMBERED]]
        return gates

    def _single_gates(self, group: int, passable: int, free: int) -> int:
        """The free points that lie on every way out."""
        gates, suspects = 0, self._way_out(group, passable) & free
        while suspects:
            suspect = suspects & -suspects
            if other_way := self._way_out(group, passable ^ suspect):
                suspects &= other_way
            else:
                gates |= suspect
                suspects ^= suspect
        return gates

    def _way_out(self, group: int, passable: int) -> int:
        """A shortest path from a group to the edge, or 0. Notes which points decided that."""
        waves, wave, reached = [], group, group
        while not wave & self.edge:
            waves.append(wave)
            wave = self._beside(wave) & passable & ~reached
            if not wave:
                self._seen |= self._beside(reached)
                return 0
            reached |= wave
        path, step = 0, self.edge
        for earlier in (wave, *waves[:0:-1]):
            step &= earlier
            step &= -step
            path |= step
            step = self._beside(step)
        self._seen |= path
        return path

    def _flood(self, reached: int, passable: int) -> int:
        while (wider := reached | self._beside(reached) & passable) != reached:
            reached = wider
        return reached

    def _beside(self, points: int) -> int:
        return points << 1 | points >> 1 | points << self._stride | points >> self._stride
