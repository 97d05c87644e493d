"""The rollout estimate: a classic search of the root, by which the learned search is corrected.

The network is the more accurate locally, but it misjudges a long race between large groups, and no
depth of its own search mends that. Playouts run such a race to its end.
"""

from time import perf_counter

import numpy as np

from kropki.engine.board.maps import SCORES
from kropki.engine.eval.scope import playouts_in
from kropki.engine.record import Float32s
from kropki.engine.search.classic import ClassicSearch
from kropki.engine.search.mcts import Limit
from kropki.engine.search.tree import ROOT, VALUE_SLOPE, child_span
from kropki.rules.referee import Referee

MIN_PLAYOUTS_PER_POINT = 1.5
"""In a search that could not afford this many in all, the network does as well alone."""
PLAYOUTS_PER_EVALUATION = 4
NETWORK_PRIOR_SHARE = 0.5
PRIOR_VISITS = 12
"""So short a search says little of most moves, so its priors count as this many visits."""
SHRINKAGE_VISITS = 40
"""A move's gain is shrunk as if it had this many more visits with the median result."""
MIN_CHANCE = 0.015


def rollout_limit(limit: Limit, points: int, share: float) -> Limit | None:
    """The limit for this share of a search, or None if the search is too short for rollouts."""
    now, effort = perf_counter(), limit.effort
    least = MIN_PLAYOUTS_PER_POINT * points
    is_hurried = playouts_in(limit.deadline - now, points) < least
    if not share or is_hurried or (effort is not None and effort < least):
        return None
    weight = PLAYOUTS_PER_EVALUATION * share
    effort = effort and int(effort * weight / (weight + 1 - share))
    return Limit(now + share * (limit.deadline - now), effort, limit.stop)


def _logit(chances: Float32s) -> Float32s:
    chances = chances.clip(MIN_CHANCE, 1 - MIN_CHANCE)
    return np.asarray(np.log(chances / (1 - chances)))


class RolloutSearch(ClassicSearch):
    """After `think`, it gives its findings by cell."""

    network_priors: Float32s | None = None
    """By cell, to mix with its own."""

    def end_map(self) -> Float32s:
        """The mean of the maps at its playouts' ends."""
        return self._mean(lambda stats: stats.maps.rows[: self.root.cells])

    def policy(self) -> Float32s:
        """How likely each move is to be the best."""
        span, tree = child_span(self.tree, ROOT), self.tree
        shares = tree.visits[span] + PRIOR_VISITS * tree.prior[span]
        return self.by_cell(shares / shares.sum())

    def gains(self) -> Float32s:
        """By how many points each move is better than the median one."""
        span, tree = child_span(self.tree, ROOT), self.tree
        rave_counts = tree.rave_count[span] + 1
        rave_weight = 1 / (1 + rave_counts / tree.rave_equivalence)
        counts = tree.visits[span] + rave_counts * rave_weight
        values = (tree.value[span] + tree.rave_value[span] * rave_weight) / counts
        leads = (values - np.median(values)) * counts / (counts + SHRINKAGE_VISITS)
        return self.by_cell(leads * tree.value_scale / VALUE_SLOPE)

    def correction(self, scores: Float32s) -> Float32s:
        """The logits that turn these expected scores into its own: 0 where no playout went."""
        root, in_zone = self.root, self.workers[0].candidates.in_zone
        is_played = (in_zone[: root.cells] | root.control[: root.cells]) != 0
        correction: Float32s = _logit(self.end_map()[:, SCORES]) - _logit(scores)
        correction[~is_played] = 0
        return correction

    def _prepare(self, referee: Referee, *, is_new_game: bool) -> None:
        super()._prepare(referee, is_new_game=is_new_game)
        for worker in self.workers:
            worker.stats.counts_maps, worker.stats.maps.rows[: self.root.cells] = True, 0

    def _adjust_root_priors(self, savings: dict[int, float]) -> None:
        super()._adjust_root_priors(savings)
        if self.network_priors is not None:
            self.mix_priors(self.network_priors, NETWORK_PRIOR_SHARE)
