"""Enclosure features: how easily each point could be shut in, which convolutions cannot see.

In each of 64 trials, held in the bits of one word, the rival gets a random share of the free
points. A point's feature grows with the number of trials that cut it off from the edge. So a large
group with two narrow ways out shows its danger, which its nearest dots do not.
"""

from typing import Annotated

import numpy as np

from kropki.engine.board.state import CELLS, Board
from kropki.engine.eval.shape import ENCLOSURE_FEATURES, MAX_ENCLOSURE
from kropki.engine.jit import at, compiled, i64, inlined
from kropki.engine.record import Int64s, Record, Uint32s

FILL_RATES = (0.22, 0.42)
"""The rival's share of the free points. Each gives a feature for each player, the mover first."""
MAX_SWEEPS = 12
"""A way out that doubles back more often than this counts as none."""
PERIOD = 1021


def _trials() -> Int64s:
    """Which points stay free. They are fixed, so that a position always gets the same features."""
    # Only this legacy generator is promised to give the same stream in every NumPy.
    draws = np.random.RandomState(0).random_sample((PERIOD, len(FILL_RATES), 64))
    stays_free = np.packbits(draws > np.array(FILL_RATES)[:, None], -1).view("<i8")[..., 0]
    return np.tile(stays_free, 2).astype(np.int64)


_STAYS_FREE = _trials()
_LEVELS = np.rint(MAX_ENCLOSURE * np.sqrt(np.arange(65) / 64)).astype(np.int64)


class Trials(Record):
    is_open: Annotated[Int64s, CELLS * ENCLOSURE_FEATURES]
    escapes: Annotated[Int64s, CELLS * ENCLOSURE_FEATURES]


@inlined
def _beside(escapes: Int64s, place: int, line: int) -> int:
    left, right = escapes[at(place - ENCLOSURE_FEATURES)], escapes[at(place + ENCLOSURE_FEATURES)]
    return i64(left | right | escapes[at(place - line)] | escapes[at(place + line)])


@inlined
def _count_bits(word: int) -> int:
    word -= word >> 1 & 0x5555555555555555
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333)
    return ((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56


@compiled
def find_enclosure(board: Board, trials: Trials, enclosure: Uint32s) -> None:
    """Give each cell its ENCLOSURE_FEATURES, a byte each, from 0 to MAX_ENCLOSURE."""
    is_open, escapes, line = trials.is_open, trials.escapes, board.stride * ENCLOSURE_FEATURES
    for cell in range(board.cells):
        control = i64(board.control[cell])
        for feature in range(ENCLOSURE_FEATURES):
            mark = board.turn if feature < len(FILL_RATES) else 3 - board.turn
            is_own = -i64(control == mark)
            place = cell * ENCLOSURE_FEATURES + feature
            is_open[place] = is_own if control else _STAYS_FREE[cell % PERIOD, feature]
            is_safe = (control > board.players) | (is_own & board.grounded[cell])
            escapes[place] = -i64(is_safe != 0)
    first, last = board.stride + 1, board.cells - board.stride - 2
    for sweep in range(2 * MAX_SWEEPS):
        changed = 0
        for step in range(last - first + 1):
            start = (last - step if sweep & 1 else first + step) * ENCLOSURE_FEATURES
            for feature in range(ENCLOSURE_FEATURES):
                place = start + feature
                more = is_open[at(place)] & _beside(escapes, place, line) & ~escapes[at(place)]
                escapes[at(place)] |= more
                changed |= more
        if not changed:
            break
    for cell in range(first, last + 1):
        packed = 0
        for feature in range(ENCLOSURE_FEATURES):
            shut_in = _count_bits(~_beside(escapes, cell * ENCLOSURE_FEATURES + feature, line))
            packed |= _LEVELS[at(shut_in)] << 8 * feature
        enclosure[at(cell)] = packed * (board.control[at(cell)] <= board.players)
