"""How the learned search chooses: among the root's moves, and among a new node's."""

import math
from dataclasses import replace
from random import Random

import pytest

from kropki import Game
from kropki.engine.eval.network_weights import shipped_weights
from kropki.engine.eval.shape import OWNERS
from kropki.engine.search.learned import LearnedSearch
from kropki.engine.search.learned_simulation import simulate
from kropki.engine.search.mcts import Limit
from kropki.engine.search.tree import ROOT, child_range
from kropki.rules.game import referee_of
from kropki.rules.point import Point


def searched(game, effort, search=None):
    search = search or LearnedSearch(shipped_weights(), 1, Random(0))
    search.think(referee_of(game), Limit(math.inf, effort), thorough=True)
    return search


@pytest.mark.parametrize(
    ("visits", "margin", "chosen"),
    [(25, 1.5, 1), (25, 0.3, 0), (14, 9.0, 0)],
    ids=["clearly better", "better within the error", "hardly visited"],
)
def test_a_move_with_fewer_visits_is_played_only_if_surely_better(visits, margin, chosen):
    search = searched(Game(12, 12, "sport", opening="cross"), 1)
    tree, children = search.tree, child_range(search.tree, ROOT)
    tree.visits[children] = tree.margin[children] = tree.win_weight = tree.win_slope = 0
    tree.net_stdev[ROOT], tree.visits[children[:2]] = 4, (100, visits)
    tree.margin[children[1]] = margin * visits

    assert search.ranked()[0] == children[chosen]
    assert sorted(search.ranked()) == list(children)


def test_history_outlasts_a_move_but_not_a_game():
    game = Game(12, 12, "sport", opening="cross")
    search = searched(game, 200)
    counts = search.workers[0].history.counts
    game.play(referee_of(game).sheet.point(int(search.tree.cell[search.ranked()[0]])))

    searched(game, 1, search)
    assert counts.sum() > 50
    searched(Game(9, 9, "sport", opening="cross"), 1, search)
    assert counts[:, : search.root.cells].sum() == 1


@pytest.mark.parametrize(("win_weight", "chosen"), [(0, 0), (20, 1)])
def test_a_likelier_win_is_worth_some_points(win_weight, chosen):
    search = searched(Game(12, 12, "sport", opening="cross"), 1)
    tree, children = search.tree, child_range(search.tree, ROOT)
    tree.visits[children], tree.win_weight = 0, win_weight
    tree.visits[children[:2]] = 100
    tree.margin[children[:2]], tree.value[children[:2]] = (600, 400), (70, 90)

    assert search.ranked()[0] == children[chosen]


def test_values_follow_margins_for_both_players():
    search = searched(Game(12, 12, "territory", opening="cross", komi=60), 200)
    tree, first = search.tree, search.ranked()[0]
    reply = search.ranked(first)[0]

    assert tree.value[first] / tree.visits[first] < 0.1
    assert tree.value[reply] / tree.visits[reply] > 0.9


def test_the_likelier_owner_is_named_however_large_both_logits_are():
    weights = shipped_weights()
    bias = weights.parameters["head_bias"].copy()
    bias[OWNERS : OWNERS + 2] += 200, 100
    sure = replace(weights, parameters=weights.parameters | {"head_bias": bias})
    game = Game(12, 12, "sport")

    search = searched(game, 0, LearnedSearch(sure, 1, Random(0)))

    middle = referee_of(game).sheet.cell(Point(3, 3))
    assert search.ownership()[:3, middle] == pytest.approx([0, 1, 0], abs=1e-4)


def test_an_untried_move_with_a_good_history_is_tried_first():
    search = searched(Game(12, 12, "sport", opening="cross"), 0)
    tree, worker, children = search.tree, search.workers[0], child_range(search.tree, ROOT)
    tree.prior[children] = 1 / len(children)
    worker.history.gains[1, tree.cell[children[7]]] = 1

    simulate(tree, search.root, search._network, search._policy, worker, 1)

    assert tree.visits[children].nonzero()[0].tolist() == [7]


def test_virtual_loss_keeps_a_thread_from_the_move_that_another_is_on():
    search = searched(Game(12, 12, "sport", opening="cross"), 0)
    tree, children = search.tree, child_range(search.tree, ROOT)
    tree.prior[children] = 1 / len(children)
    tree.virtual_loss[children[0]] = True

    simulate(tree, search.root, search._network, search._policy, search.workers[0], 1)

    assert tree.visits[children].nonzero()[0].tolist() == [1]
    assert tree.virtual_loss[children].nonzero()[0].tolist() == [0]
