"""Numbers for the 3×3 patterns, and the layout of the playouts' table of weights.

A pattern's *code* is the mask of the mover's neighbours, then that of the rivals'. A direction
that leaves the sheet is in both.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from kropki.engine.board.neighbours import SIDES, STRAIGHT
from kropki.engine.jit import i64, inlined

# A pattern has a weight for each *role* that it can have in the choice of a move.
REPLY = 0
"""Around a point beside the last dot: eight weights, by the direction from that dot."""
AROUND_LAST = 8
"""Around the last dot: eight weights, by the direction of the reply."""
ELSEWHERE, IGNORED, CLOSING, BLOCKING = range(16, 20)
"""Around a random point; the last dot, if that is not answered; our threat; a rival's threat."""
ROLES = 20
SIZE_CLASSES = 8
AGES = 3

_EDGES = (0, *SIDES, *(side | SIDES[index - 1] for index, side in enumerate(SIDES)))
_ALL = np.arange(1 << 16)
CODES = _ALL[np.isin(_ALL & _ALL >> 8, _EDGES)]
NUMBERS = np.zeros(1 << 16, np.uint16)
NUMBERS[CODES] = np.arange(len(CODES))

THREAT_WEIGHTS = len(CODES) * ROLES
"""Where the weights of threats begin: ours then a rival's, by age, by size."""
SAFETY_WEIGHTS = THREAT_WEIGHTS + 2 * AGES * SIZE_CLASSES
"""Where the weights for a point's neighbours begin: by kind of option, by `CONTACTS` with the
mover's grounded dots, the mover's loose ones, the rivals' grounded and the rivals' loose."""
WEIGHTS = SAFETY_WEIGHTS + 4 * 256

CONTACTS = np.array([bool(m & STRAIGHT) + 2 * bool(m & ~STRAIGHT) for m in range(256)], np.uint8)
"""Whether a mask has a straight direction, and whether a diagonal one."""

_SIZE_CLASS = np.searchsorted([1, 2, 3, 5, 9, 17, 33], np.arange(64), "right").astype(np.uint8)


@inlined
def size_class(half_points: int) -> int:
    return i64(_SIZE_CLASS[min(half_points, 63)])


@cache
def shared_weights() -> NDArray[np.intp]:
    """For each weight, the number of the parameter that it shares with its mirror images."""
    least = np.arange(WEIGHTS)
    for turn in range(0, 8, 2):
        for sense in (1, -1):
            image = (sense * np.arange(8) + turn) % 8
            codes = sum((CODES >> old & 0x101) << new for old, new in enumerate(image))
            roles = np.r_[REPLY + image, AROUND_LAST + image, ELSEWHERE:ROLES]
            images = NUMBERS[codes].astype(np.intp)[:, None] * ROLES + roles
            np.minimum(least[:THREAT_WEIGHTS], images.ravel(), out=least[:THREAT_WEIGHTS])
    return np.take(np.cumsum(least == np.arange(WEIGHTS)) - 1, least)
