"""SGF's values: texts, numbers, points and rings. A value that makes no sense is a RecordError."""

import math
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from string import ascii_letters

from kropki.records.errors import RecordError
from kropki.records.messages import FieldFault, SgfFault
from kropki.records.sgf.recovery import unclosed_bracket
from kropki.rules.move import as_circuits
from kropki.rules.point import Circuit, Point

COLOURS = ("B", "W")
MAX_SIDE = len(ascii_letters)
OWN_NAME = "kropki.py"
"""Our `AP`. Plain "Kropki" is another program, whose files are read by their own conventions."""
OWN_MOVE = "KA"
"""Our private property, `KA[resign:W]`, for the actions that SGF has no move for."""
OWN_JOIN = "KJ"
"""Marks a node as part of the move before. oppai's parser drops a move with several values."""
OWN_RULES = "KR"
"""What `RU` would say, in a file whose `RU` is written for KataGoDots."""
OWN_ORDER = "KS"
"""The start dots in their order, where that decides which of two crossing rings is closed."""
_MAX_POINT_LENGTH = 100
"""With the white space of a wrapped line."""
_PLAYERS = {"B": 0, "1": 0, "BLACK": 0, "BLUE": 0, "W": 1, "2": 1, "WHITE": 1, "RED": 1}
_COORDINATES = {letter: index for index, letter in enumerate(ascii_letters)}
_ESCAPE = re.compile(r"\\(?:\r\n|\n\r|[\r\n]|(.))", re.DOTALL)
_CHUNK = re.compile(r"(?:[^\\]++|\\(?:\r\n|\n\r|.)?){1,10000}+", re.DOTALL)
_PIECE = re.compile(r"\\.|[\\\]]", re.DOTALL)


def read_text(value: str) -> str:
    if "\\" not in value:
        return value
    # `sub` holds a string for each escape until it is done, too much memory for a huge text.
    chunks = (chunk[0] for chunk in _CHUNK.finditer(value))
    return "".join(_ESCAPE.sub(lambda match: match[1] or "", chunk) for chunk in chunks)


def write_text(text: str) -> str:
    return text.replace("\\", "\\\\").replace("]", "\\]")


def read_name(value: str) -> str:
    """Sites pad names with spaces. Only an escaped space at either end belongs to the name."""
    name = value.strip(" ")
    ends_in_escape = (len(name) - len(name.rstrip("\\"))) % 2
    return read_text(name + " " * ends_in_escape)


def write_name(name: str) -> str:
    return re.sub(r"\A | \Z", r"\\ ", write_text(name))


def safely_escaped(value: str) -> str:
    """Escape what is still bare in an escaped value, so that it is read back as it is."""
    value = _PIECE.sub(lambda match: match[0] if len(match[0]) == 2 else "\\" + match[0], value)
    return value if unclosed_bracket(value) is None else "\\[".join(value.rsplit("[", 1))


def read_player(value: str) -> int | None:
    return _PLAYERS.get(value.strip().upper())


def read_number(value: str) -> float:
    try:
        if math.isfinite(number := float(value.replace(",", "."))):
            return number
    except ValueError:
        pass
    raise RecordError(FieldFault.FLOAT_TYPE())


def write_number(number: float) -> str:
    return format(Decimal(repr(float(number))), "f").removesuffix(".0")


def read_points(value: str) -> list[Point]:
    try:
        numbers = [_COORDINATES[letter] for letter in "".join(value.split())]
        return list(map(Point._make, zip(numbers[::2], numbers[1::2], strict=True)))
    except (KeyError, ValueError):
        raise RecordError(SgfFault.BAD_POINT()) from None


def read_point(value: str) -> Point:
    points = read_points(value) if len(value) <= _MAX_POINT_LENGTH else []
    if len(points) != 1:
        raise RecordError(SgfFault.BAD_POINT())
    return points[0]


def write_points(points: Iterable[Point]) -> str:
    return "".join(ascii_letters[x] + ascii_letters[y] for x, y in points)


def read_point_list(value: str) -> Iterator[Point]:
    """Nothing, a point, or every point of the rectangle between two."""
    if value.strip():
        xs, ys = zip(*map(read_point, value.split(":", 1)), strict=True)
        for y in range(min(ys), max(ys) + 1):
            yield from (Point(x, y) for x in range(min(xs), max(xs) + 1))


def read_rings(value: str) -> tuple[Circuit, ...]:
    """What follows each full stop, closed or not."""
    return as_circuits(read_points(ring) for ring in value.split(".")[1:] if ring.strip())


def write_rings(rings: Iterable[Circuit]) -> str:
    return "".join("." + write_points((*ring, *ring[:1])) for ring in rings)
