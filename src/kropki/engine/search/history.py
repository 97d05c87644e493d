"""The history heuristic: points that did well elsewhere in the tree are tried sooner.

A move that the priors overlook in one line is mostly overlooked in the neighbouring lines too.
Gains are counted in standard deviations of the network's margin.
"""

from typing import Annotated

from kropki.engine.board.state import CELLS, MARKS, Board
from kropki.engine.jit import at, inlined
from kropki.engine.record import Float32s, Record

COUNTED_VISITS = 2
"""Later visits to a node say more about the lines below it than about its own move."""
MAX_GAIN = 2
WEIGHT, DECAY = 0.6, 0.3


class History(Record):
    gains: Annotated[Float32s, MARKS, CELLS]
    counts: Annotated[Float32s, MARKS, CELLS]


@inlined
def update_history(history: History, mark: int, cell: int, gain: float) -> None:
    """`gain` is how much better the move did than the network expected of its position."""
    history.gains[at(mark), at(cell)] += min(max(gain, -MAX_GAIN), MAX_GAIN)
    history.counts[at(mark), at(cell)] += 1


@inlined
def history_bonus(history: History, mark: int, cell: int) -> float:
    total, count = history.gains[at(mark), at(cell)], history.counts[at(mark), at(cell)]
    return float(WEIGHT * total / (count + 1))


def decay_history(history: History, board: Board, *, game_goes_on: bool) -> None:
    for table in (history.gains, history.counts):
        table[: board.players + 1, : board.cells] *= DECAY if game_goes_on else 0
