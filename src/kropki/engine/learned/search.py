"""The learned search, which judges a position by asking the network."""

from dataclasses import dataclass
from random import Random

import numpy as np

from kropki.engine.learned.network import network_of
from kropki.engine.learned.simulation import Worker, new_worker, simulate
from kropki.engine.learned.weights import Weights
from kropki.engine.search import Limit, Search
from kropki.engine.tree import ROOT, child_range
from kropki.engine.zones import zone_of
from kropki.rules.referee import Referee


@dataclass(frozen=True)
class Tuning:
    exploration: float = 1.8
    first_visit_cost: float = 0.3
    sharpness: float = 0.85
    variety: float = 0.15
    """The spread of the luck in the root's priors, without which all games would be alike."""
    zone_radius: int = 4
    """It considers the points this near to a dot."""


class LearnedSearch(Search[Worker]):
    def __init__(
        self, weights: Weights, threads: int, random: Random, tuning: Tuning | None = None
    ) -> None:
        super().__init__([new_worker() for _ in range(threads)])
        self._network, self._tuning = network_of(weights.parameters), tuning or Tuning()
        self._random = np.random.default_rng(random.getrandbits(63))

    def _prepare(self, referee: Referee, *, is_new_game: bool) -> None:
        zone = zone_of(self.root, self._tuning.zone_radius)
        for worker in self.workers:
            worker.candidates.in_zone[: len(zone)] = zone

    def _open_root(self, kept: int | None, limit: Limit) -> None:
        tree, tuning = self.tree, self._tuning
        tree.exploration, tree.first_visit_cost = tuning.exploration, tuning.first_visit_cost
        tree.sharpness, tree.spread = tuning.sharpness, 1
        self._simulate(self.workers[0], 1)
        children = child_range(tree, ROOT)
        priors = tree.prior[children.start : children.stop]
        priors *= self._random.lognormal(0, tuning.variety, len(priors))

    def _simulate(self, worker: Worker, times: int) -> None:
        simulate(self.tree, self.root, self._network, *worker, times, 0)
