"""Which circuits the engine draws, where lines are by hand."""

from random import Random

import pytest

from kropki import Game
from kropki.engine.board.state import Board
from kropki.engine.tactics.circuits import move_on, pool_savers
from kropki.rules.game import referee_of
from kropki.rules.point import Point
from tests.helpers import find, from_diagram, suggested_circuits


@pytest.mark.parametrize(("rules", "players"), [("paper", 2), ("paper", 3), ("territory", 2)])
def test_its_circuits_are_legal_and_take_all_that_the_suggested_ones_do(rules, players):
    random, scratch = Random(0), Board()
    options = {"lines": "by-hand"} if rules == "paper" else {"extra_turn": True}
    for _ in range(12):
        game = Game(random.randint(5, 11), random.randint(5, 11), rules, players, **options)
        referee = referee_of(game)
        while not game.over:
            point = random.choice(game.legal_moves())
            suggested = suggested_circuits(game, point)
            game.play(point, circuits=suggested)
            expected = (bytes(referee.sheet.control), game.area, game.captured)
            game.undo()
            game.play(move_on(referee, referee.sheet.cell(point), scratch))
            assert (bytes(referee.sheet.control), game.area, game.captured) == expected
            if random.random() < 0.7:
                game.undo()
                game.play(point, circuits=[ring for ring in suggested if random.random() < 0.3])


RING = """
    . . . . . . . .
    . . B B B B B .
    . B . A A A . B
    . B A B . . A *
    . B . A A A . B
    . . B B B B B .
    . . . . . . . .
"""


@pytest.mark.parametrize(
    ("text", "captured"),
    [(RING, [1, 0]), (RING.replace("B B B B B", ". . . . ."), [0, 0])],
    ids=["threatened", "safe"],
)
def test_a_ring_is_left_as_a_pool_until_it_is_threatened(text, captured):
    game = from_diagram(text, "territory")
    referee = referee_of(game)

    game.play(move_on(referee, referee.sheet.cell(Point(0, 0)), Board()))

    assert game.captured == captured


def test_a_dot_that_ends_the_threat_saves_the_pools_free_points():
    referee = referee_of(from_diagram(RING, "territory"))

    assert pool_savers(referee, Board()) == {referee.sheet.cell(find(RING, "*")): 1}


def test_the_saver_is_found_among_many_threats_to_other_dots():
    text = (
        ". . . . . . . .\n. B . . . B . .\nB A B . B A B .\n. . . . . . . .\n" * 3 + RING.lstrip()
    )
    referee = referee_of(from_diagram(text, "territory"))

    assert pool_savers(referee, Board()) == {referee.sheet.cell(find(text, "*")): 1}


def test_a_safe_ring_with_no_free_point_is_drawn_at_once():
    game = from_diagram(". A . .\nA B . .\n. A . .", "territory")
    referee = referee_of(game)

    game.play(move_on(referee, referee.sheet.cell(Point(2, 1)), Board()))

    assert game.captured == [1, 0]
