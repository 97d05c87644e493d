"""The Gumbel search at the root, which improves on the priors with very few visits.

After Danihelka et al., "Policy improvement by planning with Gumbel" (ICLR 2022). A few moves are
sampled from the priors without replacement, and sequential halving picks one of them. The policy
to learn is the priors, shifted by what each move gained.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from kropki.engine.record import Float64s, Int64s, Uint16s
from kropki.engine.search.tree import ROOT, Tree, child_span

STDEVS_PER_LOGIT, POINTS_PER_LOGIT = 0.12, 0.03
"""A move that is better by the sum of these becomes e times as likely."""
MAX_SHIFT = 5


class Effort(NamedTuple):
    visits: int
    """At most: a round spends only what it can share out evenly."""
    moves: int
    """How many are drawn: a power of two."""
    noise: float
    """The scale of the Gumbel noise: 1 samples from the priors, and 0 takes the likeliest moves."""
    playouts: int = 0
    """From each leaf."""


class Result(NamedTuple):
    cell: int
    margin: float
    """Like `win`, the mover's."""
    win: float
    cells: Uint16s
    policy: Float64s


def search(
    tree: Tree, visit: Callable[[Int64s, int], None], effort: Effort, random: np.random.Generator
) -> Result:
    """The root is expanded. `visit(children, times)` simulates through each of these children."""
    span, tree.playouts = child_span(tree, ROOT), effort.playouts
    visits, margins, wins = tree.visits[span], tree.margin[span], tree.value[span]
    priors = tree.prior[span] + 1e-12
    estimate = float(tree.net_margin[ROOT] + tree.win_weight * tree.net_value[ROOT])
    unit = (STDEVS_PER_LOGIT * tree.net_stdev[ROOT] + POINTS_PER_LOGIT) * (1 + tree.win_slope)

    def utilities() -> Float64s:
        return np.asarray((margins + tree.win_weight * wins) / np.maximum(visits, 1))

    logits = np.log(priors)
    noisy = logits + effort.noise * random.gumbel(size=len(logits))
    remaining = np.argsort(-noisy)[: effort.moves]
    rounds = max(1, int(math.log2(len(remaining))))
    for _ in range(rounds):
        visit(span.start + remaining, max(1, effort.visits // rounds // len(remaining)))
        shifts = (utilities() + tree.root_bonus[span])[remaining] / unit
        remaining = remaining[np.argsort(-noisy[remaining] - shifts)[: max(1, len(remaining) // 2)]]
    best, tried = remaining[0], visits > 0
    means = utilities()
    # An untried move gets the paper's mixed value: of the root's estimate and the tried moves.
    mixed = (estimate + visits.sum() * (priors @ means) / (priors @ tried)) / (1 + visits.sum())
    gains = np.where(tried, means - mixed, 0) + tree.root_bonus[span]
    shifts = np.clip(gains / unit, -MAX_SHIFT, MAX_SHIFT)
    policy = priors * np.exp(shifts)
    cells = tree.cell[span].copy()
    margin, win = float(margins[best] / visits[best]), float(wins[best] / visits[best])
    return Result(int(cells[best]), margin, win, cells, policy / policy.sum())
