"""Tree reuse, threads and early stopping, which both searches share."""

import math
from random import Random

import pytest

from kropki import Game
from kropki.engine.classic.search import ClassicSearch
from kropki.engine.eval.network_weights import Weights
from kropki.engine.eval.shape import untrained
from kropki.engine.player import Player
from kropki.engine.search.mcts import Limit
from kropki.engine.search.tree import ROOT, child_span
from kropki.rules.game import referee_of
from tests.engine.positions import CAPTURE, PATIENCE
from tests.engine.tactics.test_circuits import RING
from tests.helpers import find, from_diagram


def test_the_tree_is_kept_only_where_the_position_follows():
    game, player = Game(9, 9, "sport", opening="cross"), Player(8, seed=0)
    referee = referee_of(game)

    def visits():
        return sum(choice.visits for choice in player.analyse(referee, PATIENCE, effort=5).choices)

    game.play(player.analyse(referee, PATIENCE, effort=2000).move)
    assert visits() > 50
    game.undo()
    assert visits() < 10


def searched(game, effort, threads=1, **options):
    search = ClassicSearch(threads, Random(0))
    search.think(referee_of(game), Limit(math.inf, effort), **options)
    return search


def test_threads_share_the_effort_and_write_to_their_own_nodes():
    search = searched(Game(9, 9, "sport", opening="cross"), 1001, threads=3, thorough=True)
    first, second, third = (worker.stats for worker in search.workers)

    assert (second.leaves, third.leaves) == (334, 333)
    assert first.next_node < first.last_node < second.next_node < second.last_node < third.next_node


def test_only_a_thorough_search_goes_on_when_the_best_move_cannot_be_overtaken():
    game = from_diagram(CAPTURE, "sport", komi=3)

    assert searched(game, 580).leaves < 580 <= searched(game, 580, thorough=True).leaves


def test_a_won_game_gets_a_short_search():
    assert searched(Game(8, 8, "sport", komi=-30), 20_000).leaves < 1000


def test_a_summary_is_from_one_players_side():
    search = searched(Game(8, 8, "sport", komi=20), 200, thorough=True)
    mover, rival = search.summary(), search.summary(2)

    assert mover.margin == -rival.margin == pytest.approx(mover.score - rival.score)
    assert -22 < mover.margin < -18
    assert 0 < mover.stdev < 4
    assert (mover.not_losing, rival.not_losing) == (0, 1)


def test_a_tree_is_not_reused_for_other_rules():
    search = searched(Game(8, 8, "sport"), 500, thorough=True)

    search.think(referee_of(Game(8, 8, "paper")), Limit(math.inf, 5))

    assert search.tree.visits[child_span(search.tree, ROOT)].sum() < 10


def test_the_root_knows_its_threats():
    assert searched(from_diagram(CAPTURE, "sport"), 1).root.threats == 1


def test_a_dot_that_saves_a_pool_gets_a_larger_prior_and_its_points():
    game = from_diagram(RING, "territory")
    search, saver = searched(game, 1), referee_of(game).sheet.cell(find(RING, "*"))

    assert search.tree.prior[child_span(search.tree, ROOT)].sum() == pytest.approx(1.3)
    bonuses = search.workers[0].stats.first_move_bonus[: search.root.cells].tolist()
    assert bonuses == [0 if cell == saver else -1 for cell in range(len(bonuses))]


POOL = """
    . . . . . . . . . .
    . . B A A A A A A .
    . ! A * . . . . B A
    . . B A . . . . . A
    . . . A . . . . . A
    . . . A A A A A A .
    . . . . . . . . . .
"""
"""After B's dot on the !, another on the * would break A's ring, which holds 15 free points."""


@pytest.mark.parametrize("evaluator", [None, "classic"])
def test_a_pool_is_saved_by_a_dot_inside_it_whatever_the_last_search_thought(evaluator):
    game, player = from_diagram(POOL, "territory", turn=1), Player(8, seed=0, evaluator=evaluator)
    player.analyse(referee_of(game), PATIENCE, effort=3000)
    game.play(find(POOL, "!"))

    move = player.choose(referee_of(game), PATIENCE, effort=200)

    assert (move.point, move.circuits) == (find(POOL, "*"), ())


def test_a_pool_is_saved_when_no_other_point_is_left():
    text = """
        B B B A A A A B
        B B A * . . B A
        B B B A . . . A
        B B B A A A A B
    """

    moves = {
        Player(8, seed=seed).choose(referee_of(from_diagram(text, "territory")), PATIENCE, effort=9)
        for seed in range(4)
    }

    assert {move.point for move in moves} == {find(text, "*")}


@pytest.mark.parametrize("evaluator", [None, "classic"])
def test_a_dot_that_saves_a_pool_leaves_the_only_other_move_a_choice(evaluator):
    text = """
        B B B A A A A B
        ! B A * . . B A
        B B B A . . . A
        B B B A A A A B
    """
    referee = referee_of(from_diagram(text, "territory"))

    analysis = Player(8, seed=0, evaluator=evaluator).analyse(referee, math.inf, effort=300)

    assert [choice.point for choice in analysis.choices] == [find(text, "*"), find(text, "!")]


def test_a_pool_is_saved_by_a_dot_that_the_priors_leave_out():
    """With equal priors, the root's children are all in the rows above the ring."""
    text = "\n".join([". A . . . . B .", ". . . . . . . .", ". . . . . . . ."] * 5) + RING
    parameters = untrained(1, 0)
    parameters["head"] *= 0
    player = Player(8, seed=0, evaluator=Weights("all", parameters))

    analysis = player.analyse(referee_of(from_diagram(text, "territory")), math.inf, effort=100)

    assert find(text, "*") in [choice.point for choice in analysis.choices]
