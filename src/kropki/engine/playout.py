"""Playouts: quick games to the end, whose dots answer threats and follow local patterns."""

from typing import Any, TypeAlias

import numpy as np

from kropki.engine.board import (
    CELLS,
    MAX_THREATS,
    Board,
    free_mask,
    mask_of,
    taken_mask,
)
from kropki.engine.jit import at, compiled, inlined, layout, whole
from kropki.engine.neighbours import FIRST_DIRECTION
from kropki.engine.patterns import (
    AGES,
    BLOCKING,
    CLOSING,
    CONTACTS,
    ELSEWHERE,
    IGNORED,
    PROMPT,
    REPLY,
    ROLES,
    SAFETY_WEIGHTS,
    SIZE_CLASS,
    SIZE_CLASSES,
    THREAT_WEIGHTS,
    WEIGHTS,
)
from kropki.engine.threats import advance

Policy: TypeAlias = Any
Playout: TypeAlias = Any

DRAWN_BY_LOT = 3
"""How many points from anywhere compete with the local replies, for each dot."""
MAX_OPTIONS = 8 + DRAWN_BY_LOT + MAX_THREATS

FACTORS = 3
LOGIT_STEP = 1 / 6
_PRODUCTS = np.exp((np.arange(256 * FACTORS) - 128 * FACTORS) * LOGIT_STEP).astype(np.float32)
_KINDS = np.zeros(ROLES, np.int64)
_KINDS[[ELSEWHERE, CLOSING, BLOCKING]] = 1, 2, 3

# Weights are kept as logarithms in one byte, around 128, so that they fit the processor's cache.
POLICY = layout(numbers=(np.uint16, 1 << 16), logits=(np.uint8, WEIGHTS))
PLAYOUT = layout(
    luck=np.uint64,
    open_count=np.int64,
    open_cells=(np.uint16, CELLS),  # Where the playout may go unprompted. Some are taken by now.
    option_cell=(np.uint16, MAX_OPTIONS),
    option_sum=(np.float32, MAX_OPTIONS),  # The weight of this option and those before it.
    option_factors=(np.uint32, (MAX_OPTIONS, FACTORS)),
    total=np.float32,
)


@inlined
def random_bits(playout: Playout) -> int:
    """32 bits from Knuth's linear congruential generator."""
    playout.luck = playout.luck * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return whole(playout.luck >> np.uint64(32))


@inlined
def _pattern(board: Board, policy: Policy, cell: int) -> int:
    """Where the weights of the pattern around a point begin."""
    own = mask_of(board, cell, board.turn)
    code = own | (taken_mask(board, cell) ^ own) << 8 | board.edge[at(cell)] * 0x101
    start: int = policy.numbers[at(code)] * ROLES
    return start


@inlined
def _offer(
    board: Board, playout: Playout, policy: Policy, count: int, cell: int, role: int, context: int
) -> int:
    """List an option. Its weight is the product of those of its shape, context and neighbours."""
    own, safe = mask_of(board, cell, board.turn), board.grounded_around[at(cell)]
    theirs = taken_mask(board, cell) ^ own
    shape = _pattern(board, policy, cell) + role
    contacts = (
        CONTACTS[at(own & safe)]
        | CONTACTS[at(own & ~safe)] << 2
        | CONTACTS[at(theirs & safe)] << 4
        | CONTACTS[at(theirs & ~safe)] << 6
    )
    safety = SAFETY_WEIGHTS + _KINDS[role] * 256 + whole(contacts)
    logits, factors = policy.logits, playout.option_factors
    playout.total += _PRODUCTS[logits[at(shape)] + logits[at(context)] + logits[at(safety)]]
    playout.option_cell[at(count)], playout.option_sum[at(count)] = cell, playout.total
    factors[at(count), 0], factors[at(count), 1], factors[at(count), 2] = shape, context, safety
    return count + 1


@inlined
def _draw_open_cell(board: Board, playout: Playout) -> int:
    while playout.open_count:
        index = random_bits(playout) * playout.open_count >> 32
        cell = whole(playout.open_cells[at(index)])
        if not board.control[at(cell)] | board.house[at(cell)]:
            return cell
        playout.open_count -= 1
        playout.open_cells[at(index)] = playout.open_cells[at(playout.open_count)]
    return 0


@inlined
def list_options(board: Board, playout: Playout, policy: Policy) -> int:
    """The dots that the player on turn considers, with their weights. Returns their number."""
    count, mark, last = whole(0), board.turn, board.last
    playout.total = 0
    for index in range(board.threats):
        cell = whole(board.threat_cell[at(index)])
        theirs = board.threat_mark[at(index)] != mark
        if theirs and board.house[at(cell)] and board.house[at(cell)] != mark:
            continue
        kind = theirs * AGES + min(board.threat_age[at(index)], AGES - 1)
        size = SIZE_CLASS[min(board.threat_worth[at(index)], 63)]
        urgency = THREAT_WEIGHTS + kind * SIZE_CLASSES + size
        count = _offer(board, playout, policy, count, cell, CLOSING + theirs, urgency)
    prompt = _pattern(board, policy, last)
    for _ in range(DRAWN_BY_LOT):
        cell = _draw_open_cell(board, playout)
        if not cell:
            return count
        count = _offer(board, playout, policy, count, cell, whole(ELSEWHERE), prompt + IGNORED)
    free = free_mask(board, last)
    while free:
        way = whole(FIRST_DIRECTION[at(free)])
        free &= free - 1
        cell = last + board.steps[at(way)]
        if not board.house[at(cell)]:
            count = _offer(board, playout, policy, count, cell, REPLY + way, prompt + PROMPT + way)
    return count


@inlined
def pick_option(playout: Playout, count: int) -> int:
    lot = playout.total * np.float32(random_bits(playout) / 2**32)
    chosen = 0
    for option in range(count - 1):
        chosen += playout.option_sum[at(option)] < lot
    return chosen


@compiled
def play_out(board: Board, playout: Playout, policy: Policy) -> None:
    """Play until the open cells are used up and no threat is left."""
    while True:
        count = list_options(board, playout, policy)
        if not count:
            return
        advance(board, whole(playout.option_cell[at(pick_option(playout, count))]))
