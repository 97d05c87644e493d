"""Reading ladders."""

import numba
import pytest

from kropki.engine.board.position import position_of
from kropki.engine.tactics.ladders import LadderReader, read_ladder
from kropki.engine.tactics.threats import find_threats
from kropki.rules.game import referee_of
from tests.helpers import find, from_diagram, orientations

LADDER = """
    . . . . . . . . . .
    . . . A A . . . . .
    . . A B B * . . . .
    . . A A . . . . . .
    . . . . . . . . . .
    . . . . . . . . . .
    . . . . . . . . . .
    . . . . . . . . . .
    . . . . . . . . . .
"""


@numba.njit
def ladder_gain(board, reader, cell):
    return read_ladder(board, reader, cell, board.turn, 3 - board.turn)


def with_dots(text, symbol, *points):
    rows = [line.split() for line in text.strip().splitlines()]
    for x, y in points:
        rows[y][x] = symbol
    return "\n".join(map(" ".join, rows))


@pytest.mark.parametrize(
    ("text", "works"),
    [
        (LADDER, False),
        (with_dots(LADDER, "A", (7, 6)), True),
        (with_dots(with_dots(LADDER, "A", (7, 6)), "B", (5, 4)), False),
        (with_dots(with_dots(LADDER, "A", (7, 6)), "B", (5, 1), (6, 2)), False),
    ],
    ids=["to the edge", "into a helper", "into a breaker", "with a counter-capture"],
)
def test_a_ladder_is_read_to_its_end(text, works):
    for turned in orientations(text):
        referee = referee_of(from_diagram(turned, "sport"))
        board = position_of(referee)
        find_threats(board)
        gain = ladder_gain(board, LadderReader(), referee.sheet.cell(find(turned, "*")))

        assert (gain > 0) == works
        assert bytes(board.control[: board.cells]) == bytes(referee.sheet.control)
