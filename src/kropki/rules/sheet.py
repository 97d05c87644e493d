"""The position: dots, territories and their running totals, with a journal for undo.

A *cell* is a point's index in flat arrays that have a border of one cell all round, so that
neighbours need no bounds test. A *mark* is a player's number plus one, leaving 0 for nobody.
A square goes by the cell of its top left corner.
"""

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple, Self

from kropki.rules.errors import IllegalMoveError, Reason
from kropki.rules.point import Circuit, Point

OUTSIDE = 255
TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT = 1, 2, 4, 8
ALL_CORNERS = 15
HALVES = [max(0, corners.bit_count() - 2) for corners in range(16)]
"""The area of the part of a square that spans these corners: three make a half, four a whole."""

Ring = tuple[int, ...]
"""A circuit, as cells."""


class Checkpoint(NamedTuple):
    changes: int
    rings: int
    free: int
    halves: tuple[int, ...]
    captured: tuple[int, ...]


class Sheet:
    def __init__(self, width: int, height: int, players: int) -> None:
        self.width, self.height = width, height
        self.stride = stride = width + 2
        size = stride * (height + 2)
        self.sides = (-stride, 1, stride, -1)
        """Steps up, right, down and left."""
        self.dots = bytearray(size)
        self.held = bytearray(size)
        """Whose outermost territory a point lies strictly inside."""
        self.control = bytearray([OUTSIDE]) * size
        """Who holds a point, or else whose dot is on it. Free points are 0."""
        for y in range(height):
            start = self.cell(Point(0, y))
            self.control[start : start + width] = bytes(width)
        self.square_owners = bytearray(size)
        self.square_corners = bytearray(size)
        """The corners that span the owned part of a square."""
        self.diagonals = bytearray(size)
        """The corners that a line drawn across a square joins."""
        self.rings: list[Ring] = []
        """The rings drawn so far. Automatic paper lines add none: `outlines` finds theirs."""
        self.free = width * height
        self.halves = [0] * players
        """Each player's area, in halves of a square."""
        self.captured = [0] * players
        self._journal: list[tuple[bytearray, int, int]] = []

    def copy(self) -> Self:
        """An independent sheet, which can be rolled back as far as this one."""
        twin = copy(self)
        parts = {name: copy(part) for name, part in vars(self).items()}
        vars(twin).update(parts)
        own = {id(getattr(self, name)): part for name, part in parts.items()}
        twin._journal = [(own[id(layer)], cell, value) for layer, cell, value in self._journal]
        return twin

    def contains(self, point: Point) -> bool:
        return 0 <= point.x < self.width and 0 <= point.y < self.height

    def cell(self, point: Point) -> int:
        return (point.y + 1) * self.stride + point.x + 1

    def point(self, cell: int) -> Point:
        y, x = divmod(cell, self.stride)
        return Point(x - 1, y - 1)

    def refusal(self, reason: Reason, point: Point | None) -> IllegalMoveError:
        """An error that calls its point by the name that it has on this sheet."""
        return IllegalMoveError(reason, point, height=self.height)

    def circuit(self, ring: Ring) -> Circuit:
        return tuple(map(self.point, ring))

    def cells(self) -> Iterator[int]:
        """Every point of the sheet, row by row."""
        for y in range(1, self.height + 1):
            yield from range(y * self.stride + 1, y * self.stride + 1 + self.width)

    def is_live(self, cell: int) -> bool:
        return bool(self.dots[cell]) and not self.held[cell]

    def owner_of(self, circuit: Circuit) -> int:
        """The player whose dot a circuit starts on, or -1."""
        starts_on_sheet = circuit and self.contains(circuit[0])
        return self.dots[self.cell(circuit[0])] - 1 if starts_on_sheet else -1

    def gaps_around(self, cell: int, mark: int) -> list[int]:
        """One neighbour from each gap between the cells that `mark` controls around a point.

        A dot with fewer than two gaps around it divides nothing, which settles most moves.
        """
        control = self.control
        gaps = []
        before = self.sides[-1]
        for side in self.sides:
            if control[cell + side] != mark and (
                control[cell + before] == mark or control[cell + before + side] == mark
            ):
                gaps.append(cell + side)
            before = side
        return gaps

    def put_dot(self, cell: int, mark: int) -> None:
        self.change(self.dots, cell, mark)
        self.change(self.control, cell, mark)
        self.free -= 1

    def put_held_dot(self, cell: int, mark: int) -> None:
        """Put a dot inside a territory, as only a set-up can."""
        self.change(self.dots, cell, mark)
        self.captured[self.held[cell] - 1] += self.held[cell] != mark

    def hold(self, cell: int, mark: int) -> None:
        """Bring a point inside a territory, which takes it from any inner one."""
        dot, holder = self.dots[cell], self.held[cell]
        if not self.control[cell]:
            self.free -= 1
        if dot and holder and dot != holder:
            self.captured[holder - 1] -= 1
        if dot and dot != mark:
            self.captured[mark - 1] += 1
        self.change(self.held, cell, mark)
        self.change(self.control, cell, mark)

    def cover(self, square: int, mark: int, corners: int) -> None:
        """Add the part of a square that spans `corners` to a player's area."""
        owner, covered = self.square_owners[square], self.square_corners[square]
        if owner == mark:
            corners |= covered
            if corners == covered:
                return
        if owner:
            self.halves[owner - 1] -= HALVES[covered]
        self.halves[mark - 1] += HALVES[corners]
        self.change(self.square_owners, square, mark)
        self.change(self.square_corners, square, corners)

    def change(self, layer: bytearray, cell: int, value: int) -> None:
        self._journal.append((layer, cell, layer[cell]))
        layer[cell] = value

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(
            len(self._journal), len(self.rings), self.free, tuple(self.halves), tuple(self.captured)
        )

    def roll_back(self, checkpoint: Checkpoint) -> None:
        while len(self._journal) > checkpoint.changes:
            layer, cell, value = self._journal.pop()
            layer[cell] = value
        del self.rings[checkpoint.rings :]
        self.free = checkpoint.free
        self.halves = list(checkpoint.halves)
        self.captured = list(checkpoint.captured)
