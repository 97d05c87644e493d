"""When the learned search asks the classic one, and what it makes of the answer."""

import math
from random import Random
from time import perf_counter

import numpy as np
import pytest

from kropki import Game
from kropki.engine.board.maps import SCORES
from kropki.engine.eval.network import expected_scores
from kropki.engine.eval.network_weights import shipped_weights
from kropki.engine.search.learned import LearnedSearch, Tuning
from kropki.engine.search.mcts import Limit
from kropki.engine.search.rollouts import Opinion, opinion_limit
from kropki.engine.search.tree import ROOT, child_span
from kropki.rules.game import referee_of
from kropki.rules.point import Point
from tests.engine.test_player import CAPTURE
from tests.helpers import find, from_diagram

ENOUGH, TOO_LITTLE = 600, 40


def new_search(threads=1, **tuning):
    return LearnedSearch(shipped_weights("paper"), threads, Random(0), Tuning(**tuning))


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
def test_an_opinion_needs_enough_playouts_for_the_sheet(seconds, effort, points, is_asked):
    part = opinion_limit(Limit(perf_counter() + seconds, effort), points, 0.5)

    assert (part is not None) == is_asked


@pytest.mark.parametrize("threads", [1, 2])
def test_both_searches_together_keep_to_the_effort(threads):
    search = thought(new_search(threads), scattered(), ENOUGH)
    evaluations = sum(worker.tally.leaves for worker in search.workers)

    assert evaluations < ENOUGH / 4
    assert ENOUGH <= search.leaves < ENOUGH + 40  # Opening the roots takes a few more.
    assert search.mean("owners")[:, 50].sum() == pytest.approx(1, abs=1e-3)


def test_with_full_trust_the_network_expects_what_the_playouts_scored():
    search = thought(new_search(score_trust=1), scattered(), ENOUGH)
    alone = thought(new_search(opinion_share=0), scattered(), 1)
    scores = search._opinion.mean("score_sums")
    lead = scores[1] - scores[2]

    assert search.tree.estimate[ROOT] == pytest.approx(lead, abs=0.6)
    assert alone.tree.estimate[ROOT] != pytest.approx(lead, abs=0.6)


def test_an_opinion_does_not_outlast_its_search():
    game = scattered()
    search = thought(thought(new_search(), game, ENOUGH), game, TOO_LITTLE)
    fresh = thought(new_search(), game, TOO_LITTLE)

    assert search.tree.estimate[ROOT] == pytest.approx(fresh.tree.estimate[ROOT], abs=1e-3)
    assert not search.tree.bonus.any()
    assert search.leaves == fresh.leaves


def test_kept_results_follow_a_change_of_opinion():
    def results_less_estimate(search):
        tree, span = search.tree, child_span(search.tree, ROOT)
        return tree.margin[span].sum() / tree.visits[span].sum() - tree.estimate[ROOT]

    game = scattered()
    search = thought(new_search(score_trust=3), game, 2000)
    before, estimate = results_less_estimate(search), float(search.tree.estimate[ROOT])
    thought(search, game, 1)

    assert abs(search.tree.estimate[ROOT] - estimate) > 1
    assert results_less_estimate(search) == pytest.approx(before, abs=0.2)


def test_an_opinion_favours_a_capture():
    referee, opinion = referee_of(from_diagram(CAPTURE, "sport")), Opinion(1, Random(0))
    opinion.think(referee, Limit(math.inf, ENOUGH), thorough=True)
    capture = referee.sheet.cell(find(CAPTURE, "*"))

    assert opinion.gains().argmax() == opinion.chances().argmax() == capture
    assert opinion.end_map()[:, SCORES].sum(0) == pytest.approx(opinion.mean("score_sums")[1:3])


def test_there_is_no_dissent_where_no_playout_goes():
    game = Game(20, 20)
    game.play(3, 3)
    referee, opinion = referee_of(game), Opinion(1, Random(0))
    opinion.think(referee, Limit(math.inf, 100))
    search = thought(new_search(), game, 0)

    dissent = opinion.dissent(expected_scores(search.root, search.workers[0].layers))

    assert np.abs(dissent[referee.sheet.cell(Point(4, 4))]).min() > 0
    assert not dissent[referee.sheet.cell(Point(15, 15))].any()
