"""Enclosure features: how easily each point could be shut in, which convolutions cannot see.

In each of 64 trials, held in the bits of one word, the rival gets a random share of the free
points. A point's feature grows with the number of trials that cut it off from the edge. So a large
group with two narrow ways out shows its danger, which its nearest dots do not.
"""

from typing import Annotated

import numpy as np

from kropki.engine.board.state import CELLS, Board
from kropki.engine.eval.flood import Lines, flood_fill
from kropki.engine.eval.shape import ENCLOSURE_FEATURES, MAX_ENCLOSURE
from kropki.engine.eval.vectors import Value
from kropki.engine.jit import at, compiled, i64, inlined
from kropki.engine.record import Int64s, Record, Uint32s

FILL_RATES = (0.22, 0.42)
"""The rival's share of the free points. Each gives a feature for each side, the viewer first."""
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
    changes: Annotated[Int64s, ENCLOSURE_FEATURES]
    lines: Lines


_escape = flood_fill(ENCLOSURE_FEATURES, Value.__or__, Value.__and__)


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
def find_enclosure(board: Board, viewer: int, trials: Trials, enclosure: Uint32s) -> None:
    """Give each cell its ENCLOSURE_FEATURES, a byte each, from 0 to MAX_ENCLOSURE."""
    is_open, escapes, line = trials.is_open, trials.escapes, board.stride * ENCLOSURE_FEATURES
    for cell in range(board.cells):
        control, draws = i64(board.control[at(cell)]), at(cell) % at(PERIOD)
        is_free, is_outside = -i64(control == 0), -i64(control > board.players)
        is_viewers, is_grounded = -i64(control == viewer), -i64(board.grounded[at(cell)] != 0)
        for feature in range(ENCLOSURE_FEATURES):
            is_own = is_viewers if feature < len(FILL_RATES) else ~(is_viewers | is_free)
            place = at(cell * ENCLOSURE_FEATURES + feature)
            is_open[place] = is_own | (is_free & _STAYS_FREE[draws, feature])
            escapes[place] = is_outside | (is_own & is_grounded)
    _escape(board, trials.lines, escapes, is_open, trials.changes)
    first, last = board.stride + 1, board.cells - board.stride - 2
    for cell in range(first, last + 1):
        packed = 0
        for feature in range(ENCLOSURE_FEATURES):
            shut_in = _count_bits(~_beside(escapes, cell * ENCLOSURE_FEATURES + feature, line))
            packed |= _LEVELS[at(shut_in)] << 8 * feature
        enclosure[at(cell)] = packed * (board.control[at(cell)] <= board.players)
