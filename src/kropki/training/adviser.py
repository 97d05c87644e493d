"""The classic engine's opinion of a position, in the form that the network learns from."""

import math
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kropki.engine.board import Board
from kropki.engine.classic import ClassicSearch
from kropki.engine.features import View
from kropki.engine.jit import entry, whole
from kropki.engine.ladders import Reader
from kropki.engine.levels import LEVELS
from kropki.engine.playout import Playout, Policy
from kropki.engine.priors import Candidates, Priors
from kropki.engine.search import Limit
from kropki.engine.simulation import Worker, simulate
from kropki.engine.tally import Tally
from kropki.engine.tree import Tree
from kropki.rules.referee import Referee
from kropki.training.examples import Estimate, Floats, add_map

PRIOR_VISITS = 12
"""So short a search says little of most moves, so its priors count as this many visits."""


class Advice(NamedTuple):
    estimate: Estimate
    cells: NDArray[np.uint16]
    """The moves, best first."""
    chances: NDArray[np.float32]


@entry
def _simulate_and_map(
    tree: Tree,
    root: Board,
    priors: Priors,
    policy: Policy,
    board: Board,
    playout: Playout,
    view: View,
    reader: Reader,
    candidates: Candidates,
    tally: Tally,
    times: int,
    maps: Floats,
) -> None:
    """Add the maps at the playouts' ends. A call from Python costs as much as several playouts."""
    for _ in range(times):
        simulate(
            tree, root, priors, policy, board, playout, view, reader, candidates, tally, whole(1)
        )
        add_map(board, maps)


class Adviser(ClassicSearch):
    def __init__(self, random: Random) -> None:
        super().__init__(LEVELS[8], 1, random)

    def advise(self, referee: Referee, effort: int) -> Advice | None:
        """None if no move is left."""
        self._maps = np.zeros((len(referee.sheet.control), 4), np.float32)
        self.think(referee, Limit(math.inf, effort), thorough=True)
        ranked, tree = self.ranked(), self.tree
        if not ranked:
            return None
        margin = float(tree.margin[ranked[0]] / tree.visits[ranked[0]])
        estimate = Estimate(-margin if referee.turn else margin, self._maps / self.leaves)
        shares = tree.visits[ranked] + PRIOR_VISITS * tree.prior[ranked]
        return Advice(estimate, tree.cell[ranked], shares / shares.sum())

    def _simulate(self, worker: Worker, times: int) -> None:
        records = (self.tree, self.root, *self._weights, *worker)
        _simulate_and_map(*records, times, self._maps)
