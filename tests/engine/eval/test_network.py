"""The compiled network gives the same numbers as a fresh evaluation, and as the trainer."""

import math
from random import Random

import numpy as np
import pytest

from kropki import Game
from kropki.engine.board.maps import map_of
from kropki.engine.eval.network import outputs_of
from kropki.engine.eval.network_weights import Weights, read_weights, shipped_weights
from kropki.engine.eval.shape import POINTS, deepened
from kropki.engine.search.learned import LearnedSearch
from kropki.engine.search.mcts import Limit
from kropki.rules.game import referee_of
from kropki.training.samples import Step, observe, samples_of
from tests.helpers import FIXTURES, need_extra


def search_by(weights):
    return LearnedSearch(weights, 1, Random(0))


def look_at(game, search):
    """Leaves the worker with the root's planes and layers."""
    search.think(referee_of(game), Limit(-math.inf))
    return search.workers[0]


def evaluation(game, search):
    layers, root = look_at(game, search).layers, search.root
    return outputs_of(layers, root.turn, root.cells).copy(), [*layers.gains, layers.short_stdev]


def wander(rules, width, height, random):
    """Positions that each differ a little from the last, as a search's do."""
    game = Game(width, height, rules)
    while not game.over:
        yield game
        if game.moves and random.random() < 0.2:
            game.undo()
        for _ in range(random.randint(1, 4)):
            if not game.over:
                game.play(random.choice(game.legal_moves()))


@pytest.mark.parametrize("rules", ["paper", "sport"])
def test_working_out_only_what_changed_gives_the_same_numbers(rules):
    random, weights = Random(0), shipped_weights(rules)
    lasting, afresh = search_by(weights), search_by(weights)
    # The first two have as many cells as each other.
    for size in ((26, 5), (5, 26), (3, 3), (14, 13)):
        for game in wander(rules, *size, random):
            afresh.workers[0].layers.sheet[:] = 0
            for found, expected in zip(
                evaluation(game, lasting), evaluation(game, afresh), strict=True
            ):
                np.testing.assert_allclose(found, expected, atol=2e-3)


def test_weights_of_the_first_format_mean_what_they_did():
    """Should the planes change, users' weights need a new format or a conversion."""
    search = search_by(read_weights(FIXTURES / "training-1" / "best.npz"))
    game, total = Game(12, 12), 0
    for step in range(1, 90):
        points = sorted(game.legal_moves())
        game.play(points[step * step * 37 % len(points)])
        total += evaluation(game, search)[0].sum(0)

    as_released = [3091.6, 3604.5, 4632.4, 841.6, 889.5, 4564.0, 2922.2, 149.6]
    np.testing.assert_allclose(total, as_released, rtol=1e-3)


def test_further_blocks_change_nothing_until_they_learn():
    weights, game = shipped_weights("sport"), Game(9, 9, "sport", opening="cross")
    deeper = Weights("sport", deepened(weights.parameters, 16, 0))

    np.testing.assert_equal(*(evaluation(game, search_by(w)) for w in (weights, deeper)))


def test_the_trainer_sees_the_same_network():
    need_extra("train", "jax")
    import jax

    from kropki.training.model import batch_of, evaluation_of, outputs_for

    weights, samples, outputs, evaluations = shipped_weights("paper"), [], [], []
    search = search_by(weights)
    for game in wander("paper", 9, 9, Random(1)):
        numbers, (ours, theirs, stdev) = evaluation(game, search)
        outputs.append(numbers.reshape(11, 11, -1)[1:-1, 1:-1])
        evaluations.append((ours - theirs, stdev))
        present = map_of(search.root)
        observation = observe(search.root, search.workers[0].inputs)
        samples.append(samples_of([Step(None, None, observation)], present, 9))
    batch = batch_of(np.concatenate(samples), symmetry=0)
    expected = jax.jit(outputs_for)(weights.parameters, batch)

    np.testing.assert_allclose(np.array(outputs)[..., :POINTS], expected[..., :POINTS], atol=1e-3)
    np.testing.assert_allclose(
        evaluations, np.transpose(evaluation_of(expected, batch)[:2]), atol=1e-2
    )
