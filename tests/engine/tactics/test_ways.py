"""Ways to the edge, and the dot against a large ring."""

import pytest

from kropki import Game
from kropki.engine.board.position import position_of
from kropki.engine.tactics.ways import Ways, looseness, ring_blocker
from kropki.rules.game import referee_of
from kropki.training.plans import ring
from tests.helpers import find, from_diagram


def test_a_point_counts_less_the_nearer_it_is_to_the_edge():
    board = position_of(
        referee_of(from_diagram(". . . . .\n. . . . .\nB B A . .\n. . . . .\n. . . . ."))
    )

    assert looseness(board, Ways(), 1) == pytest.approx(2 / (2 + 4))
    assert looseness(board, Ways(), 2) == 0


def blocker_against(points, rules="paper"):
    rows = [["B" if (x, y) in points else "." for x in range(30)] for y in range(20)]
    referee = referee_of(from_diagram("\n".join(map(" ".join, rows)), rules))
    found = ring_blocker(position_of(referee), Ways())
    return found and referee.sheet.point(found[0])


@pytest.mark.parametrize("inset", [0, 2])
def test_the_wall_against_a_ring_begins_on_the_edge_at_its_gap(inset):
    gap = [(x, inset) for x in range(12, 18)]

    x, y = blocker_against(set(ring(30, 20, inset)) - set(gap))

    assert (12 <= x < 18, y) == (True, 0)


def test_the_corners_that_a_ring_cuts_off_are_no_gaps_in_it():
    gap = [(x, 0) for x in range(13, 17)]

    x, y = blocker_against(set(ring(30, 20, corner=9)) - set(gap))

    assert (13 <= x < 17, y) == (True, 0)


def test_a_small_sheet_is_guarded_too_and_own_dots_at_the_gap_are_at_stake():
    text = """
        . . . B B B . . .
        . . B . . . B . .
        . B . . . . . B .
        B . . . . . . . B
        . B . . A . . B .
        . . B A A A B . .
        . . . B * B . . .
    """
    referee = referee_of(from_diagram(text))

    cell, stake = ring_blocker(position_of(referee), Ways())

    assert (referee.sheet.point(cell), stake) == (find(text, "*"), 23)


def test_a_ring_round_a_small_part_of_the_sheet_is_left_to_the_search():
    points = [(x + 10, y + 5) for x, y in ring(10, 10)]

    assert blocker_against(points[:-3]) is None


def test_a_ring_is_no_danger_while_it_is_wide_open_or_would_score_nothing():
    points = ring(30, 20)

    assert blocker_against(points[:60]) is None
    assert blocker_against(points[:-5], "sport") is None


@pytest.mark.parametrize("size", [(3, 3), (100, 3), (100, 100)])
def test_an_empty_sheet_holds_no_danger(size):
    assert ring_blocker(position_of(referee_of(Game(*size))), Ways()) is None
