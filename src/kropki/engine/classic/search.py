"""The classic search: PUCT with RAVE, which evaluates a leaf by playing it out."""

from dataclasses import dataclass
from random import Random
from time import perf_counter

import numpy as np

from kropki.engine.classic.priors import prepare_feature_map
from kropki.engine.classic.simulation import ClassicWorker, simulate
from kropki.engine.classic.weights import ClassicWeights, shipped_classic_weights
from kropki.engine.eval.candidates import zone_near_dots
from kropki.engine.playouts.weights import family_of
from kropki.engine.search.mcts import BATCH_CELLS, Limit, Search
from kropki.engine.search.rollouts import prepare_playouts
from kropki.engine.search.tree import ROOT, child_span
from kropki.rules.referee import Referee

PILOT_PLAYOUTS = 32
"""These come before the root is expanded, to estimate the dynamic komi."""
MIN_STDEV = 0.7


@dataclass(frozen=True)
class ClassicParams:
    c_puct: float = 0.4
    rave_equivalence: float = 60
    """The most visits that a move's RAVE results can count for."""
    expansion_threshold: int = 8
    """The visits after which a node gets its children."""
    zone_radius: int = 3
    """Playouts fill the points this near to a dot, and leave the rest of the sheet alone."""
    learning_rate: float = 0.18
    """How fast playouts adapt to the game at hand."""
    value_scale: float = 1.0
    """The width of the slope from loss to win, in standard deviations of the margin."""
    komi_slack: float = 0.5
    """By how many of those the dynamic komi falls short of the expected margin."""


class ClassicSearch(Search[ClassicWorker]):
    def __init__(
        self,
        threads: int,
        random: Random,
        params: ClassicParams | None = None,
        weights: ClassicWeights | None = None,
    ) -> None:
        super().__init__([ClassicWorker() for _ in range(threads)])
        self._random = random
        self._params, self._chosen_weights = params or ClassicParams(), weights

    def _prepare(self, referee: Referee, *, is_new_game: bool) -> None:
        root, params = self.root, self._params
        self._weights = self._chosen_weights or shipped_classic_weights(family_of(referee.rules))
        zone = zone_near_dots(root, params.zone_radius)
        for worker in self.workers:
            prepare_feature_map(worker.fmap, root.width, root.height)
            seed = self._random.getrandbits(63)
            prepare_playouts(worker, zone, seed, params.learning_rate, is_new_game=is_new_game)
            worker.candidates.in_zone[: root.cells] = zone

    def _expand_root(self, reused: int | None, limit: Limit) -> None:
        tree, params, first = self.tree, self._params, self.workers[0]
        tree.c_puct, tree.rave_equivalence = params.c_puct, params.rave_equivalence
        tree.expansion_threshold = PILOT_PLAYOUTS
        started = perf_counter()
        batch = 1 if self.root.cells > BATCH_CELLS // 8 else 4
        for _ in range(min(PILOT_PLAYOUTS, limit.effort or PILOT_PLAYOUTS) // batch or 1):
            self._simulate(first, batch)
            if limit.is_up() or perf_counter() - started > (limit.deadline - started) / 4:
                break
        self._set_dynamic_komi(reused)
        tree.expansion_threshold = tree.visits[ROOT] = params.expansion_threshold
        self._simulate(first, 1)

    def _set_dynamic_komi(self, reused: int | None) -> None:
        """Centre values near the expected margin, so that points count in a won or lost game."""
        old, turn = self._old_tree, int(self.root.turn)
        margins = self._mean(lambda stats: stats.margin_sums)
        if reused is not None and self.root.players == 2:
            span = child_span(old, reused)
            known = old.margin[span].sum() + margins[turn] * self.leaves
            margins[turn] = known / (old.visits[span].sum() + self.leaves)
            margins[3 - turn] = -margins[turn]
        stdev = max(MIN_STDEV, self.summary().stdev)
        slack = self._params.komi_slack * stdev
        self.tree.dynamic_komi[:] = margins - np.clip(margins, -slack, slack)
        self.tree.value_scale = self._params.value_scale * stdev

    def _simulate(self, worker: ClassicWorker, times: int) -> None:
        simulate(self.tree, self.root, self._weights.priors, self._weights.policy, worker, times)
