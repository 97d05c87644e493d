"""The signature follows play. `test_commands` shows that nothing else moves it."""

import pytest

from kropki.engine import bench
from kropki.rules.ruleset import RULE_SETS
from kropki.rules.settings import new_settings


def test_it_covers_every_rule_set_and_more_than_two_players():
    assert {game.rules.name for game in bench.SIGNATURE_GAMES} == set(RULE_SETS)
    assert max(game.players for game in bench.SIGNATURE_GAMES) > 2


@pytest.mark.parametrize(
    ("constant", "value"),
    [("classic.search.MIN_STDEV", 2), ("search.learned_simulation.MIN_FINAL_STDEV", 2)],
)
def test_a_small_change_to_either_search_changes_it(monkeypatch, constant, value):
    monkeypatch.setattr(bench, "SIGNATURE_GAMES", [new_settings(5, 5, RULE_SETS["paper"], 2)])
    before = bench.signature()
    assert bench.signature() == before

    monkeypatch.setattr(f"kropki.engine.{constant}", value)

    assert bench.signature() != before
