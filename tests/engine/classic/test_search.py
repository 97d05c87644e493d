"""The classic search's statistics."""

import math
from random import Random

import numpy as np
import pytest

from kropki import Game
from kropki.engine.classic.search import ClassicSearch
from kropki.engine.search.mcts import Limit
from kropki.engine.search.tree import ROOT, child_span
from kropki.rules.game import referee_of
from tests.engine.positions import CAPTURE
from tests.helpers import find, from_diagram


def searched(game, effort=400):
    search = ClassicSearch(1, Random(0))
    search.think(referee_of(game), Limit(math.inf, effort), thorough=True)
    return search


@pytest.mark.parametrize("komi", [-30, 30])
def test_dynamic_komi_makes_a_capture_count_in_a_won_or_lost_game(komi):
    game = from_diagram(CAPTURE, "sport", komi=komi)
    search = searched(game)
    tree, best = search.tree, search.ranked()[0]

    assert referee_of(game).sheet.point(tree.cell[best]) == find(CAPTURE, "*")
    assert 0.2 < tree.playout_value[best] / tree.visits[best] < 0.9


def test_rave_counts_the_playouts_in_which_a_point_was_taken_later():
    search = searched(Game(9, 9, "sport", opening="cross"))
    tree, span = search.tree, child_span(search.tree, ROOT)

    assert (tree.rave_count[span] >= tree.visits[span]).all()
    assert 100 < np.median(tree.rave_count[span]) < 300  # The mover gets about half of the points.


def test_playouts_adapt_during_a_game_and_forget_for_the_next():
    search = searched(Game(9, 9, "sport", opening="cross"))
    adaptive = search.workers[0].playout.adaptive
    search.think(referee_of(Game(9, 9, "sport", opening="cross")), Limit(math.inf, 1))
    assert (adaptive != 1).sum() > 1000

    search.think(referee_of(Game(8, 8, "sport")), Limit(math.inf, 1))

    assert (adaptive == 1).all()


def test_a_margin_among_three_is_over_the_best_rival_and_the_mean_rival():
    text = """
        A A A B B C
        A A A B B C
        A A A B B .
    """
    search = searched(from_diagram(text, players=3, turn=2), 1)

    assert [search.summary(mark).score for mark in (1, 2, 3)] == [4, 2, 0]
    assert [search.summary(mark).margin for mark in (1, 2, 3)] == [2.5, -1, -3.5]
