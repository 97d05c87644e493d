"""How a game ended, and who won."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

Ending = Literal["full", "passes", "finish", "ground", "resign", "timeout", "verdict"]


class Outcome(NamedTuple):
    ending: Ending
    scores: tuple[float, ...]
    """With komi, and with pools or the cost of grounding."""
    winners: tuple[int, ...]


def best_players(scores: Sequence[float], out: Collection[int]) -> tuple[int, ...]:
    """Equal best scores share the win. A player who has left cannot win."""
    playing = [player for player in range(len(scores)) if player not in out]
    best = max(scores[player] for player in playing)
    return tuple(player for player in playing if scores[player] == best)


def places(outcome: Outcome, out: Collection[int]) -> list[int]:
    """Each player's place, from 1: the winners, then by score, and last those who left."""
    merits = [
        (True, True, 0.0) if player in outcome.winners else (False, player not in out, score)
        for player, score in enumerate(outcome.scores)
    ]
    return [1 + sum(other > merit for other in merits) for merit in merits]
