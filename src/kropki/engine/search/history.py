"""Which points have turned out well elsewhere in the tree, so that a new node tries them sooner.

A move that the priors overlook in one line is mostly overlooked in its neighbours too. This is the
history heuristic of chess programs.
"""

from typing import Any, TypeAlias

import numpy as np

from kropki.engine.board.state import CELLS
from kropki.engine.jit import at, inlined, layout

Hunches: TypeAlias = Any

TELLING_VISITS = 2
"""Later visits to a node say more about the lines below it than about its own move."""
MOST_SURPRISE = 2
TRUST, CARRIED_OVER = 0.6, 0.3

HUNCHES = layout(surprises=(np.float32, (2, CELLS)), counts=(np.float32, (2, CELLS)))


@inlined
def note_surprise(hunches: Hunches, mark: int, cell: int, surprise: float) -> None:
    """`surprise` is how much better the move did than its position promised, in doubts."""
    hunches.surprises[at(mark - 1), at(cell)] += min(max(surprise, -MOST_SURPRISE), MOST_SURPRISE)
    hunches.counts[at(mark - 1), at(cell)] += 1


@inlined
def hunch_for(hunches: Hunches, mark: int, cell: int) -> float:
    """In doubts."""
    total: float = hunches.surprises[at(mark - 1), at(cell)]
    count: float = hunches.counts[at(mark - 1), at(cell)]
    return TRUST * total / (count + 1)


def fade_hunches(hunches: Hunches, *, game_goes_on: bool) -> None:
    """Before each search."""
    for table in (hunches.surprises, hunches.counts):
        table *= CARRIED_OVER if game_goes_on else 0
