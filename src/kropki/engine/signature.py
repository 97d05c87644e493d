"""One number that changes whenever the engine's play does, to prove that a refactoring did not."""

import json
import math
import zlib
from collections.abc import Iterator

from kropki.engine.eval.network_weights import shipped_weights
from kropki.engine.eval.scope import rules_to_learn
from kropki.engine.levels import LEVELS
from kropki.engine.player import Judge, Player
from kropki.rules.referee import Referee
from kropki.rules.ruleset import RULE_SETS, rules_named
from kropki.rules.settings import Settings, new_settings

GAMES = [
    *(new_settings(8, 7, rules, 2, opening="cross") for rules in RULE_SETS.values()),
    new_settings(8, 7, rules_named("paper", lines="by-hand"), 3),
    new_settings(8, 7, rules_named("sport", extra_turn=True, komi=0.5), 2, opening="cross"),
]
EFFORT, LOW_EFFORT = 100, 30
"""On this sheet, the first is enough for the learned search to use playouts too."""


def signature() -> int:
    """A checksum of seeded games on one thread, in which no clock has a say."""
    trace: list[object] = []
    for settings in GAMES:
        trace += _play(settings, "classic")
        if network := rules_to_learn(settings.rules, settings.players):
            trace += _play(settings, shipped_weights(network))
    return zlib.crc32(json.dumps(trace).encode())


def _play(settings: Settings, judge: Judge) -> Iterator[object]:
    """The levels take turns to move, and level 8 analyses every third position. Yields no float."""
    referee, analyst = Referee(settings), Player(8, 1, 0, judge)
    players = [Player(level, 1, level, judge) for level in LEVELS]
    while not referee.outcome:
        number = len(referee.moves)
        if number % 3 == 0:
            effort = LOW_EFFORT if number % 2 else EFFORT
            analysis = analyst.analyse(referee, math.inf, effort=effort)
            yield [(choice.visits, choice.line) for choice in analysis.choices]
        move = players[number % len(players)].choose(referee, math.inf, effort=EFFORT)
        yield move.action, move.point, move.circuits
        referee.play(move)
