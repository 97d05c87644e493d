"""Where one or two dots could cut something off from the edge.

This only selects the moves that the proof search gives to the referee. Sets of points are
bitboards: integers with a bit for each cell. A *group* is a player's points that straight
steps join.
"""

from collections.abc import Iterator
from typing import NamedTuple

from kropki.rules.sheet import Sheet

_DIGITS = [bytes(b"01"[value == mark] for value in range(256)) for mark in range(3)]
CACHE_SIZE = 8
"""Results kept for each group. Scanning more of them costs more time than it saves."""


class Cuts(NamedTuple):
    """The free points that cut a group off from the edge: by themselves, or in pairs."""

    alone: int = 0
    paired: int = 0
    """A dot on one of these threatens to capture with a second."""


class _Cached(NamedTuple):
    """A result, which stays valid for as long as the points in `seen` are unchanged."""

    seen: int
    passable: int
    free: int
    cuts: Cuts


def cells_in(points: int) -> Iterator[int]:
    while points:
        lowest = points & -points
        yield lowest.bit_length() - 1
        points ^= lowest


class CutFinder:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._stride = sheet, sheet.stride
        everywhere = sum(1 << cell for cell in sheet.cells())
        self.edge = everywhere & self._beside(~everywhere)
        self._cache: dict[tuple[int, bool], list[_Cached]] = {}
        self._seen = 0

    def points_of(self, mark: int) -> int:
        """The points that a player controls, or the free ones for 0."""
        return int(self._sheet.control.translate(_DIGITS[mark])[::-1], 2)

    def ungrounded_groups(self, mark: int, among: int = -1) -> Iterator[int]:
        """A player's groups that do not touch the edge, and have a point `among` these."""
        points = self.points_of(mark)
        waiting = points & among & ~self._flood(points & self.edge, points)
        while waiting:
            group = self._flood(waiting & -waiting, points)
            waiting &= ~group
            yield group

    def cuts(self, mark: int, among: int = -1, *, pairs: bool) -> Cuts:
        """The cuts of all the ungrounded groups of the defender `mark`."""
        free = self.points_of(0)
        passable = free | self.points_of(mark)
        alone = paired = 0
        for group in self.ungrounded_groups(mark, among):
            found = self._cuts_of(group, passable, free, pairs=pairs)
            alone |= found.alone
            paired |= found.paired
        return Cuts(alone, paired)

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

    def _cuts_of(self, group: int, passable: int, free: int, *, pairs: bool) -> Cuts:
        cached = self._cache.setdefault((group, pairs), [])
        for seen, was_passable, was_free, cuts in cached:
            if passable & seen == was_passable and free & seen == was_free:
                return cuts
        self._seen = 0
        alone, paired = self._single_cuts(group, passable, free), 0
        if pairs:
            # Dots that shut a group in block every path out, so one of them is on this path.
            for cell in cells_in(self._path_out(group, passable) & free & ~alone):
                if second := self._single_cuts(group, passable ^ 1 << cell, free & ~alone):
                    paired |= second | 1 << cell
        seen, cuts = self._seen, Cuts(alone, paired)
        cached[:] = [_Cached(seen, passable & seen, free & seen, cuts), *cached[:CACHE_SIZE]]
        return cuts

    def _single_cuts(self, group: int, passable: int, free: int) -> int:
        """The free points that lie on every path out."""
        cuts, candidates = 0, self._path_out(group, passable) & free
        while candidates:
            candidate = candidates & -candidates
            if other_path := self._path_out(group, passable ^ candidate):
                candidates &= other_path
            else:
                cuts |= candidate
                candidates ^= candidate
        return cuts

    def _path_out(self, group: int, passable: int) -> int:
        """A shortest path from a group to the edge, or 0. Adds what it relied on to `_seen`."""
        frontiers, frontier, reached = [], group, group
        while not frontier & self.edge:
            frontiers.append(frontier)
            frontier = self._beside(frontier) & passable & ~reached
            if not frontier:
                self._seen |= self._beside(reached)
                return 0
            reached |= frontier
        path, step = 0, self.edge
        for earlier in (frontier, *frontiers[:0:-1]):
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
