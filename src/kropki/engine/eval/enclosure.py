"""How easily each point could be shut in, which no convolution of a few steps can see.

The rival is given a random share of the free points, 64 times over: one bit of a word for each
trial. A point's *peril* is the number of trials that cut it off from the edge. A large group with
two narrow ways out is in far more peril than its nearest dots show.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from kropki.engine.board.state import CELLS, Board
from kropki.engine.eval.shape import MOST_PERIL, PERILS
from kropki.engine.jit import at, compiled, inlined, layout, whole

Trials: TypeAlias = Any

RIVALS_SHARES = (0.22, 0.42)
"""There is a peril for the mover at each of these, and then for the rival."""
MOST_SWEEPS = 12
"""A way out that doubles back more often than this counts as none."""
PERIOD = 1021


def _trials() -> NDArray[np.int64]:
    """Which points stay free. They never change, so like positions get like perils."""
    # NumPy promises the same stream for good only from this generator.
    lots = np.random.RandomState(0).random_sample((PERIOD, len(RIVALS_SHARES), 64))
    stays_free = np.packbits(lots > np.array(RIVALS_SHARES)[:, None], -1).view("<i8")[..., 0]
    return np.tile(stays_free, 2).astype(np.int64)


_STAYS_FREE = _trials()
_LEVELS = np.rint(MOST_PERIL * np.sqrt(np.arange(65) / 64)).astype(np.int64)

TRIALS = layout(is_open=(np.int64, CELLS * PERILS), escapes=(np.int64, CELLS * PERILS))


@inlined
def _beside(escapes: Any, place: int, line: int) -> int:
    upright: int = escapes[at(place - line)] | escapes[at(place + line)]
    level: int = escapes[at(place - PERILS)] | escapes[at(place + PERILS)]
    return upright | level


@inlined
def _count_bits(word: int) -> int:
    word -= word >> 1 & 0x5555555555555555
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333)
    return ((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56


@compiled
def find_perils(board: Board, trials: Trials, perils: Any) -> None:
    """Give each cell its PERILS, a byte each, from 0 to MOST_PERIL."""
    is_open, escapes, line = trials.is_open, trials.escapes, board.stride * PERILS
    for cell in range(board.cells):
        control = whole(board.control[cell])
        for peril in range(PERILS):
            mark = board.turn if peril < len(RIVALS_SHARES) else 3 - board.turn
            is_own = -whole(control == mark)
            is_open[cell * PERILS + peril] = (
                is_own if control else _STAYS_FREE[cell % PERIOD, peril]
            )
            is_safe = (control > board.players) | (is_own & board.grounded[cell])
            escapes[cell * PERILS + peril] = -whole(is_safe != 0)
    first, last = board.stride + 1, board.cells - board.stride - 2
    for sweep in range(2 * MOST_SWEEPS):
        news = 0
        for step in range(last - first + 1):
            start = (last - step if sweep & 1 else first + step) * PERILS
            for peril in range(PERILS):
                place = start + peril
                more = is_open[at(place)] & _beside(escapes, place, line) & ~escapes[at(place)]
                escapes[at(place)] |= more
                news |= more
        if not news:
            break
    for cell in range(first, last + 1):
        packed = 0
        for peril in range(PERILS):
            shut_in = _count_bits(~_beside(escapes, cell * PERILS + peril, line))
            packed |= _LEVELS[at(shut_in)] << 8 * peril
        perils[at(cell)] = packed * (board.control[at(cell)] <= board.players)
