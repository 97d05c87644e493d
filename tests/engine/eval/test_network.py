"""The compiled network gives the same numbers as the trainer's, and as the releases'."""

import math
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from kropki import Game
from kropki.engine.eval.network_weights import read_weights, shipped_weights
from kropki.engine.eval.shape import FINAL_STDEV, MAX_BLOCKS, POINTS, deepened
from kropki.engine.search.learned import LearnedSearch
from kropki.engine.search.mcts import Limit
from kropki.rules.game import referee_of
from kropki.training.samples import observe, sheet_of
from tests.helpers import FIXTURES, need_extra


def search_by(weights):
    return LearnedSearch(weights, 1, Random(0))


def look_at(game, search):
    """Leaves the worker with the root's planes and layers."""
    search.think(referee_of(game), Limit(-math.inf))
    return search.workers[0]


def evaluation(game, search):
    layers = look_at(game, search).layers
    return sheet_of(search.root, layers.outputs).copy(), [*layers.gains, layers.short_stdev]


def wander(game, random):
    while not game.over:
        yield game
        for _ in range(random.randint(1, 4)):
            if not game.over:
                game.play(random.choice(game.legal_moves()))


def test_an_evaluation_does_not_depend_on_the_one_before():
    random, lasting = Random(0), search_by(shipped_weights())
    # The first two have as many cells as each other.
    for size, rules in (((26, 5), "paper"), ((5, 26), "sport"), ((3, 3), "paper")):
        for game in wander(Game(*size, rules), random):
            afresh = search_by(shipped_weights())
            np.testing.assert_equal(evaluation(game, lasting), evaluation(game, afresh))


def summed_outputs(file, game):
    search, total = search_by(read_weights(FIXTURES / file)), 0
    for step in range(1, 90):
        points = sorted(game.legal_moves())
        game.play(points[step * step * 37 % len(points)])
        outputs, _ = evaluation(game, search)
        outputs[..., POINTS : POINTS + 2] -= sheet_of(search.root, search.workers[0].inputs.points)
        total += outputs.sum((0, 1))
    return total


def test_weights_of_the_first_format_mean_what_they_did():
    """Should the planes change, users' weights need a new format or a conversion."""
    total = summed_outputs("training-1/best.npz", Game(12, 12))

    as_released = [3091.6, 3604.5, 4632.4, 841.6, 889.5, 4564.0, 2922.2, 149.6]
    np.testing.assert_allclose(total, as_released, rtol=0.01)


@pytest.mark.parametrize(
    ("options", "as_released"),
    [
        ({"players": 3}, [-106742, 54059, 69337, 1229, 2824, -62, 7777]),
        ({"rules": "sport"}, [-106631, 51187, 52444, 241, 214, 762, 1791]),
        ({"rules": "territory"}, [-96537, 71010, 70616, 549, 487, 830, 3132]),
    ],
)
def test_weights_of_the_second_format_mean_what_they_did(options, as_released):
    total = summed_outputs("weights-2.npz", Game(12, 12, **options))

    np.testing.assert_allclose(total[: FINAL_STDEV + 1], as_released, rtol=0.01, atol=20)


def test_further_blocks_change_nothing_until_they_learn():
    weights, game = shipped_weights(), Game(9, 9, "sport", opening="cross")
    deeper = replace(weights, parameters=deepened(weights.parameters, MAX_BLOCKS, 0))

    np.testing.assert_equal(*(evaluation(game, search_by(w)) for w in (weights, deeper)))


def test_the_trainer_sees_the_same_network_but_for_rounding():
    need_extra("train", "jax")
    import jax

    from kropki.training.model import batch_of, evaluation_of, outputs_for

    weights, samples, outputs, margins = shipped_weights(), [], [], []
    search = search_by(weights)
    for rules, players in (("paper", 2), ("sport", 2), ("territory", 2), ("paper", 3)):
        for game in wander(Game(9, 9, rules, players), Random(1)):
            if look_at(game, search).final_stdev > 0.1:
                numbers, (ours, theirs, _) = evaluation(game, search)
                outputs.append(numbers[..., :POINTS])
                margins.append(ours - theirs / (players - 1))
                samples.append(observe(search.root, search.workers[0].inputs, 0))
    batch = batch_of(np.concatenate(samples), symmetry=0)
    expected = jax.jit(outputs_for)(weights.parameters, batch)

    assert np.abs(np.array(outputs) - expected[..., :POINTS]).mean() < 0.02 * np.std(outputs)
    assert margins == pytest.approx(np.array(evaluation_of(expected, batch)[0]), abs=1)
