"""Chances to win, estimated from the scores that a search expects. docs/engine.md has the fit."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from kropki.engine.analysis import Analysis
from kropki.rules.decided import cannot_win, sure_winners, wins_by_grounding
from kropki.rules.referee import Referee

SCALE, STDEV_OFFSET = 0.55, 0.25
"""A lead of `SCALE * (stdev + STDEV_OFFSET)` points gives odds of e to 1."""


class Prospect(NamedTuple):
    """What the player on turn can expect of a choice."""

    lead: float
    """Over the best of the rivals."""
    win: float


def settled_winners(referee: Referee) -> tuple[int, ...]:
    """The winners if no dot can change them, or else whoever wins by grounding, or else nobody."""
    winners = sure_winners(referee)
    if not winners and referee.rules.grounding:
        winners = tuple(player for player in (0, 1) if wins_by_grounding(referee, player))
    return winners


def win_chances(referee: Referee, analysis: Analysis | None) -> list[float]:
    """One for each player, with a sum of 1. A game that is over needs no analysis."""
    if winners := settled_winners(referee):
        return _shares(winners, referee.settings.players)
    assert analysis
    return softmax(analysis.scores, analysis.stdev, _contenders(referee))


def prospects(referee: Referee, analysis: Analysis) -> list[Prospect]:
    """For each of the analysis's choices."""
    mover, choices, scores = referee.turn, analysis.choices, list(analysis.scores)
    rivals = [player for player in range(len(scores)) if player not in {mover, *referee.out}]
    best_rival, shift = max(scores[rival] for rival in rivals), 0.0
    if len(rivals) > 1 and choices:
        # Among several rivals a margin is not a lead, so only the choices' differences are used.
        mean = sum(c.visits * c.margin for c in choices) / sum(c.visits for c in choices)
        shift = scores[mover] - best_rival - mean
    winners, contenders = settled_winners(referee), _contenders(referee)
    # A win that the mover has by grounding can still be thrown away by a dot.
    is_settled = winners and (mover not in winners or sure_winners(referee))

    def chance(lead: float) -> float:
        if is_settled:
            return _shares(winners, len(scores))[mover]
        scores[mover] = best_rival + lead
        return softmax(scores, analysis.stdev, contenders)[mover]

    return [Prospect(c.margin + shift, chance(c.margin + shift)) for c in choices]


def softmax(scores: Sequence[float], stdev: float, contenders: Sequence[int]) -> list[float]:
    """Between two players, this is the logistic function of the lead."""
    scale, best = SCALE * (stdev + STDEV_OFFSET), max(scores[player] for player in contenders)
    weights = {player: math.exp((scores[player] - best) / scale) for player in contenders}
    return [weights.get(player, 0) / sum(weights.values()) for player in range(len(scores))]


def _shares(winners: Sequence[int], players: int) -> list[float]:
    return [(player in winners) / len(winners) for player in range(players)]


def _contenders(referee: Referee) -> list[int]:
    return [player for player in range(referee.settings.players) if not cannot_win(referee, player)]
