"""A round's games."""

import pytest

from kropki.engine.eval.network_weights import shipped_weights
from kropki.training.batches import Batch, plan_batches, play_batch


def test_a_batch_follows_from_its_seed():
    first, again, other = (
        play_batch("all", shipped_weights(), Batch(0, 6, 2, seed)).samples.tobytes()
        for seed in "aab"
    )

    assert first == again != other


@pytest.mark.parametrize("games", [1, 2, 7, 300])
def test_a_round_has_just_its_games(games):
    batches = plan_batches([10, 13, 40], games, "seed")

    assert sum(batch.games for batch in batches) == games
    assert len({batch.seed for batch in batches}) == len(batches)
