"""The learned search: PUCT on the network's evaluations, with a bonus from playouts."""

from functools import lru_cache
from random import Random

import numpy as np

from kropki.engine.board.position import set_rules
from kropki.engine.eval.candidates import visible_cells, zone_near_dots
from kropki.engine.eval.network import Network, network_of
from kropki.engine.eval.network_weights import Weights
from kropki.engine.playouts.weights import family_of, shipped_policy
from kropki.engine.search.evaluator import LearnedWorker
from kropki.engine.search.history import decay_history
from kropki.engine.search.learned_simulation import set_win_weight, simulate
from kropki.engine.search.mcts import Limit, Search
from kropki.engine.search.params import LearnedParams
from kropki.engine.search.rollouts import prepare_playouts
from kropki.engine.search.steering import steer
from kropki.engine.search.tree import ROOT, child_span
from kropki.rules.referee import Referee

MIN_VISIT_SHARE = 0.15
"""Of the most visited move's visits, what another needs to be played in its place."""
OBVIOUS_PRIOR = 0.75
"""A move with a higher prior gets no noise, unless the search is short-sighted."""


@lru_cache(2)
def _network_of(weights: Weights) -> Network:
    """Searches only read a network, and a review starts hundreds of them."""
    return network_of(weights.parameters)


class LearnedSearch(Search[LearnedWorker]):
    def __init__(
        self, weights: Weights, threads: int, random: Random, params: LearnedParams | None = None
    ) -> None:
        super().__init__([LearnedWorker() for _ in range(threads)])
        self._network = _network_of(weights)
        self._params = self._given_params = params or LearnedParams()
        self._random = np.random.default_rng(random.getrandbits(63))

    def ranked(self, node: int = ROOT) -> list[int]:
        """At the root the best LCB goes first, as a move that was found late has few visits."""
        ranked, tree = super().ranked(node), self.tree
        if node != ROOT or not (visits := tree.visits[ranked]).any():
            return ranked
        counts = np.maximum(visits, 1)
        utilities = (tree.margin[ranked] + tree.win_weight * tree.value[ranked]) / counts
        utilities += tree.root_bonus[ranked]
        stdev = tree.net_stdev[ROOT] * (1 + tree.win_slope)
        bounds = utilities - self._params.lcb_errors * stdev / np.sqrt(counts)
        bounds[visits < MIN_VISIT_SHARE * visits.max()] = -np.inf
        ranked.insert(0, ranked.pop(int(bounds.argmax())))
        return ranked

    def _visit_lead(self) -> int:
        best, *others = self.tree.visits[self.ranked()].tolist()
        return int(best - max(others))

    def _prepare(self, referee: Referee, *, is_new_game: bool) -> None:
        is_analysis = self.workers[0].stats.counts_owners
        self._params = params = self._given_params.suited_to(self.root, is_analysis=is_analysis)
        visible = visible_cells(self.root, params.sight)
        zone, near = (
            zone_near_dots(self.root, radius) if visible is None else visible
            for radius in (params.zone_radius, params.playout_radius)
        )
        for worker in self.workers:
            worker.candidates.in_zone[: len(zone)] = zone
            worker.candidates.zone_only = visible is not None
            set_rules(worker.rollouts.board, referee)
            seed = int(self._random.integers(1 << 63))
            prepare_playouts(worker, near, seed, params.learning_rate, is_new_game=is_new_game)
        self._policy = shipped_policy(family_of(referee.rules))

    def _expand_root(self, reused: int | None, limit: Limit) -> None:
        tree, params = self.tree, self._params
        tree.c_puct, tree.root_c_puct = params.c_puct, params.root_c_puct
        tree.fpu_reduction, tree.policy_power = params.fpu_reduction, params.policy_power
        tree.playouts, tree.playout_share = params.playouts, params.playout_share
        tree.bonus_weight = params.bonus_weight
        tree.rave_equivalence, tree.value_scale = params.rave_equivalence, 1
        for worker in self.workers:
            decay_history(worker.history, self.root, game_goes_on=reused is not None)
        self._simulate(self.workers[0], 1)
        set_win_weight(tree, self.workers[0].final_stdev, params.win_weight)
        self._add_root_noise()
        if params.sight is None:
            steer(tree, self.root, self.workers)

    def _add_root_noise(self) -> None:
        """The priors keep their sum, so that no noise outweighs what `steer` adds to them."""
        priors, params = self.tree.prior[child_span(self.tree, ROOT)], self._params
        unsure = priors <= (OBVIOUS_PRIOR if params.sight is None else 1)
        noisy = priors[unsure] * self._random.lognormal(0, params.root_noise, unsure.sum())
        if noisy.any():
            priors[unsure] = noisy * priors[unsure].sum() / noisy.sum()

    def _simulate(self, worker: LearnedWorker, times: int) -> None:
        simulate(self.tree, self.root, self._network, self._policy, worker, times)
