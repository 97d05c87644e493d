"""The options of `kropki convert` that describe a diagram. Points are named as on the board."""

import re

from kropki.cli.terminal import CommandError
from kropki.records.marks import MAX_LABEL_LENGTH, Mark, Shape
from kropki.rules.messages import quoted
from kropki.rules.point import Point

_POINT = r"([0-9]{1,4})-([0-9]{1,4})"
_SHAPES: dict[str, Shape] = {
    "circle": "circle", "square": "square", "triangle": "triangle", "cross": "cross",
}  # fmt: skip


def read_moves(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise CommandError(
            f"--moves takes a first and a last move, as in 40-55, not {quoted(text)}"
        )
    return int(found[1]), int(found[2])


def read_corners(text: str, height: int) -> tuple[Point, Point]:
    found = re.fullmatch(f"{_POINT}:{_POINT}", text)
    if not found:
        raise CommandError(f"--crop takes two corners, as in 12-8:25-20, not {quoted(text)}")
    return _point(found[1], found[2], height), _point(found[3], found[4], height)


def read_mark(text: str, height: int) -> Mark:
    found = re.fullmatch(f"{_POINT}(?::{_POINT}|=(.{{1,{MAX_LABEL_LENGTH}}}))", text)
    if not found:
        forms = f"20-17=triangle, 20-17=A (up to {MAX_LABEL_LENGTH} characters) or 20-17:22-19"
        raise CommandError(f"--mark takes the form {forms}, not {quoted(text)}")
    point, word = _point(found[1], found[2], height), found[5]
    if word is None:
        return Mark("arrow", point, to=_point(found[3], found[4], height))
    return Mark(_SHAPES[word], point) if word in _SHAPES else Mark("label", point, word)


def _point(column: str, row: str, height: int) -> Point:
    return Point(int(column) - 1, height - int(row))
