"""The learned search: PUCT on the network's evaluations, corrected by a rollout estimate."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kropki.engine.eval.candidates import zone_near_dots
from kropki.engine.eval.network import Network, expected_scores, network_of, set_corrections
from kropki.engine.eval.network_weights import Weights
from kropki.engine.record import Float32s
from kropki.engine.search.history import decay_history
from kropki.engine.search.learned_simulation import LearnedWorker, set_win_weight, simulate
from kropki.engine.search.mcts import Limit, Search
from kropki.engine.search.rollouts import RolloutSearch, rollout_limit
from kropki.engine.search.tree import ROOT, child_range, child_span
from kropki.engine.search.worker import clear_stats
from kropki.engine.target import MAX_NETWORK_POINTS
from kropki.rules.referee import Referee

MIN_VISIT_SHARE = 0.15
"""Of the most visited move's visits, what another needs to be played in its place."""


@dataclass(frozen=True)
class LearnedParams:
    c_puct: float = 1.9
    root_c_puct: float = 3.0
    fpu_reduction: float = 0.6
    """First-play urgency: how much worse an untried move is assumed, in standard deviations."""
    policy_power: float = 0.85
    """The inverse of the policy's softmax temperature."""
    win_weight: float = 6.0
    """The utility of a sure win over a sure loss, in standard deviations of the final margin."""
    lcb_errors: float = 1.8
    """The standard errors from a move's mean utility down to its lower confidence bound (LCB)."""
    root_noise: float = 0.15
    """The sigma of log-normal noise on the root's priors, without which games would be alike."""
    zone_radius: int = 4
    """It considers the points this near to a dot."""
    rollout_share: float = 0.55
    """The share of the time that goes to the rollout estimate."""
    rollout_score_weight: float = 0.7
    """How far each point's expected score is moved to that estimate, throughout the search."""
    rollout_gain_weight: float = 0.7
    """How much of a move's gain in that estimate is added to its utility."""
    rollout_prior_weight: float = 0.4
    """That estimate's share of the root's priors."""


@lru_cache(2)
def _network_of(weights: Weights) -> Network:
    """Searches only read a network, and a review starts hundreds of them."""
    return network_of(weights.parameters)


