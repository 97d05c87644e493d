"""From noisy comparisons to the loss that is shown for each move."""

from collections.abc import Container, Sequence
from statistics import fmean
from typing import NamedTuple

from kropki.records.native import Json

NOISE_MOVES = 24
"""Noise grows as the sheet fills, so it is measured on this many moves before."""
MEMORY_TURNS = 3
"""A missed move counts as new again once the player has had this many turns without missing it."""
SAME_SPOT_STEPS = 1
DROP_MOVES = 2


class _Miss(NamedTuple):
    point: Sequence[int]
    cost: float
    turn: int


def lead_of(player: int, scores: Sequence[float], out: Container[int] = ()) -> float:
    """The mean of a player's lead over the best rival and their lead over the average rival."""
    rivals = [score for rival, score in enumerate(scores) if rival != player and rival not in out]
    return scores[player] - (max(rivals) + fmean(rivals)) / 2


def lead_drop(moves: Sequence[Json], index: int) -> float:
    """How far the lead falls around a move. A short search may see a mistake only in hindsight."""
    player = moves[index]["player"]
    earlier = moves[max(0, index - DROP_MOVES) : index]
    later = moves[index + 1 : index + 1 + DROP_MOVES]
    if not earlier or not later:
        return 0
    before, after = (fmean(lead_of(player, m["scores"]) for m in ms) for ms in (earlier, later))
    return before - after


def noise_of(errors: Sequence[float]) -> float:
    """The two-thirds quantile of the recent errors, which is about one standard deviation."""
    recent = sorted(map(abs, errors[-NOISE_MOVES:]))
    return recent[len(recent) * 2 // 3] if recent else 0


def beyond_noise(difference: float, noise: float) -> float:
    """Shrink a difference: to zero within the noise, and hardly at all far beyond it."""
    return difference - noise**2 / difference if difference > noise else 0


def without_repeats(moves: Sequence[Json], costs: Sequence[float]) -> list[float]:
    """While a player keeps missing one move, only its first cost and any rise count as losses."""
    recent: dict[int, list[_Miss]] = {}
    turns: dict[int, int] = {}
    losses = []
    for move, cost in zip(moves, costs, strict=True):
        player, best = move["player"], move["best"]
        turn = turns[player] = turns.get(player, 0) + 1
        misses = [miss for miss in recent.get(player, ()) if turn - miss.turn <= MEMORY_TURNS]
        same = [miss for miss in misses if best and _is_near(miss.point, best)]
        counted = max((miss.cost for miss in same), default=0)
        losses.append(max(0, cost - counted))
        misses = [miss for miss in misses if miss not in same]
        if best and cost:
            misses.append(_Miss(best, max(cost, counted), turn))
        # A player who moves at that spot has noticed it, so a later miss there is a new mistake.
        played = move["move"]
        recent[player] = [m for m in misses if not (played and _is_near(m.point, played))]
    return losses


def _is_near(one: Sequence[int], other: Sequence[int]) -> bool:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) <= SAME_SPOT_STEPS
