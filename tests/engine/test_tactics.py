"""Ladders, and the threats that playouts keep track of."""

from random import Random

import numba
import pytest

from kropki import Game
from kropki.engine.board.position import capturing_cells, position_of
from kropki.engine.jit import new_record
from kropki.engine.tactics.ladders import READER, read_ladder
from kropki.engine.tactics.threats import advance
from kropki.rules.game import referee_of
from kropki.rules.grounding import ungrounded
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


@numba.njit
def play(board, cell):
    advance(board, cell)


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
        gain = ladder_gain(board, new_record(READER), referee.sheet.cell(find(turned, "*")))

        assert (gain > 0) == works
        assert bytes(board.control[: board.cells]) == bytes(referee.sheet.control)


def test_threats_and_grounded_points_follow_a_game():
    random, captures, known = Random(0), 0, 0
    for _ in range(10):
        game = Game(12, 12, "sport")
        referee = referee_of(game)
        board, sheet = position_of(referee), referee.sheet
        while not game.over:
            point = random.choice(game.legal_moves())
            game.play(point)
            play(board, sheet.cell(point))

            loose = {*ungrounded(sheet, 0), *ungrounded(sheet, 1)}
            tied = [cell for cell in sheet.cells() if sheet.control[cell] and cell not in loose]
            assert board.grounded[: board.cells].nonzero()[0].tolist() == tied
            listed = board.threat_cell[: board.threats].tolist()
            for cell in capturing_cells(board, game.turn + 1):
                captures, known = captures + 1, known + (cell in listed)
    # A dot put deep inside a ring that lacks one dot is not noticed until the next search.
    assert known > 0.7 * captures
