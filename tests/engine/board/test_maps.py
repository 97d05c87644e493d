"""A position's map against the referee's score."""

from random import Random

import pytest

from kropki import Game
from kropki.engine.board.maps import SCORES, map_of
from kropki.engine.board.position import position_of
from kropki.rules.game import referee_of


@pytest.mark.parametrize("rules", ["paper", "sport"])
def test_a_maps_points_add_up_to_the_score(rules):
    game, random = Game(11, 9, rules), Random(0)
    while not game.over:
        game.play(random.choice(game.legal_moves()))
        scores = map_of(position_of(referee_of(game)))[:, SCORES].sum(0)
        assert scores.tolist() == pytest.approx(game.scores, abs=1e-4)
    assert max(game.scores) > 0
