"""Which games a network can play, and in which it is the stronger. Importing this is cheap."""

from kropki.rules.ruleset import Rules
from kropki.rules.settings import Settings

LEAST_POINTS = 16 * 16
"""The network's edge over playouts shrinks with the sheet (docs/learning.md)."""


def rules_to_learn(rules: Rules, players: int) -> str | None:
    """The rule set whose network suits such a game, if any does."""
    if players != 2 or rules.pools or rules.extra_turn:
        return None
    if rules.tournament:
        return "sport" if rules.scoring == "captures" else None
    return "paper" if rules.scoring == "area" else None


def strongest_network(settings: Settings) -> str | None:
    """The same, but only where that network beats the classic engine."""
    is_large = settings.width * settings.height >= LEAST_POINTS
    return rules_to_learn(settings.rules, settings.players) if is_large else None
