"""The classic search's second opinion of a position, for the network.

The network has the finer eye, but it misjudges a long race between large groups, and no depth of
its own search mends that. Playouts run such a race to its end.
"""

from random import Random
from time import perf_counter

import numpy as np

from kropki.engine.board.maps import SCORES, Floats
from kropki.engine.eval.scope import playouts_in
from kropki.engine.levels import LEVELS
from kropki.engine.search.classic import ClassicSearch
from kropki.engine.search.mcts import Limit
from kropki.engine.search.tree import ROOT, VALUE_SLOPE, child_span
from kropki.rules.referee import Referee

LEAST_PLAYOUTS = 1.5
"""For each point of the sheet. With less in all to spend, the network does as well alone."""
PLAYOUTS_AN_EVALUATION = 4
HINT_SHARE = 0.5
"""Of the root's priors."""
PRIOR_VISITS = 12
"""So short a search says little of most moves, so its priors count as this many visits."""
USUAL_VISITS = 40
"""A move's results are judged as if it had this many more, as good as the median move's."""
LEAST_CHANCE = 0.015


def opinion_limit(limit: Limit, points: int, share: float) -> Limit | None:
    """This share of the work on a sheet of so many points, if that is enough for an opinion."""
    now, effort = perf_counter(), limit.effort
    least = LEAST_PLAYOUTS * points
    is_hurried = playouts_in(limit.deadline - now, points) < least
    if not share or is_hurried or (effort is not None and effort < least):
        return None
    weight = PLAYOUTS_AN_EVALUATION * share
    effort = effort and int(effort * weight / (weight + 1 - share))
    return Limit(now + share * (limit.deadline - now), effort, limit.stop)


def _logit(chances: Floats) -> Floats:
    chances = chances.clip(LEAST_CHANCE, 1 - LEAST_CHANCE)
    logits: Floats = np.log(chances / (1 - chances))
    return logits


class Opinion(ClassicSearch):
    """After `think`, it gives its findings by cell."""

    def __init__(self, threads: int, random: Random) -> None:
        super().__init__(LEVELS[8], threads, random)
        self.hint: Floats | None = None
        """Priors by cell, to mix with its own."""

    def end_map(self) -> Floats:
        """The mean of the maps at its playouts' ends."""
        maps = [worker.tally.maps[: self.root.cells] for worker in self.workers]
        mean: Floats = np.sum(maps, 0) / self.leaves
        return mean

    def chances(self) -> Floats:
        """How likely each move is to be the best."""
        span, tree = child_span(self.tree, ROOT), self.tree
        shares = tree.visits[span] + PRIOR_VISITS * tree.prior[span]
        return self.by_cell(shares / shares.sum())

    def gains(self) -> Floats:
        """By how many points each move is better than the median one."""
        span, tree = child_span(self.tree, ROOT), self.tree
        counts = tree.rave_count[span] + 1
        borrowed = 1 / (1 + counts / tree.rave_visits)
        counts = tree.visits[span] + counts * borrowed
        values = (tree.value[span] + tree.rave_value[span] * borrowed) / counts
        leads = (values - np.median(values)) * counts / (counts + USUAL_VISITS)
        return self.by_cell(leads * tree.spread / VALUE_SLOPE)

    def dissent(self, scores: Floats) -> Floats:
        """From these expected scores to its own, in logits. It has none where no playout went."""
        root, in_zone = self.root, self.workers[0].candidates.in_zone
        is_played = (in_zone[: root.cells] | root.control[: root.cells]) != 0
        dissent: Floats = _logit(self.end_map()[:, SCORES]) - _logit(scores)
        dissent[~is_played] = 0
        return dissent

    def _prepare(self, referee: Referee, *, is_new_game: bool) -> None:
        super()._prepare(referee, is_new_game=is_new_game)
        for worker in self.workers:
            worker.tally.counts_maps, worker.tally.maps[: self.root.cells] = True, 0

    def _widen_root(self, savings: dict[int, float]) -> None:
        super()._widen_root(savings)
        if self.hint is not None:
            self.mix_priors(self.hint, HINT_SHARE)
