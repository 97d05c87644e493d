"""Our engine in matches, in this process and behind each protocol."""

import pytest

from kropki.arena.game import play_game
from kropki.arena.plan import Plan
from tests.arena.helpers import side


@pytest.mark.parametrize(
    ("protocol", "rules", "players"),
    [("gtp", "sport", 2), ("gtp", "territory", 2), ("gtp", "paper", 3), ("oppai", "sport", 2)],
)
def test_a_match_can_drive_our_own_engine(protocol, rules, players):
    copy = side(protocol, "-m", "kropki", "engine", "--protocol", protocol)
    result = play_game(Plan((copy, "classic"), 8, 7, rules, players, effort=200), 1).result

    assert result.forfeit is None
    assert min(result.moves) > 1


def test_a_fixed_effort_repeats_a_game():
    plan = Plan(("level:6", "level:2"), 8, 8, "paper", effort=200)
    first, again = play_game(plan, 0), play_game(plan, 0)

    assert first.record == again.record
    assert first.result.forfeit is None
