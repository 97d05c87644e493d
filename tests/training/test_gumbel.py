"""The Gumbel search, on a root whose moves have known margins."""

import math

import numpy as np
import pytest

from kropki.engine.search.tree import ROOT, Tree
from kropki.training import gumbel

PRIORS = [0.3, 0.25, 0.2, 0.1, 0.06, 0.04, 0.03, 0.02]
TREE = Tree()


def search(margins, visits, moves, noise=0, priors=PRIORS, seed=0, stdev=4, estimate=0):
    """Move number n is on cell n. Returns the result, and each move's visits."""
    count = len(priors)
    span = slice(1, 1 + count)
    TREE.children[ROOT], TREE.net_margin[ROOT], TREE.net_stdev[ROOT] = 256 + count, estimate, stdev
    TREE.cell[span], TREE.prior[span] = range(count), priors
    TREE.visits[span] = TREE.margin[span] = 0

    def visit(children, times):
        TREE.visits[children] += times
        TREE.margin[children] += times * np.array(margins)[children - 1]

    effort = gumbel.Effort(visits, moves, noise)
    result = gumbel.search(TREE, visit, effort, np.random.default_rng(seed))
    return result, TREE.visits[span].tolist()


def test_each_round_gives_a_third_of_the_visits_to_the_better_half():
    result, visits = search([0, 0, 0, 0, 3, 9, 4, 6], visits=48, moves=8)

    assert visits == [2, 2, 2, 2, 6, 14, 6, 14]
    assert (result.cell, result.margin) == (5, 9)


def test_without_noise_only_the_likeliest_moves_are_tried():
    result, visits = search([0, 0, 0, 2, 9, 9, 9, 9], visits=8, moves=4)

    assert visits == [3, 1, 1, 3, 0, 0, 0, 0]
    assert result.cell == 3


def test_among_equal_moves_the_choice_is_a_sample_of_the_priors():
    chosen = [search([1] * 8, 8, 4, noise=1, seed=seed)[0].cell for seed in range(1500)]

    assert np.bincount(chosen) / len(chosen) == pytest.approx(PRIORS, abs=0.03)


@pytest.mark.parametrize(("stdev", "chosen"), [(0.5, 1), (20, 0)])
def test_a_small_gain_outweighs_the_priors_only_in_a_calm_position(stdev, chosen):
    assert search([0, 0.5], 2, 2, priors=[0.8, 0.2], stdev=stdev)[0].cell == chosen


def test_the_policy_is_the_priors_shifted_by_each_moves_gain():
    unit = 4 * gumbel.STDEVS_PER_LOGIT + gumbel.POINTS_PER_LOGIT
    result, _ = search([0, unit, 0], visits=2, moves=2, priors=[0.6, 0.3, 0.1], estimate=unit)

    # The untried move gets the mean of the root's estimate, once, and the tried moves', twice.
    untried = (1 + 2 * 0.3 / 0.9) / 3
    odds = np.array([0.6, 0.3 * math.e, 0.1 * math.exp(untried)])
    assert result.policy == pytest.approx(odds / odds.sum(), rel=1e-5)


def test_no_result_however_bad_takes_a_move_out_of_the_policy():
    result, _ = search([1000, -1000], 2, 2, priors=[0.5, 0.5])

    assert result.policy[0] / result.policy[1] == pytest.approx(math.exp(2 * gumbel.MAX_SHIFT))


def test_a_forced_move_is_played():
    result, _ = search([-3], 36, 8, noise=1, priors=[1])

    assert (result.cell, result.margin, result.policy.tolist()) == (0, -3, [1])
