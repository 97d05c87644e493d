"""The classic engine's opinion of a position, in the form that the network learns from."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kropki.engine.search.mcts import Limit
from kropki.engine.search.rollouts import Opinion
from kropki.rules.referee import Referee
from kropki.training.samples import Estimate


class Advice(NamedTuple):
    estimate: Estimate
    cells: NDArray[np.uint16]
    """The moves, best first."""
    chances: NDArray[np.float32]


class Adviser(Opinion):
    def advise(self, referee: Referee, effort: int) -> Advice | None:
        """None if no move is left."""
        self.think(referee, Limit(math.inf, effort), thorough=True)
        ranked, tree = self.ranked(), self.tree
        if not ranked:
            return None
        # Where all that was tried ended in a rout, an untried move may rank first.
        best = next(node for node in ranked if tree.visits[node])
        margin, cells = float(tree.margin[best] / tree.visits[best]), tree.cell[ranked]
        estimate = Estimate(-margin if referee.turn else margin, self.end_map())
        return Advice(estimate, cells, self.chances()[cells])
