"""From points won to Elo, error bars and a sequential test."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log, log10, sqrt
from statistics import NormalDist, fmean, pvariance
from typing import Literal

from kropki.arena.errors import MatchError

RISK = 0.05
"""The chance that an interval misses the truth, or that a test gives the wrong verdict."""
DECISIVE_RATIO = log((1 - RISK) / RISK)
MAX_ELO = 1000

Verdict = Literal["passed", "failed", "undecided"]


def share_at(elo: float, players: int = 2) -> float:
    """The share of points that goes with a lead over each rival: 1/players for equals."""
    return float(1 / (1 + (players - 1) * 10 ** (-elo / 400)))


def elo_at(share: float, players: int = 2) -> float | None:
    """The inverse of `share_at`. No finite lead explains all the points, or none."""
    return 400 * log10((players - 1) * share / (1 - share)) if 0 < share < 1 else None


def estimate_elo(points: float, games: int, players: int = 2) -> float:
    """A clean sweep is rated as if one more game had gone as between equals."""
    elo = elo_at(points / games, players)
    return estimate_elo(points + 1 / players, games + 1, players) if elo is None else elo


def share_interval(points: float, games: int) -> tuple[float, float]:
    """Wilson's interval, which stays honest after few games and after a clean sweep.

    Draws and paired openings only lessen the real spread, so it errs on the wide side.
    """
    z = NormalDist().inv_cdf(1 - RISK / 2)
    centre = (points + z**2 / 2) / (games + z**2)
    reach = z * sqrt(points * (games - points) / games + z**2 / 4) / (games + z**2)
    return (centre - reach if points > 0 else 0, centre + reach if points < games else 1)


@dataclass(frozen=True)
class SequentialTest:
    """Wald's test of a lead of `high` Elo against one of `low`."""

    low: float
    high: float

    def __post_init__(self) -> None:
        if not -MAX_ELO <= self.low < self.high <= MAX_ELO:
            raise MatchError(
                f"the sequential test needs a lower and a higher Elo, within ±{MAX_ELO}"
            )

    def log_likelihood_ratio(self, rounds: Sequence[float], players: int = 2) -> float:
        """The evidence for `high` in the shares of whole rounds, taken as normally spread."""
        if not rounds:
            return 0
        low, high = share_at(self.low, players), share_at(self.high, players)
        # Without a lost and a won round thrown in, a few equal results would look like certainty.
        variance = pvariance([0.0, 1.0, *rounds])
        return len(rounds) * (high - low) * (2 * fmean(rounds) - low - high) / (2 * variance)


def verdict_at(ratio: float) -> Verdict:
    if abs(ratio) < DECISIVE_RATIO:
        return "undecided"
    return "passed" if ratio > 0 else "failed"
