"""What the learned search takes from its playouts."""

import math
from random import Random

import numba
import pytest

from kropki import Game
from kropki.engine.board.position import position_of
from kropki.engine.eval.network_weights import Weights
from kropki.engine.eval.shape import POINTS, untrained
from kropki.engine.search.learned import LearnedSearch
from kropki.engine.search.mcts import Limit
from kropki.engine.search.params import LearnedParams
from kropki.engine.search.rollouts import LATE_CAPTIVE_DISCOUNT, discount_late_captives
from kropki.engine.search.tree import ROOT, child_span
from kropki.engine.search.worker import Stats
from kropki.rules.game import referee_of
from tests.engine.positions import CAPTURE
from tests.helpers import find, from_diagram


@numba.njit
def discount(leaf, end, stats):
    discount_late_captives(leaf, end, stats)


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


@pytest.mark.parametrize(
    ("game", "count"),
    [
        (Game(20, 20), 8),
        (Game(20, 20, "sport"), 4),
        (Game(15, 12, players=3), 24),
        (Game(100, 100, players=8), 1),
    ],
)
def test_a_leaf_has_as_many_playouts_as_suit_the_game_and_the_clock(game, count):
    root = position_of(referee_of(game))

    assert LearnedParams(playouts=8).suited_to(root, is_analysis=False).playouts == count


@pytest.mark.parametrize(
    ("game", "share"),
    [
        (Game(15, 12, players=3), 0),
        (Game(9, 8, players=3), 0.5),
        (Game(5, 5, players=4), 1),
        (Game(5, 5), 0),
    ],
)
def test_among_several_players_playouts_give_the_scores_of_the_endgame(game, share):
    root = position_of(referee_of(game))

    assert LearnedParams().suited_to(root, is_analysis=False).playout_share == share


@pytest.mark.parametrize(("is_analysis", "has_share"), [(True, True), (False, False)])
def test_under_territory_playouts_count_in_the_scores_of_an_analysis(is_analysis, has_share):
    """The network stands in for one that is blind: it expects no point to change hands."""
    parameters = untrained(1, 0)
    parameters["head_bias"][POINTS : POINTS + 2] = -100
    search = LearnedSearch(Weights("all", parameters), 1, Random(0))

    search.think(
        referee_of(from_diagram(CAPTURE, "territory")), Limit(-math.inf), thorough=is_analysis
    )

    assert (search.summary().score > 0.5) == has_share


def test_a_dot_that_a_playout_puts_and_loses_counts_less_than_one_that_stood_before():
    leaf = from_diagram(". . . . .\n. B . . .\n. . . . .", "sport")
    end, stats = from_diagram(". A A . .\nA B B A .\n. A . . .", "sport"), Stats()
    end.play((2, 2))
    stats.scores[1:3] = end.scores

    discount(position_of(referee_of(leaf)), position_of(referee_of(end)), stats)

    assert stats.scores[1:3] == pytest.approx([2 - LATE_CAPTIVE_DISCOUNT, 0])
