"""What a leaf is worth: under each real ending, and among any number of players."""

import math

import pytest

from kropki import Game
from kropki.engine.player import Player
from kropki.rules.game import referee_of
from tests.engine.positions import CAPTURE, WON
from tests.helpers import find, from_diagram


def analysis_of(game, effort=200):
    return Player(8, seed=0).analyse(referee_of(game), math.inf, effort=effort)


def test_a_win_by_grounding_is_certain():
    assert analysis_of(from_diagram(WON, "sport"), 1).win[0] > 0.5


def test_it_plays_the_dot_after_which_grounding_wins():
    text = """
        . . . . . . . . .
        . . . * . . . . .
        . . A A A . . . .
        . . A B A . . B B
        . . A A A . . . .
        . . . . . . . . .
        . . . . . . . . .
    """.replace(". . . . . . . . .", ". . . A . . . . .", 1)
    game = from_diagram(text, "sport")
    game.play(analysis_of(game).move)
    game.play(analysis_of(game).move)

    assert analysis_of(game).win[0] > 0.9


def test_a_sport_game_is_not_scored_as_if_the_sheet_must_be_filled():
    scores = analysis_of(Game(39, 32, "sport", opening="cross"), 20).scores

    assert max(scores) < 40


def test_a_full_sheet_has_its_exact_result():
    analysis = analysis_of(from_diagram("A A B\nA A B\nA . B"))

    assert analysis.win == pytest.approx((1, 0), abs=0.01)
    assert analysis.choices[0].margin == 2


@pytest.mark.parametrize("players", [2, 3, 8])
def test_whoever_can_capture_is_the_favourite(players):
    analysis = analysis_of(from_diagram(CAPTURE, "paper", players=players))

    assert analysis.move.point == find(CAPTURE, "*")
    assert sum(analysis.win) == pytest.approx(1)
    assert analysis.win[0] == max(analysis.win)
    assert analysis.scores[0] == max(analysis.scores)
