"""What each level sees, and where level 8 uses the network."""

import math

import pytest

from kropki import Game
from kropki.arena.game import play_game
from kropki.arena.plan import Plan
from kropki.coach.analyser import analyse
from kropki.coach.comparing import Effort
from kropki.engine.eval.network_weights import shipped_weights
from kropki.engine.player import Player
from kropki.rules.game import referee_of
from tests.engine.positions import CAPTURE, PATIENCE, RESCUE
from tests.engine.test_player import choose
from tests.helpers import find, from_diagram, orientations


def scores_by(player, game):
    return player.analyse(referee_of(game), PATIENCE, effort=8).scores


def begun(*size, **options):
    game = Game(*size, **options)
    game.play(2, 2)
    return game


@pytest.mark.parametrize(
    ("level", "game", "network"),
    [
        (8, begun(60, 40), "paper"),
        (8, begun(32, 39, lines="by-hand"), "paper"),
        (8, begun(39, 32, rules="sport", komi=0.5), "sport"),
        (7, begun(40, 40), None),
        (8, begun(10, 10), "paper"),
        (8, begun(9, 11), None),
        (8, begun(40, 40, players=3), None),
        (8, begun(40, 40, rules="territory"), None),
        (8, begun(40, 40, rules="sport", extra_turn=True), None),
    ],
)
def test_only_level_8_asks_the_network_and_only_in_games_that_suit_it(level, game, network):
    scores = scores_by(Player(level, seed=0), game)

    assert (scores == scores_by(Player(level, 1, 0, "classic"), game)) == (network is None)
    if network:
        assert scores == scores_by(Player(level, 1, 0, shipped_weights(network)), game)


def test_every_thread_counts_towards_a_long_search(monkeypatch):
    asked = []
    monkeypatch.setattr("kropki.engine.player.strongest_network", lambda *args: asked.append(args))
    referee = referee_of(begun(16, 16))
    Player(8, threads=2).choose(referee, 30, effort=8)

    assert asked == [(referee.settings, 60, 8)]


def test_a_quick_look_in_a_long_review_has_the_evaluator_of_the_close_looks():
    referee = referee_of(begun(10, 10))
    quick = analyse(referee, Effort(math.inf, 8000, 1 / 1000), seed=0)

    assert quick == Player(8, 1, 0, "classic").analyse(referee, math.inf, effort=8)
    assert quick != analyse(referee, Effort(math.inf, 8), seed=0)


@pytest.mark.parametrize("level", range(4, 9))
@pytest.mark.parametrize("rules", ["sport", "paper", "paper-captures"])
def test_from_level_4_no_capture_or_rescue_is_overlooked(rules, level):
    for seed, text in enumerate(orientations(CAPTURE)):
        assert choose(from_diagram(text, rules), level, seed=seed).point == find(text, "*")
    for seed, text in enumerate(orientations(RESCUE)):
        game = from_diagram(text, rules)
        game.play(choose(game, level, seed=seed))
        assert find(text, "*") not in game.legal_moves()


@pytest.mark.parametrize("level", [1, 2])
def test_the_first_levels_see_only_around_the_last_dot(level):
    game = from_diagram(CAPTURE, "sport", turn=1)
    game.play(0, 0)

    assert max(choose(game, level).point) == 1


@pytest.mark.parametrize("rules", ["sport", "paper", "paper-captures", "territory"])
def test_level_1_captures_the_last_dot_if_it_can(rules):
    text = """
        . . . . . .
        . . A . . .
        . A . * . .
        . . A . . .
        . . . . . .
    """
    for seed in range(8):
        game = from_diagram(text, rules, turn=1)
        game.play(2, 2)
        game.play(choose(game, 1, seed=seed))
        assert game.captured == [1, 0]


def test_a_player_who_only_takes_what_is_there_beats_level_1_but_not_level_2():
    def wins(level):
        plan = Plan(("greedy", f"level:{level}"), 13, 11, "paper", opening="empty", effort=1000)
        return sum(play_game(plan, number).result.points == 1 for number in range(20))

    assert wins(1) > 10 > wins(2)


@pytest.mark.parametrize("rules", ["paper", "sport"])
def test_level_2_beats_level_1(rules):
    plan = Plan(("level:2", "level:1"), 12, 12, rules, effort=1000)

    assert sum(play_game(plan, number).result.points for number in range(10)) >= 8


def test_each_level_keeps_to_its_playouts():
    referee = referee_of(begun(6, 6))
    made = [Player(n, seed=0).analyse(referee, PATIENCE, effort=2000).playouts for n in range(2, 9)]

    # A search also makes up to 33 playouts to expand its root.
    for playouts, allowed in zip(made, [1, 3, 24, 120, 450, 1800, 2000], strict=True):
        assert allowed <= playouts <= allowed + min(33, allowed + 4)


@pytest.mark.parametrize(
    ("level", "effort", "seconds"), [(6, None, 1), (7, None, 3), (8, None, 12), (6, 5, 12)]
)
def test_a_level_takes_its_share_of_the_time_unless_it_has_an_effort(
    level, effort, seconds, monkeypatch
):
    monkeypatch.setattr("kropki.engine.player.perf_counter", lambda: 100)

    limit = Player(level)._begin(referee_of(begun(6, 6)), 12, effort)

    assert limit.deadline == pytest.approx(100 + seconds)
