"""Chances to win: those of a search, and exact ones where the rules settle the result."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from kropki.engine.analysis import Analysis
from kropki.rules.decided import cannot_win, sure_winners, wins_by_grounding
from kropki.rules.referee import Referee

MIN_CHANCE = 1e-6
SHARPNESS_OF_TWO, SHARPNESS_OF_MORE = 1.8, 2.5
"""A search's odds are raised to this power, by the number of players: a lead is safer in real play
than in training."""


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
    power = _sharpness(referee.settings.players - len(referee.out) - 1)
    chances = [
        0 if cannot_win(referee, player) else _weight(chance, power)
        for player, chance in enumerate(analysis.win)
    ]
    return [chance / sum(chances) for chance in chances]


def prospects(referee: Referee, analysis: Analysis) -> list[Prospect]:
    """For each of the analysis's choices."""
    mover, choices, scores = referee.turn, analysis.choices, analysis.scores
    rivals = [player for player in range(len(scores)) if player not in {mover, *referee.out}]
    best_rival, shift = max(scores[rival] for rival in rivals), 0.0
    if len(rivals) > 1 and choices:
        # Among several rivals a margin is not a lead, so only the choices' differences are used.
        mean = sum(c.visits * c.margin for c in choices) / sum(c.visits for c in choices)
        shift = scores[mover] - best_rival - mean
    winners = settled_winners(referee)
    # A win that the mover has by grounding can still be thrown away by a dot.
    is_settled = winners and (mover not in winners or sure_winners(referee))
    if is_settled or cannot_win(referee, mover):
        exact = _shares(winners, len(scores))[mover] if winners else 0
        return [Prospect(choice.margin + shift, exact) for choice in choices]
    return [Prospect(c.margin + shift, _sharpened(c.win, len(rivals))) for c in choices]


def _sharpness(rivals: int) -> float:
    return SHARPNESS_OF_TWO if rivals == 1 else SHARPNESS_OF_MORE


def _sharpened(chance: float, rivals: int) -> float:
    """As if the rivals shared the rest equally."""
    power = _sharpness(rivals)
    own, other = (_weight(share, power) for share in (chance, max(1 - chance, 0) / rivals))
    return own / (own + rivals * other)


def _weight(chance: float, power: float) -> float:
    """Never 0, since a search proves nothing, and may even favour a player who cannot win."""
    return max(math.pow(chance, power), MIN_CHANCE)


def _shares(winners: Sequence[int], players: int) -> list[float]:
    return [(player in winners) / len(winners) for player in range(players)]
