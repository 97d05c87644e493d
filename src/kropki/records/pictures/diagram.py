"""What makes a picture a diagram for a forum or a handout."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from kropki.records.marks import Mark
from kropki.rules.point import Point

MAX_CAPTION_LENGTH = 500


class Crop(NamedTuple):
    """A part of the sheet, with its first and last columns and rows."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def between(cls, one: Point, other: Point) -> Self:
        (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
        return cls(left, top, right, bottom)

    def shows(self, point: Point) -> bool:
        return self.left <= point.x <= self.right and self.top <= point.y <= self.bottom


@dataclass(frozen=True)
class Diagram:
    """A diagram has no words but its caption, so it suits any language."""

    corners: tuple[Point, Point] | None = None
    """Two opposite corners of the part to show."""
    first: int | None = None
    """The first move to number. The last is the position's own."""
    renumber: bool = False
    """Whether that move is shown as 1."""
    marks: tuple[Mark, ...] = ()
    """Drawn besides the record's."""
    caption: str = ""
