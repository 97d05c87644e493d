"""What games teach."""

from random import Random

import numpy as np
import pytest

from kropki import Game
from kropki.engine.board.maps import SCORES, map_of
from kropki.engine.board.position import position_of
from kropki.engine.eval import planes
from kropki.engine.eval.network_weights import Weights, shipped_weights
from kropki.engine.eval.shape import untrained
from kropki.engine.search.mcts import Search
from kropki.rules.game import referee_of
from kropki.training.adviser import Adviser
from kropki.training.batches import Batch, plan_batches, play_batch
from kropki.training.samples import NO_CANDIDATE


@pytest.mark.parametrize("rules", ["paper", "sport"])
def test_a_maps_points_add_up_to_the_score(rules):
    game, random = Game(11, 9, rules), Random(0)
    while not game.over:
        game.play(random.choice(game.legal_moves()))
        scores = map_of(position_of(referee_of(game)))[:, SCORES].sum(0)
        assert scores.tolist() == pytest.approx(game.scores, abs=1e-4)
    assert max(game.scores) > 0


@pytest.mark.parametrize("rules", ["paper", "sport"])
@pytest.mark.parametrize("is_classic", [True, False])
def test_examples_are_from_the_movers_side(rules, is_classic):
    # The shipped network plays too evenly on so small a sheet to leave any margin.
    weights = None if is_classic else Weights(rules, untrained(1, 0))
    examples = play_batch(rules, weights, Batch(0, 8, 4, "seed")).examples
    shown = examples["planes"]
    is_settled, is_ours = shown >> planes.SETTLED & 1, shown >> planes.MOVERS + planes.HELD & 1
    is_taken = (is_ours | shown >> planes.RIVALS + planes.HELD & 1) == 1

    assert np.maximum(examples["policy"], 0).sum((1, 2)) == pytest.approx(1, abs=0.01)
    assert (examples["policy"][is_taken] == NO_CANDIDATE).all()
    assert (examples["owners"][..., 0] == is_ours)[is_settled == 1].all()
    assert np.abs(examples["points"] - examples["points_now"])[is_settled == 1].max() < 0.001
    assert np.corrcoef(examples["margin"], examples["final_margin"])[0, 1] > 0.5


def test_a_batch_follows_from_its_seed():
    first, again, other = (
        play_batch("sport", shipped_weights("sport"), Batch(0, 6, 2, seed)).examples.tobytes()
        for seed in "aab"
    )

    assert first == again != other


@pytest.mark.parametrize("games", [1, 2, 7, 300])
def test_a_round_has_just_its_games(games):
    batches = plan_batches([10, 13, 40], games, "seed")

    assert sum(batch.games for batch in batches) == games
    assert len({batch.seed for batch in batches}) == len(batches)


def test_advice_takes_its_margin_from_a_move_that_was_tried(monkeypatch):
    monkeypatch.setattr(Adviser, "ranked", lambda search: Search.ranked(search)[::-1])
    adviser = Adviser(1, Random(0))
    advice = adviser.advise(referee_of(Game(9, 9, opening="cross")), 1)

    tree, ranked = adviser.tree, adviser.ranked()
    margins = [tree.margin[node] / tree.visits[node] for node in ranked if tree.visits[node]]
    assert tree.visits[ranked[0]] == 0
    assert advice.estimate.margin in margins
