"""Which searches the network is used for."""

import math

import pytest

from kropki import Game
from kropki.engine.eval.scope import strongest_network
from kropki.rules.game import referee_of


@pytest.mark.parametrize(
    ("side", "seconds", "effort", "network"),
    [
        (16, 0.1, None, "paper"),
        (16, 0.3, None, None),
        (16, math.inf, 5500, "paper"),
        (16, math.inf, 5501, None),
        (16, 0.1, 10**6, "paper"),
        (10, 0.1, None, "paper"),
        (40, 2.5, None, "paper"),
        (40, 10, None, None),
    ],
)
def test_a_long_search_is_left_to_playouts(side, seconds, effort, network):
    assert strongest_network(referee_of(Game(side, side)).settings, seconds, effort) == network
