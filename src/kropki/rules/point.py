"""A crossing of the sheet's lines."""

from typing import NamedTuple


class Point(NamedTuple):
    """A point, counted from 0 at the top left."""

    x: int
    y: int

    def __str__(self) -> str:
        return f"({self.x}, {self.y})"

    def name(self, height: int) -> str:
        """Column-row from 1 at the bottom left, as players say it."""
        # A point off the sheet can have a negative number, whose sign would read as the dash.
        return "-".join(f"({n})" if n < 0 else str(n) for n in (self.x + 1, height - self.y))


Circuit = tuple[Point, ...]
"""The dots of a closed line, in order. The first is not repeated at the end."""
