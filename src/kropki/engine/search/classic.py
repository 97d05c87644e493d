"""The classic search, which judges a position by playing it out."""

from dataclasses import dataclass
from random import Random
from time import perf_counter

import numpy as np

from kropki.engine.eval.candidates import in_sight, zone_of
from kropki.engine.eval.classic_weights import Weights, family_of, weights_for
from kropki.engine.eval.features import SEES_CAPTURES, SEES_LADDERS, SEES_SHAPES, prepare_view
from kropki.engine.levels import Level
from kropki.engine.search.classic_simulation import Worker, new_worker, simulate
from kropki.engine.search.mcts import BATCH_CELLS, Limit, Search
from kropki.engine.search.tree import ROOT, child_span
from kropki.rules.referee import Referee

DEPTHS = {"shapes": SEES_SHAPES, "captures": SEES_CAPTURES, "ladders": SEES_LADDERS}
PILOT_PLAYOUTS = 32
LEAST_SPREAD = 0.7


@dataclass(frozen=True)
class Tuning:
    exploration: float = 0.4
    rave_visits: float = 60
    ripe_visits: int = 8
    learning_rate: float = 0.18
    """How fast playouts adapt to the game in hand."""
    forgetting: float = 0.01
    zone_radius: int = 3
    """Playouts fill the points this near to a dot, and leave the rest of the sheet alone."""
    spread: float = 1.0
    """The width of the slope from loss to win, in standard deviations of the margin."""
    caution: float = 0.5
    """How far the target stays from the expected margin, towards an even game."""


class ClassicSearch(Search[Worker]):
    def __init__(
        self,
        level: Level,
        threads: int,
        random: Random,
        tuning: Tuning | None = None,
        weights: Weights | None = None,
    ) -> None:
        super().__init__([new_worker() for _ in range(threads)])
        self._level, self._random = level, random
        self._tuning, self._chosen_weights = tuning or Tuning(), weights

    def _prepare(self, referee: Referee, *, is_new_game: bool) -> None:
        root = self.root
        self._weights = self._chosen_weights or weights_for(family_of(referee.rules))
        zone = zone_of(root, self._tuning.zone_radius)
        cells, seen = np.flatnonzero(zone), in_sight(root, self._level.sight)
        for _, playout, view, _, candidates, tally in self.workers:
            prepare_view(view, root.width, root.height, DEPTHS[self._level.reads])
            if is_new_game:
                playout.boosts[:] = 1
            playout.learning_rate = self._tuning.learning_rate
            playout.forgetting = self._tuning.forgetting
            playout.luck = self._random.getrandbits(63)
            candidates.is_blind = seen is not None
            candidates.in_zone[: root.cells] = zone if seen is None else seen
            tally.zone_count, tally.zone[: len(cells)] = len(cells), cells

    def _open_root(self, kept: int | None, limit: Limit) -> None:
        """A few playouts come first, to aim the tree."""
        tree, tuning, first = self.tree, self._tuning, self.workers[0]
        tree.exploration, tree.rave_visits = tuning.exploration, tuning.rave_visits
        tree.ripe_visits = PILOT_PLAYOUTS
        started = perf_counter()
        batch = 1 if self.root.cells > BATCH_CELLS // 8 else 4
        for _ in range(min(PILOT_PLAYOUTS, limit.effort or PILOT_PLAYOUTS) // batch or 1):
            self._simulate(first, batch)
            if limit.is_up() or perf_counter() - started > (limit.deadline - started) / 4:
                break
        self._aim(kept)
        tree.ripe_visits = tree.visits[ROOT] = tuning.ripe_visits
        self._simulate(first, 1)

    def _aim(self, kept: int | None) -> None:
        """Move the target near the expected margin, so that points count in a won or lost game."""
        old, turn = self._old_tree, int(self.root.turn)
        margins, spread = self.mean("margin_sums"), self.spread_of(turn)
        if kept is not None and self.root.players == 2:
            span = child_span(old, kept)
            known = old.margin[span].sum() + margins[turn] * self.leaves
            margins[turn] = known / (old.visits[span].sum() + self.leaves)
            margins[3 - turn] = -margins[turn]
        spread = max(LEAST_SPREAD, spread)
        slack = self._tuning.caution * spread
        self.tree.target[:] = margins - np.clip(margins, -slack, slack)
        self.tree.spread = self._tuning.spread * spread

    def _simulate(self, worker: Worker, times: int) -> None:
        simulate(self.tree, self.root, *self._weights, *worker, times)