class LearnedSearch(Search[LearnedWorker]):
    def __init__(
        self, weights: Weights, threads: int, random: Random, params: LearnedParams | None = None
    ) -> None:
        super().__init__([LearnedWorker() for _ in range(threads)])
        self._network, self._params = _network_of(weights), params or LearnedParams()
        self._random = np.random.default_rng(random.getrandbits(63))
        self._rollouts = RolloutSearch(threads, random)
        self._rollout_job: tuple[Referee, Limit] | None = None

    def think(self, referee: Referee, limit: Limit, *, thorough: bool = False) -> None:
        points = referee.settings.width * referee.settings.height
        if points > MAX_NETWORK_POINTS:
            raise ValueError(f"in this build a network takes at most {MAX_NETWORK_POINTS} points")
        part = rollout_limit(limit, points, self._params.rollout_share)
        self._rollout_job = (referee, part) if part else None
        if part and part.effort and limit.effort:
            limit = limit._replace(effort=limit.effort - part.effort)
        super().think(referee, limit, thorough=thorough)

    @property
    def leaves(self) -> int:
        return super().leaves + (self._rollouts.leaves if self._rollout_job else 0)

    def ownership(self) -> NDArray[Any]:
        owners = super().ownership()
        if self._rollout_job:
            owners += self._params.rollout_score_weight * (self._rollouts.ownership() - owners)
        return owners

    def ranked(self, node: int = ROOT) -> list[int]:
        """At the root the best LCB goes first, as a move that was found late has few visits."""
        ranked, tree = super().ranked(node), self.tree
        if node != ROOT or not (visits := tree.visits[ranked]).any():
            return ranked
        counts = np.maximum(visits, 1)
        utilities = (tree.margin[ranked] + tree.win_weight * tree.value[ranked]) / counts
        utilities += tree.bonus[ranked]
        stdev = tree.net_stdev[ROOT] * (1 + tree.win_slope)
        bounds = utilities - self._params.lcb_errors * stdev / np.sqrt(counts)
        bounds[visits < MIN_VISIT_SHARE * visits.max()] = -np.inf
        ranked.insert(0, ranked.pop(int(bounds.argmax())))
        return ranked

    def _visit_lead(self) -> int:
        best, *others = self.tree.visits[self.ranked()].tolist()
        return int(best - max(others))

    def _prepare(self, referee: Referee, *, is_new_game: bool) -> None:
        zone = zone_near_dots(self.root, self._params.zone_radius)
        for worker in self.workers:
            worker.candidates.in_zone[: len(zone)] = zone

    def _expand_root(self, reused: int | None, limit: Limit) -> None:
        tree, params = self.tree, self._params
        tree.c_puct, tree.root_c_puct = params.c_puct, params.root_c_puct
        tree.fpu_reduction, tree.policy_power = params.fpu_reduction, params.policy_power
        tree.value_scale = 1  # Unused here, but `reuse_subtree` divides by it.
        for worker in self.workers:
            decay_history(worker.history, game_goes_on=reused is not None)
        self._evaluate_root(np.zeros((self.root.cells, 2), np.float32))
        if not child_range(tree, ROOT):
            self._rollout_job = None
        if self._rollout_job:
            self._correct_by_rollouts(*self._rollout_job)
        priors = tree.prior[child_span(tree, ROOT)]
        priors *= self._random.lognormal(0, params.root_noise, len(priors))

    def _evaluate_root(self, corrections: Float32s) -> None:
        """Start the tree afresh, with these corrections to the network's expected scores."""
        tree, first = self.tree, self.workers[0]
        for worker in self.workers:
            set_corrections(worker.layers, corrections)
        clear_stats(first.stats, {}, counts_owners=first.stats.counts_owners)
        tree.children[ROOT], tree.bonus[:], first.stats.next_node = 0, 0, ROOT + 1
        self._simulate(first, 1)
        set_win_weight(tree, first.layers.final_stdev, self._params.win_weight)

    def _correct_by_rollouts(self, referee: Referee, limit: Limit) -> None:
        tree, params, rollouts, first = self.tree, self._params, self._rollouts, self.workers[0]
        rollouts.network_priors = self.by_cell(tree.prior[child_span(tree, ROOT)])
        rollouts.think(referee, limit, thorough=first.stats.counts_owners)
        correction = rollouts.correction(expected_scores(self.root, first.layers))
        self._evaluate_root(params.rollout_score_weight * correction)
        self.mix_priors(rollouts.policy(), params.rollout_prior_weight)
        span = child_span(tree, ROOT)
        gains = rollouts.gains()[tree.cell[span]]
        tree.bonus[span] = params.rollout_gain_weight * (1 + tree.win_slope) * gains

    def _start_tree(self, reused: int | None, limit: Limit) -> None:
        """Reused nodes were evaluated under other corrections, so they shift as the root has."""
        super()._start_tree(reused, limit)
        if reused is not None:
            tree, old = self.tree, self._old_tree
            nodes = slice(ROOT + 1, self.workers[0].stats.next_node)
            signs = np.where(tree.mover[nodes] == self.root.turn, 1, -1)
            for sums, now, before in (
                (tree.margin, tree.net_margin, old.net_margin),
                (tree.value, tree.net_value, old.net_value),
            ):
                changes = signs * (now[ROOT] - before[reused])
                sums[nodes] += changes * tree.visits[nodes]
                now[nodes] -= changes

    def _simulate(self, worker: LearnedWorker, times: int) -> None:
        simulate(self.tree, self.root, self._network, worker, times, 0)
