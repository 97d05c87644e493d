"""Which games a network can play, and in which it is the stronger. This loads no NumPy."""

import math

from kropki.engine.target import MAX_NETWORK_POINTS
from kropki.rules.ruleset import Rules
from kropki.rules.settings import Settings

MIN_POINTS = 10 * 10
"""The smallest sheet on which the network was measured (docs/learning.md)."""
SHORT_SEARCH, PLAYOUTS_PER_POINT = 5500, 10
"""The classic search gains more from time. With more playouts than both of these, it is level."""
PLAYOUT_SECONDS = 2e-7
"""A playout's rough cost for each point. It is not measured, so that all machines choose alike."""


def playouts_in(seconds: float, points: int) -> float:
    return seconds / (PLAYOUT_SECONDS * points)


def rules_to_learn(rules: Rules, players: int) -> str | None:
    """The rule set whose network suits such a game, if any does."""
    if players != 2 or rules.pools or rules.extra_turn:
        return None
    if rules.tournament:
        return "sport" if rules.scoring == "captures" else None
    return "paper" if rules.scoring == "area" else None


def strongest_network(settings: Settings, core_seconds: float, effort: int | None) -> str | None:
    """As `rules_to_learn`, but only where the network is the stronger in a search this long."""
    points = settings.width * settings.height
    playouts = min(playouts_in(core_seconds, points), effort or math.inf)
    is_long = playouts > max(SHORT_SEARCH, PLAYOUTS_PER_POINT * points)
    if is_long or not MIN_POINTS <= points <= MAX_NETWORK_POINTS:
        return None
    return rules_to_learn(settings.rules, settings.players)
