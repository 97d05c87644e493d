"""From noisy comparisons to the points that each move is charged with."""

from collections.abc import Container, Sequence
from statistics import fmean
from typing import Any, NamedTuple

Json = dict[str, Any]

NOISE_MOVES = 24
"""Noise grows as the sheet fills, so it is measured on this many moves before."""
MEMORY = 3
"""A miss no longer stands once the player has had this many turns without it."""
SAME_SPOT = 1
HINDSIGHT = 2


class _Miss(NamedTuple):
    point: Sequence[int]
    cost: float
    turn: int


def lead_of(player: int, scores: Sequence[float], out: Container[int] = ()) -> float:
    """Over the best rival and over the rivals' mean, half and half."""
    rivals = [score for rival, score in enumerate(scores) if rival != player and rival not in out]
    return scores[player] - (max(rivals) + fmean(rivals)) / 2


def fall_around(moves: Sequence[Json], index: int) -> float:
    """How far the mover's lead drops: a quick search may see a mistake only once it is punished."""
    player = moves[index]["player"]
    earlier = moves[max(0, index - HINDSIGHT) : index]
    later = moves[index + 1 : index + 1 + HINDSIGHT]
    if not earlier or not later:
        return 0
    before, after = (fmean(lead_of(player, m["scores"]) for m in ms) for ms in (earlier, later))
    return before - after


def noise_of(errors: Sequence[float]) -> float:
    """The typical size of the latest differences that ought to have been zero."""
    recent = sorted(map(abs, errors[-NOISE_MOVES:]))
    return recent[len(recent) * 2 // 3] if recent else 0


def beyond_noise(difference: float, noise: float) -> float:
    """Nothing of a difference within the noise, and nearly all of one far beyond it."""
    return difference - noise**2 / difference if difference > noise else 0


def charges(moves: Sequence[Json], costs: Sequence[float]) -> list[float]:
    """While a player keeps missing the same move, only the first time and any growth count."""
    standing: dict[int, list[_Miss]] = {}
    turns: dict[int, int] = {}
    charged = []
    for move, cost in zip(moves, costs, strict=True):
        player, best = move["player"], move["best"]
        turn = turns[player] = turns.get(player, 0) + 1
        misses = [miss for miss in standing.get(player, ()) if turn - miss.turn <= MEMORY]
        same = [miss for miss in misses if best and _is_near(miss.point, best)]
        paid = max((miss.cost for miss in same), default=0)
        charged.append(max(0, cost - paid))
        misses = [miss for miss in misses if miss not in same]
        if best and cost:
            misses.append(_Miss(best, max(cost, paid), turn))
        # A player who answers at the spot has seen it: what goes wrong there next is new.
        played = move["move"]
        standing[player] = [m for m in misses if not (played and _is_near(m.point, played))]
    return charged


def _is_near(one: Sequence[int], other: Sequence[int]) -> bool:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) <= SAME_SPOT
