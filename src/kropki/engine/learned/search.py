"""The learned search, which judges a position by asking the network."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random

import numpy as np

from kropki.engine.learned.hunches import fade_hunches
from kropki.engine.learned.network import Network, network_of
from kropki.engine.learned.simulation import Worker, new_worker, set_stake, simulate
from kropki.engine.learned.weights import Weights
from kropki.engine.search import Limit, Search
from kropki.engine.tree import ROOT, child_range
from kropki.engine.zones import zone_of
from kropki.rules.referee import Referee

RIVAL_VISITS = 0.15
"""A move with this share of the most visits may be played in place of the one that has them."""


@dataclass(frozen=True)
class Tuning:
    exploration: float = 1.9
    root_exploration: float = 3.0
    first_visit_cost: float = 0.6
    sharpness: float = 0.85
    stake: float = 4.5
    """What a sure win is worth above a sure loss, in standard deviations of the final margin."""
    wariness: float = 1.8
    """How many standard errors a move's worth is marked down by, in the last choice."""
    variety: float = 0.15
    """The spread of the luck in the root's priors, without which all games would be alike."""
    zone_radius: int = 4
    """It considers the points this near to a dot."""


@lru_cache(2)
def _network_of(weights: Weights) -> Network:
    """Searches only read a network, and a review starts hundreds of them."""
    return network_of(weights.parameters)


class LearnedSearch(Search[Worker]):
    def __init__(
        self, weights: Weights, threads: int, random: Random, tuning: Tuning | None = None
    ) -> None:
        super().__init__([new_worker() for _ in range(threads)])
        self._network, self._tuning = _network_of(weights), tuning or Tuning()
        self._random = np.random.default_rng(random.getrandbits(63))

    def ranked(self, node: int = ROOT) -> list[int]:
        """At the root, the surest worth goes first: a late find has had no time for visits."""
        ranked, tree = super().ranked(node), self.tree
        if node != ROOT or not (visits := tree.visits[ranked]).any():
            return ranked
        counts = np.maximum(visits, 1)
        worths = (tree.margin[ranked] + tree.stake * tree.value[ranked]) / counts
        doubt = tree.doubt[ROOT] * (1 + tree.stake_slope)
        floors = worths - self._tuning.wariness * doubt / np.sqrt(counts)
        floors[visits < RIVAL_VISITS * visits.max()] = -np.inf
        ranked.insert(0, ranked.pop(int(floors.argmax())))
        return ranked

    def _lead(self) -> int:
        best, *others = self.tree.visits[self.ranked()].tolist()
        return int(best - max(others))

    def _prepare(self, referee: Referee, *, is_new_game: bool) -> None:
        zone = zone_of(self.root, self._tuning.zone_radius)
        for worker in self.workers:
            worker.candidates.in_zone[: len(zone)] = zone

    def _open_root(self, kept: int | None, limit: Limit) -> None:
        tree, tuning = self.tree, self._tuning
        tree.exploration, tree.first_visit_cost = tuning.exploration, tuning.first_visit_cost
        tree.root_exploration, tree.sharpness = tuning.root_exploration, tuning.sharpness
        tree.spread = 1
        for worker in self.workers:
            fade_hunches(worker.hunches, game_goes_on=kept is not None)
        self._simulate(self.workers[0], 1)
        set_stake(tree, self.workers[0].layers.risk, tuning.stake)
        children = child_range(tree, ROOT)
        priors = tree.prior[children.start : children.stop]
        priors *= self._random.lognormal(0, tuning.variety, len(priors))

    def _simulate(self, worker: Worker, times: int) -> None:
        simulate(self.tree, self.root, self._network, *worker, times, 0)
