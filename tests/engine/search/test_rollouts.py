"""What the learned search takes from its playouts."""

import math
from random import Random

import pytest

from kropki.engine.eval.network_weights import Weights
from kropki.engine.eval.shape import untrained
from kropki.engine.search.learned import LearnedParams, LearnedSearch
from kropki.engine.search.mcts import Limit
from kropki.engine.search.tree import ROOT, child_span
from kropki.rules.game import referee_of
from tests.engine.positions import CAPTURE
from tests.helpers import find, from_diagram


def bonuses(players, **params):
    """By point, with a network that knows nothing and a search that tries every move alike."""
    params |= {"root_c_puct": 1e6}
    referee = referee_of(from_diagram(CAPTURE, "paper", players=players))
    search = LearnedSearch(Weights("all", untrained(1, 0)), 1, Random(0), LearnedParams(**params))
    search.think(referee, Limit(math.inf, 1500), thorough=True)
    span = child_span(search.tree, ROOT)
    points = map(referee.sheet.point, search.tree.cell[span].tolist())
    return dict(zip(points, search.tree.root_bonus[span], strict=True))


@pytest.mark.parametrize("players", [2, 3])
def test_the_capture_gets_the_largest_bonus(players):
    found = bonuses(players)

    assert max(found, key=found.get) == find(CAPTURE, "*")


def test_without_playouts_no_move_gets_a_bonus():
    assert not any(bonuses(2, playouts=0).values())
