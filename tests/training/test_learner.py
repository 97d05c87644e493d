"""The network keeps all of its channels at work."""

from random import Random

import numpy as np
import pytest

from kropki.engine.eval.network_weights import shipped_weights
from kropki.engine.eval.shape import untrained
from kropki.training.openings import random_start
from kropki.training.selfplay import SelfPlay
from tests.helpers import need_extra


@pytest.fixture(scope="module")
def samples():
    need_extra("train", "jax")
    random = Random(0)
    play = SelfPlay(shipped_weights(), random)
    games = [play.samples(random_start("all", 11, random)) for _ in range(8)]
    return np.concatenate([sample for game in games for sample in game])


def test_a_dead_channel_is_revived_and_changes_no_output(samples):
    from kropki.training.learner import MIN_ACTIVITY, revived
    from kropki.training.model import activity_on, batch_of, outputs_for

    before, batch = untrained(1, seed=0), batch_of(samples, symmetry=0)
    before["narrow_bias"][0, [3, 12]] = -100

    after = revived(before, samples, np.random.default_rng(0))

    assert activity_on(before, batch)[0, [3, 12]].tolist() == [0, 0]
    assert activity_on(after, batch).min() > MIN_ACTIVITY
    np.testing.assert_allclose(outputs_for(after, batch), outputs_for(before, batch), atol=0.001)


def test_most_of_the_shipped_network_is_alive(samples):
    import jax

    from kropki.training.learner import MIN_ACTIVITY
    from kropki.training.model import activity_on, batch_of

    activity = jax.jit(activity_on)(shipped_weights().parameters, batch_of(samples, symmetry=0))

    assert (activity > MIN_ACTIVITY).mean() > 0.8
