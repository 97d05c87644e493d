"""The learned search, which judges a position by asking the network."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from kropki.engine.board.maps import Floats
from kropki.engine.eval.candidates import zone_of
from kropki.engine.eval.network import Network, expected_scores, lean, network_of
from kropki.engine.eval.network_weights import Weights
from kropki.engine.search.history import fade_hunches
from kropki.engine.search.learned_simulation import Worker, new_worker, set_stake, simulate
from kropki.engine.search.mcts import Limit, Search
from kropki.engine.search.rollouts import Opinion, opinion_limit
from kropki.engine.search.stats import clear_tally
from kropki.engine.search.tree import ROOT, child_range, child_span
from kropki.rules.referee import Referee

RIVAL_VISITS = 0.15
"""A move with this share of the most visits may be played in place of the one that has them."""


@dataclass(frozen=True)
class Tuning:
    exploration: float = 1.9
    root_exploration: float = 3.0
    first_visit_cost: float = 0.6
    sharpness: float = 0.85
    stake: float = 6.0
    """What a sure win is worth above a sure loss, in standard deviations of the final margin."""
    wariness: float = 1.8
    """How many standard errors a move's worth is marked down by, in the last choice."""
    variety: float = 0.15
    """The spread of the luck in the root's priors, without which all games would be alike."""
    zone_radius: int = 4
    """It considers the points this near to a dot."""
    opinion_share: float = 0.55
    """Of the time, for a second opinion."""
    score_trust: float = 0.7
    """How far each point's expected score is moved to that opinion, throughout the search."""
    gain_trust: float = 0.7
    """How much of what a move gains in that opinion is added to its worth."""
    prior_trust: float = 0.4
    """That opinion's share of the root's priors."""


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
        self._opinion = Opinion(threads, random)
        self._question: tuple[Referee, Limit] | None = None

    def think(self, referee: Referee, limit: Limit, *, thorough: bool = False) -> None:
        points = referee.settings.width * referee.settings.height
        part = opinion_limit(limit, points, self._tuning.opinion_share)
        self._question = (referee, part) if part else None
        if part and part.effort and limit.effort:
            limit = limit._replace(effort=limit.effort - part.effort)
        super().think(referee, limit, thorough=thorough)

    @property
    def leaves(self) -> int:
        return super().leaves + (self._opinion.leaves if self._question else 0)

    def mean(self, field: str) -> NDArray[np.float64]:
        mean = super().mean(field)
        if field == "owners" and self._question:
            mean += self._tuning.score_trust * (self._opinion.mean(field) - mean)
        return mean

    def ranked(self, node: int = ROOT) -> list[int]:
        """At the root, the surest worth goes first: a late find has had no time for visits."""
        ranked, tree = super().ranked(node), self.tree
        if node != ROOT or not (visits := tree.visits[ranked]).any():
            return ranked
        counts = np.maximum(visits, 1)
        worths = (tree.margin[ranked] + tree.stake * tree.value[ranked]) / counts
        worths += tree.bonus[ranked]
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
        self._judge_root(np.zeros((self.root.cells, 2), np.float32))
        if not child_range(tree, ROOT):
            self._question = None
        if self._question:
            self._ask(*self._question)
        priors = tree.prior[child_span(tree, ROOT)]
        priors *= self._random.lognormal(0, tuning.variety, len(priors))

    def _judge_root(self, leanings: Floats) -> None:
        """Afresh, with the network leaning so."""
        tree, first = self.tree, self.workers[0]
        for worker in self.workers:
            lean(worker.layers, leanings)
        clear_tally(first.tally, {}, counts_owners=first.tally.counts_owners)
        tree.children[ROOT], tree.bonus[:], first.tally.next_node = 0, 0, ROOT + 1
        self._simulate(first, 1)
        set_stake(tree, first.layers.risk, self._tuning.stake)

    def _ask(self, referee: Referee, limit: Limit) -> None:
        tree, tuning, opinion, first = self.tree, self._tuning, self._opinion, self.workers[0]
        opinion.hint = self.by_cell(tree.prior[child_span(tree, ROOT)])
        opinion.think(referee, limit, thorough=first.tally.counts_owners)
        dissent = opinion.dissent(expected_scores(self.root, first.layers))
        self._judge_root(tuning.score_trust * dissent)
        self.mix_priors(opinion.chances(), tuning.prior_trust)
        span = child_span(tree, ROOT)
        gains = opinion.gains()[tree.cell[span]]
        tree.bonus[span] = tuning.gain_trust * (1 + tree.stake_slope) * gains

    def _plant(self, kept: int | None, limit: Limit) -> None:
        """The kept nodes were judged under another opinion, so they move as the root has."""
        super()._plant(kept, limit)
        if kept is not None:
            tree, old = self.tree, self._old_tree
            nodes = slice(ROOT + 1, self.workers[0].tally.next_node)
            signs = np.where(tree.mover[nodes] == self.root.turn, 1, -1)
            for sums, own in (("margin", "estimate"), ("value", "prospect")):
                changes = signs * (tree[own][ROOT] - old[own][kept])
                tree[sums][nodes] += changes * tree.visits[nodes]
                tree[own][nodes] -= changes

    def _simulate(self, worker: Worker, times: int) -> None:
        simulate(self.tree, self.root, self._network, *worker, times, 0)
