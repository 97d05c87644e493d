"""When the learned search takes a rollout estimate, and what it does with it."""

import math
from random import Random
from time import perf_counter

import numpy as np
import pytest

from kropki import Game
from kropki.engine.board.maps import SCORES
from kropki.engine.eval.network import expected_scores
from kropki.engine.eval.network_weights import shipped_weights
from kropki.engine.search.learned import LearnedParams, LearnedSearch
from kropki.engine.search.mcts import Limit
from kropki.engine.search.rollouts import RolloutSearch, rollout_limit
from kropki.engine.search.tree import ROOT, child_span
from kropki.rules.game import referee_of
from kropki.rules.point import Point
from tests.engine.positions import CAPTURE
from tests.helpers import find, from_diagram

ENOUGH, TOO_LITTLE = 600, 40


def new_search(threads=1, **params):
    return LearnedSearch(shipped_weights("paper"), threads, Random(0), LearnedParams(**params))


def thought(search, game, effort):
    search.think(referee_of(game), Limit(math.inf, effort), thorough=True)
    return search


def scattered(side=10, dots=24):
    game, random = Game(side, side), Random(3)
    for _ in range(dots):
        game.play(random.choice(game.legal_moves()))
    return game


@pytest.mark.parametrize(
    ("seconds", "effort", "points", "is_asked"),
    [
        (10, None, 256, True),
        (10, None, 10_000, False),
        (10, 300, 256, False),
        (math.inf, 400, 256, True),
        (0, 10**6, 256, False),
    ],
)
def test_an_estimate_needs_enough_playouts_for_the_sheet(seconds, effort, points, is_asked):
    part = rollout_limit(Limit(perf_counter() + seconds, effort), points, 0.5)

    assert (part is not None) == is_asked


@pytest.mark.parametrize("threads", [1, 2])
def test_both_searches_together_keep_to_the_effort(threads):
    search = thought(new_search(threads), scattered(), ENOUGH)
    evaluations = sum(worker.stats.leaves for worker in search.workers)

    assert evaluations < ENOUGH / 4
    assert ENOUGH <= search.leaves < ENOUGH + 40  # Opening the roots takes a few more.
    assert search.ownership()[:, 50].sum() == pytest.approx(1, abs=1e-3)


def test_with_full_trust_the_network_expects_what_the_playouts_scored():
    search = thought(new_search(rollout_score_weight=1), scattered(), ENOUGH)
    alone = thought(new_search(rollout_share=0), scattered(), 1)
    lead = search._rollouts.summary().margin

    assert search.tree.net_margin[ROOT] == pytest.approx(lead, abs=0.6)
    assert alone.tree.net_margin[ROOT] != pytest.approx(lead, abs=0.6)


def test_an_estimate_does_not_outlast_its_search():
    game = scattered()
    search = thought(thought(new_search(), game, ENOUGH), game, TOO_LITTLE)
    fresh = thought(new_search(), game, TOO_LITTLE)

    assert search.tree.net_margin[ROOT] == pytest.approx(fresh.tree.net_margin[ROOT], abs=1e-3)
    assert not search.tree.bonus.any()
    assert search.leaves == fresh.leaves


def test_reused_results_follow_a_change_of_estimate():
    def results_less_estimate(search):
        tree, span = search.tree, child_span(search.tree, ROOT)
        return tree.margin[span].sum() / tree.visits[span].sum() - tree.net_margin[ROOT]

    game = scattered()
    search = thought(new_search(rollout_score_weight=3), game, 2000)
    before, estimate = results_less_estimate(search), float(search.tree.net_margin[ROOT])
    thought(search, game, 1)

    assert abs(search.tree.net_margin[ROOT] - estimate) > 1
    assert results_less_estimate(search) == pytest.approx(before, abs=0.2)


def test_an_estimate_favours_a_capture():
    referee, rollouts = referee_of(from_diagram(CAPTURE, "sport")), RolloutSearch(1, Random(0))
    rollouts.think(referee, Limit(math.inf, ENOUGH), thorough=True)
    capture = referee.sheet.cell(find(CAPTURE, "*"))

    assert rollouts.gains().argmax() == rollouts.policy().argmax() == capture
    assert rollouts.end_map()[:, SCORES].sum(0) == pytest.approx(
        [rollouts.summary(mark).score for mark in (1, 2)]
    )


def test_there_is_no_correction_where_no_playout_goes():
    game = Game(20, 20)
    game.play(3, 3)
    referee, rollouts = referee_of(game), RolloutSearch(1, Random(0))
    rollouts.think(referee, Limit(math.inf, 100))
    search = thought(new_search(), game, 0)

    correction = rollouts.correction(expected_scores(search.root, search.workers[0].layers))

    assert np.abs(correction[referee.sheet.cell(Point(4, 4))]).min() > 0
    assert not correction[referee.sheet.cell(Point(15, 15))].any()


def test_the_estimate_adds_to_the_priors_and_the_utility_of_the_moves_that_it_likes():
    search = thought(new_search(rollout_prior_weight=1, root_noise=0), scattered(), ENOUGH)
    tree, span, rollouts = search.tree, child_span(search.tree, ROOT), search._rollouts
    cells = tree.cell[span]

    assert tree.prior[span] == pytest.approx(rollouts.policy()[cells], abs=0.002)
    assert np.corrcoef(tree.bonus[span], rollouts.gains()[cells])[0, 1] == pytest.approx(1)
