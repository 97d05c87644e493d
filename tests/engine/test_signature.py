"""The signature follows play. `test_commands` shows that nothing else moves it."""

import pytest

from kropki.engine import signature
from kropki.rules.ruleset import RULE_SETS
from kropki.rules.settings import new_settings


def test_it_covers_every_rule_set_and_more_than_two_players():
    assert {game.rules.name for game in signature.GAMES} == set(RULE_SETS)
    assert max(game.players for game in signature.GAMES) > 2


@pytest.mark.parametrize(
    ("constant", "value"),
    [("search.classic.LEAST_SPREAD", 2), ("search.rollouts.HINT_SHARE", 0.4)],
)
def test_a_small_change_to_either_search_changes_it(monkeypatch, constant, value):
    monkeypatch.setattr(signature, "GAMES", [new_settings(5, 5, RULE_SETS["paper"], 2)])
    before = signature.signature()
    assert signature.signature() == before

    monkeypatch.setattr(f"kropki.engine.{constant}", value)

    assert signature.signature() != before
