"""The index of one game, in which `shapes` are found without a replay.

It lists the dots of the main line, each with the step that put it and the step that enclosed it.
It also has each dot's neighbours at the moment when it was put, as *bit planes*: one plane says,
for every dot in turn, whether the point at one offset from it held a dot of the same player, and
another whether it held a rival's. A point off the sheet sets both. Joined over thousands of games,
a plane is one long integer, and one AND of two planes tests millions of moves.

The index is stored, so a change to its layout needs a migration that builds it again.
"""

import struct
from collections.abc import Sequence
from typing import NamedTuple

from kropki.records.record import Address, Record, Step
from kropki.records.replay import position, take_step
from kropki.rules.point import Point
from kropki.rules.referee import Referee
from kropki.rules.settings import MAX_PLAYERS

REACH = 2
_SIDE = 2 * REACH + 1
_SQUARE = [(dx, dy) for dy in range(-REACH, REACH + 1) for dx in range(-REACH, REACH + 1)]
NEIGHBOURS = [offset for offset in _SQUARE if any(offset)]
EMPTY, OWN, RIVAL, OUTSIDE = range(4)
NEVER = 2**16 - 1
"""The step of what did not happen. A game must have fewer steps than this."""

_PLANES = 2 * len(NEIGHBOURS)
_BYTES_A_DOT = _PLANES // 8 + 7
_OFF_SHEET = 100
"""A coordinate, and a mark in the grid, that no dot has."""
_SEEN_BY = [
    bytes({0: EMPTY, player + 1: OWN, _OFF_SHEET: OUTSIDE}.get(mark, RIVAL) for mark in range(256))
    for player in range(MAX_PLAYERS)
]
_DIGITS = [bytes.maketrans(bytes(range(4)), digits) for digits in (b"0101", b"0011")]


class Dots(NamedTuple):
    """In the order of play, with a few off the sheet at the end to make a multiple of 8."""

    cells: str
    """A character for each, `chr(cell(x, y))`, which `find` looks up quickly."""
    xs: bytes
    ys: bytes
    players: bytes
    put: Sequence[int]
    """How many steps have been played when it appears: 0 for a start dot."""
    enclosed: Sequence[int]


def cell(x: int, y: int) -> int:
    return x + 256 * y


def build_index(record: Record) -> tuple[bytes, Referee]:
    """The index, and the game at the end of the main line."""
    referee = position(record, Address(0, 0))
    sheet, held = referee.sheet, b""
    dots = [(point, player, 0) for player, point in record.settings.setup]
    enclosed: dict[int, int] = {}
    cells = [sheet.cell(point) for point, _, _ in dots]
    for depth, step in enumerate([Step(), *record.main_line]):
        take_step(referee, step)
        if step.move and step.move.point:
            dots.append((step.move.point, step.move.player or 0, depth))
            cells.append(sheet.cell(step.move.point))
        if sheet.held != held:
            held = bytes(sheet.held)
            enclosed = {n: depth for n, at in enumerate(cells) if held[at]} | enclosed
    planes = _planes(sheet.width, sheet.height, dots)
    dots += [(Point(_OFF_SHEET, _OFF_SHEET), 0, NEVER)] * (-len(dots) % 8)
    numbers = [
        *(cell(*point) for point, _, _ in dots),
        *(depth for _, _, depth in dots),
        *(enclosed.get(n, NEVER) for n in range(len(dots))),
    ]
    players = bytes(player for _, player, _ in dots)
    return planes + struct.pack(f"<{len(numbers)}H", *numbers) + players, referee


def _planes(width: int, height: int, dots: list[tuple[Point, int, int]]) -> bytes:
    """For each 8 dots, a byte of each plane."""
    stride = width + 2 * REACH
    grid = bytearray([_OFF_SHEET]) * (stride * (height + 2 * REACH))
    for y in range(REACH, REACH + height):
        grid[y * stride + REACH : y * stride + REACH + width] = bytes(width)
    squares = bytearray()
    for (x, y), player, _ in dots:
        corner = y * stride + x
        rows = [grid[at : at + _SIDE] for at in range(corner, corner + _SIDE * stride, stride)]
        squares += b"".join(rows).translate(_SEEN_BY[player])
        grid[corner + REACH * stride + REACH] = player + 1
    groups = -(-len(dots) // 8)
    planes = bytearray(groups * _PLANES)
    for number, offset in enumerate(NEIGHBOURS):
        seen = squares[_SQUARE.index(offset) :: len(_SQUARE)][::-1]
        for bit, digits in enumerate(_DIGITS):
            plane = int(b"0" + seen.translate(digits), 2)
            planes[2 * number + bit :: _PLANES] = plane.to_bytes(groups, "little")
    return bytes(planes)


def count_dots(index: bytes) -> int:
    """0 if the index is damaged."""
    return 0 if len(index) % (8 * _BYTES_A_DOT) else len(index) // _BYTES_A_DOT


def read_dots(index: bytes) -> Dots:
    count = count_dots(index)
    start = count * _PLANES // 8
    cells = index[start : start + 2 * count]
    steps = memoryview(index)[start + 2 * count : start + 6 * count].cast("H")
    text = cells.decode("utf-16-le", "replace")
    return Dots(text, cells[::2], cells[1::2], index[-count:], steps[:count], steps[count:])


def read_planes(indexes: list[bytes]) -> dict[tuple[int, int], tuple[int, ...]]:
    """By a neighbour's offset and then its state, a bit for each dot of these games in turn."""
    joined = b"".join(index[: count_dots(index) * _PLANES // 8] for index in indexes)
    planes = [int.from_bytes(joined[number::_PLANES], "little") for number in range(_PLANES)]
    every = (1 << len(joined) // _PLANES * 8) - 1
    states: dict[tuple[int, int], tuple[int, ...]] = {}
    for offset, own, rival in zip(NEIGHBOURS, planes[::2], planes[1::2], strict=True):
        both = own & rival
        states[offset] = (every ^ (own | rival), own ^ both, rival ^ both, both)
    return states
