"""What a leaf is worth: under each real ending, and among any number of players."""

import math
from random import Random

import pytest

from kropki.engine.eval.network_weights import shipped_weights
from kropki.engine.player import Player
from kropki.engine.search.learned import LearnedSearch
from kropki.engine.search.mcts import Limit
from kropki.rules.game import referee_of
from tests.engine.positions import CAPTURE, WON
from tests.helpers import find, from_diagram


def analysis_of(game, effort=200):
    return Player(8, seed=0).analyse(referee_of(game), math.inf, effort=effort)


def test_a_win_by_grounding_is_certain():
    search = LearnedSearch(shipped_weights(), 1, Random(0))
    search.think(referee_of(from_diagram(WON, "sport")), Limit(-math.inf))

    assert (search.summary().win, search.summary(2).win) == (1, 0)


FAR_AHEAD = """
    . . . . . . . . . . . . .
    . . . . . . . . . . . . .
    . . . . . . . . . . . . .
    . . . . A A A A A . . . .
    . . . A A B B B A A . . .
    . . . A B B B B B A . . .
    . . . A B B B B B A . . .
    . . . A A B B B A A . . .
    . . . . A A A A A . . . .
    . . . . . . . . . . B . .
    . . . . . . . . . . . . .
    . . . . . . . . . . . . .
"""


def test_far_ahead_it_heads_for_the_edge_and_grounds():
    game, player = from_diagram(FAR_AHEAD, "sport"), Player(8, seed=0)
    while not game.over:
        game.play(player.choose(referee_of(game), math.inf, effort=100, plays_on=True))

    assert (game.moves[-1].action, list(game.winners)) == ("ground", [0])
    assert len(game.moves) < 40, "a third of the free points"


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
