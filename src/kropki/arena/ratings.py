"""Elo, its confidence interval, and the sequential probability ratio test (SPRT)."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log, log10, sqrt
from statistics import NormalDist, fmean, pvariance
from typing import Literal

from kropki.arena.errors import MatchError

ALPHA = 0.05
"""The chance that an interval misses the true value, and each of the SPRT's error rates."""
LLR_BOUND = log((1 - ALPHA) / ALPHA)
MAX_ELO = 1000

Verdict = Literal["passed", "failed", "undecided"]


def share_at(elo: float, players: int = 2) -> float:
    """The share of points that goes with a lead over each rival: 1/players for equals."""
    return float(1 / (1 + (players - 1) * 10 ** (-elo / 400)))


def elo_at(share: float, players: int = 2) -> float | None:
    """The inverse of `share_at`. No finite lead explains all the points, or none."""
    return 400 * log10((players - 1) * share / (1 - share)) if 0 < share < 1 else None


def estimate_elo(points: float, games: int, players: int = 2) -> float:
    """A clean sweep has no finite Elo, so it is rated as if one more game had been drawn."""
    elo = elo_at(points / games, players)
    return estimate_elo(points + 1 / players, games + 1, players) if elo is None else elo


def share_interval(points: float, games: int) -> tuple[float, float]:
    """Wilson's score interval, which remains valid after few games and after a clean sweep.

    Draws and paired openings only reduce the real variance, so it errs on the wide side.
    """
    z = NormalDist().inv_cdf(1 - ALPHA / 2)
    centre = (points + z**2 / 2) / (games + z**2)
    radius = z * sqrt(points * (games - points) / games + z**2 / 4) / (games + z**2)
    return (centre - radius if points > 0 else 0, centre + radius if points < games else 1)


@dataclass(frozen=True)
class Sprt:
    """A test of the hypothesis that the lead is `high` Elo, against that it is `low`."""

    low: float
    high: float

    def __post_init__(self) -> None:
        if not -MAX_ELO <= self.low < self.high <= MAX_ELO:
            raise MatchError(
                f"the sequential test needs a lower and a higher Elo, within ±{MAX_ELO}"
            )

    def log_likelihood_ratio(self, rounds: Sequence[float], players: int = 2) -> float:
        """The LLR for `high`, by the normal approximation to the shares of whole rounds."""
        if not rounds:
            return 0
        low, high = share_at(self.low, players), share_at(self.high, players)
        # Without a lost and a won round as a prior, a few equal results would look like certainty.
        variance = pvariance([0.0, 1.0, *rounds])
        return len(rounds) * (high - low) * (2 * fmean(rounds) - low - high) / (2 * variance)


def verdict_at(llr: float) -> Verdict:
    if abs(llr) < LLR_BOUND:
        return "undecided"
    return "passed" if llr > 0 else "failed"
