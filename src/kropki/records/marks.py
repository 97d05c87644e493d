"""The marks and labels that an annotator put on a position, from SGF's markup properties."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from string import ascii_letters, ascii_lowercase
from typing import Literal, NamedTuple

from kropki.records.record import Address, Properties, Record
from kropki.records.sgf.values import MAX_SIDE, read_point, read_point_list, read_text
from kropki.rules.point import Point

Shape = Literal["circle", "square", "triangle", "cross", "selected", "label", "arrow", "line"]
# M and L are the mark and the letters of SGF's first version.
SHAPES: dict[str, Shape] = {
    "CR": "circle", "SQ": "square", "TR": "triangle", "MA": "cross", "M": "cross",
    "SL": "selected", "LB": "label", "L": "label", "AR": "arrow", "LN": "line",
}  # fmt: skip
MAX_MARKS, MAX_LABEL_LENGTH = 10_000, 12
# SGF's letters end at 51. On a larger sheet, which only JSON holds, the number itself is written.
_COORDINATES = [*ascii_letters, *map(str, range(MAX_SIDE, 100))]
_POINT = re.compile(r"([A-Za-z]|5[2-9]|[6-9][0-9])" * 2)


class Mark(NamedTuple):
    shape: Shape
    point: Point
    text: str = ""
    """What a label says."""
    to: Point | None = None
    """Where an arrow or a line ends."""


def marks_at(record: Record, address: Address) -> list[Mark]:
    """The marks of a position that lie on the sheet. Each lasts only until the next step."""
    width, height = record.settings.width, record.settings.height
    marks = islice(_marks_in(_properties_at(record, address)), MAX_MARKS)
    return [
        mark
        for mark in dict.fromkeys(marks)
        if all(x < width and y < height for x, y in (mark.point, mark.to or mark.point))
    ]


def _read_point(value: str) -> Point:
    written = _POINT.fullmatch(value)
    return Point(*map(_COORDINATES.index, written.groups())) if written else read_point(value)


def is_drawable(name: str, value: str, width: int, height: int) -> bool:
    """Whether a value of one of the SHAPES names points of the sheet."""
    ends = value.split(":", 1)[: 1 if SHAPES[name] == "label" else 2]
    try:
        next(_read_marks(name, value, 0), None)
        return not value.strip() or all(x < width and y < height for x, y in map(_read_point, ends))
    except ValueError:
        return False


def _read_marks(name: str, value: str, index: int) -> Iterator[Mark]:
    """The marks of a property's value number `index`. A bad value is a ValueError."""
    shape = SHAPES[name]
    first, _, second = value.partition(":")
    if name == "L":
        yield Mark(shape, read_point(value), ascii_lowercase[index % 26])
    elif shape == "label":
        text = " ".join(read_text(second[:200]).split())[:MAX_LABEL_LENGTH]
        yield Mark(shape, _read_point(first), text)
    elif shape in ("arrow", "line"):
        yield Mark(shape, _read_point(first), to=_read_point(second))
    elif _POINT.fullmatch(value):
        yield Mark(shape, _read_point(value))
    else:
        yield from (Mark(shape, point) for point in read_point_list(value))


def _marks_in(properties: Properties) -> Iterator[Mark]:
    for name in SHAPES:
        for index, value in enumerate(properties.get(name, ())):
            # The SGF reader has warned of a bad value.
            with suppress(ValueError):
                yield from _read_marks(name, value, index)


def _properties_at(record: Record, address: Address) -> Properties:
    line = record.lines[address.line]
    if not address.depth:
        return _properties_at(record, line.start) if line.start else record.sgf
    step = line.steps[address.depth - 1]
    # An ending inferred from the result has no node, so the last node's marks stay in view.
    if step.implied and step.move and not step.move.point and not step.sgf:
        return line.steps[address.depth - 2].sgf if address.depth > 1 else record.sgf
    return step.sgf
