"""The samples that games give."""

import numpy as np
import pytest

from kropki.engine.board.maps import map_of
from kropki.engine.board.position import position_of
from kropki.engine.eval import planes
from kropki.engine.eval.network_weights import Weights
from kropki.engine.eval.planes import Inputs
from kropki.engine.eval.shape import untrained
from kropki.rules.game import referee_of
from kropki.training.batches import Batch, play_batch
from kropki.training.samples import (
    NETWORK_WEIGHT,
    NO_CANDIDATE,
    TEACHER_WEIGHT,
    Estimate,
    Step,
    observe,
    samples_of,
)
from tests.helpers import from_diagram


@pytest.mark.parametrize("rules", ["paper", "sport"])
@pytest.mark.parametrize("is_classic", [True, False])
def test_samples_are_from_the_movers_side(rules, is_classic):
    # The shipped network plays too evenly on so small a sheet to leave any margin.
    weights = None if is_classic else Weights(rules, untrained(1, 0))
    samples = play_batch(rules, weights, Batch(0, 8, 4, "seed")).samples
    shown = samples["planes"]
    is_settled, is_ours = shown >> planes.SETTLED & 1, shown >> planes.MOVERS + planes.HELD & 1
    is_taken = (is_ours | shown >> planes.RIVALS + planes.HELD & 1) == 1

    assert np.maximum(samples["policy"], 0).sum((1, 2)) == pytest.approx(1, abs=0.01)
    assert (samples["policy"][is_taken] == NO_CANDIDATE).all()
    assert (samples["owners"][..., 0] == is_ours)[is_settled == 1].all()
    assert np.abs(samples["points"] - samples["points_now"])[is_settled == 1].max() < 0.001
    assert np.corrcoef(samples["margin"], samples["final_margin"])[0, 1] > 0.5


def test_a_target_mixes_the_result_with_the_later_estimates():
    board = position_of(referee_of(from_diagram(". . .\n" * 3, turn=1)))
    seen, end = observe(board, Inputs()), map_of(board)
    steps = [
        Step(Estimate(20, end), None, seen),
        Step(None, Estimate(10, end), None),
        Step(None, None, None),
    ]

    (sample,) = samples_of(steps, end, 3)

    after_teacher = 10 * (1 - (1 - TEACHER_WEIGHT) ** 2)
    expected = after_teacher + NETWORK_WEIGHT * (20 - after_teacher)
    assert (sample["margin"], sample["final_margin"]) == (pytest.approx(-expected), 0)
