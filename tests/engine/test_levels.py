"""What each level sees, and how long it thinks."""

import pytest

from benchmarks.walks import WINNING_LEAD, walk
from kropki import Game
from kropki.arena.game import play_game
from kropki.arena.plan import Plan
from kropki.engine.levels import LEVELS
from kropki.engine.player import Player
from kropki.rules.game import referee_of
from tests.engine.positions import CAPTURE, PATIENCE, RESCUE
from tests.engine.test_player import choose
from tests.helpers import find, from_diagram, orientations


def begun(*size, **options):
    game = Game(*size, **options)
    game.play(2, 2)
    return game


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


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("size", [(24, 18), (39, 32)])
def test_level_4_stops_a_walk_round_the_sheet(size, seed):
    assert walk(4, *size, seed) < WINNING_LEAD


def test_each_level_keeps_to_its_playouts():
    referee = referee_of(begun(6, 6))
    made = [Player(n, seed=0).analyse(referee, PATIENCE, effort=2000).playouts for n in range(2, 9)]

    # One more evaluates the root.
    assert made == [(LEVELS[n].effort or 2000) + 1 for n in range(2, 9)]


@pytest.mark.parametrize(
    ("level", "effort", "seconds"), [(6, None, 1), (7, None, 3), (8, None, 12), (6, 5, 12)]
)
def test_a_level_takes_its_share_of_the_time_unless_it_has_an_effort(
    level, effort, seconds, monkeypatch
):
    monkeypatch.setattr("kropki.engine.player.perf_counter", lambda: 100)

    limit = Player(level)._begin(referee_of(begun(6, 6)), 12, effort)

    assert limit.deadline == pytest.approx(100 + seconds)
