"""A search that improves on the priors with very few visits.

After Danihelka et al., "Policy improvement by planning with Gumbel" (ICLR 2022): draw a few moves
by their priors, halve them round by round, and teach the priors shifted by what each move gained.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kropki.engine.search.tree import ROOT, Tree, child_range, child_span

DOUBTS_A_LOGIT, POINTS_A_LOGIT = 0.12, 0.03
"""A move that is better by so much becomes e times as likely."""
MOST_SHIFT = 5


class Effort(NamedTuple):
    visits: int
    """At most: a round spends only what it can share out evenly."""
    moves: int
    """How many are drawn: a power of two."""
    luck: float
    """1 draws by the priors, and 0 takes the likeliest."""


class Finding(NamedTuple):
    cell: int
    margin: float
    """The mover's."""
    cells: NDArray[np.uint16]
    chances: NDArray[np.float64]


def search(
    tree: Tree, visit: Callable[[int, int], None], effort: Effort, random: np.random.Generator
) -> Finding:
    """The root is open. `visit(times, child)` simulates through one of its children."""
    children, span = child_range(tree, ROOT), child_span(tree, ROOT)
    visits, margins, priors = tree.visits[span], tree.margin[span], tree.prior[span] + 1e-12
    estimate = float(tree.estimate[ROOT])
    unit = DOUBTS_A_LOGIT * float(tree.doubt[ROOT]) + POINTS_A_LOGIT
    logits = np.log(priors)
    lots = logits + effort.luck * random.gumbel(size=len(logits))
    running = np.argsort(-lots)[: effort.moves]
    rounds = max(1, int(math.log2(len(running))))
    for _ in range(rounds):
        for child in running.tolist():
            visit(max(1, effort.visits // rounds // len(running)), children[child])
        shifts = margins[running] / visits[running] / unit
        running = running[np.argsort(-lots[running] - shifts)[: max(1, len(running) // 2)]]
    best, tried = running[0], visits > 0
    means = margins / np.maximum(visits, 1)
    # An untried move is given the worth of the priors' usual choice.
    usual = (estimate + visits.sum() * (priors @ means) / (priors @ tried)) / (1 + visits.sum())
    shifts = np.clip(np.where(tried, means - usual, 0) / unit, -MOST_SHIFT, MOST_SHIFT)
    chances = priors * np.exp(shifts)
    cells = tree.cell[span].copy()
    return Finding(int(cells[best]), float(means[best]), cells, chances / chances.sum())
