"""The samples that games give."""

from random import Random

import numpy as np
import pytest

from kropki.engine.eval import planes
from kropki.engine.eval.network_weights import shipped_weights
from kropki.rules.ruleset import RULE_SETS
from kropki.rules.settings import new_settings
from kropki.training.samples import (
    NO_CANDIDATE,
    SCORE_HORIZON,
    WIN_HORIZON,
    Estimate,
    Step,
    sample_dtype,
    samples_of,
)
from kropki.training.selfplay import SelfPlay


@pytest.mark.parametrize(
    ("rules", "players"), [("paper", 2), ("sport", 2), ("territory", 2), ("paper", 3)]
)
def test_samples_are_from_the_viewers_side(rules, players):
    settings = new_settings(8, 8, RULE_SETS[rules], players)
    play = SelfPlay(shipped_weights(), Random(0))
    samples = np.concatenate([sample for _ in range(12) for sample in play.samples(settings)])
    shown, policies = samples["planes"], np.maximum(samples["policy"], 0).sum((1, 2))
    is_settled, is_ours = shown >> planes.SETTLED & 1, shown >> planes.VIEWERS + planes.HELD & 1
    is_taken = (is_ours | shown >> planes.RIVALS + planes.HELD & 1) == 1

    # Among three, each position is seen by all, and only the player on turn has a policy.
    assert policies.mean() == pytest.approx(1 if players == 2 else 1 / 3, abs=0.01)
    assert (samples["policy"][is_taken] == NO_CANDIDATE).all()
    assert (samples["owners"][..., 0] == is_ours)[is_settled == 1].all()
    assert np.abs(samples["points"] - samples["points_now"])[is_settled == 1].max() < 0.001


def test_a_target_mixes_the_result_with_the_later_estimates():
    def estimate(margin, win):
        sheets = np.zeros((2, 3, 3))
        return Estimate(np.array([margin, -margin]), np.array([win, 1 - win]), sheets, sheets)

    steps = [Step(estimate(20, 1), {1: np.zeros(1, sample_dtype(3))}), Step(estimate(10, 0), {})]

    (sample,) = samples_of(steps, estimate(0, 0))

    weight = 1 / (3 * SCORE_HORIZON)
    assert sample["margin"] == pytest.approx(-20 * weight - 10 * weight * (1 - weight))
    assert sample["win"] == pytest.approx(1 - 1 / (3 * WIN_HORIZON))
