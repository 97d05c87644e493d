"""Playouts: quick games to the end, whose dots answer threats and follow local patterns."""

from typing import Any, TypeAlias

import numpy as np

from kropki.engine.board import (
    CELLS,
    MAX_THREATS,
    Board,
    at,
    free_mask,
    mask_of,
    taken_mask,
)
from kropki.engine.jit import compiled, inlined, layout
from kropki.engine.neighbours import FIRST_DIRECTION
from kropki.engine.patterns import (
    AGES,
    BLOCKING,
    CLOSING,
    ELSEWHERE,
    IGNORED,
    PROMPT,
    REPLY,
    ROLES,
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

POLICY = layout(numbers=(np.uint16, 1 << 16), weights=(np.float32, WEIGHTS))
PLAYOUT = layout(
    luck=np.uint64,
    open_count=np.int64,
    open_cells=(np.uint16, CELLS),  # Where the playout may go unprompted. Some are taken by now.
    option_cell=(np.uint16, MAX_OPTIONS),
    option_sum=(np.float32, MAX_OPTIONS),  # The weight of this option and those before it.
    option_factors=(np.uint32, (MAX_OPTIONS, 2)),
)


@inlined
def random_bits(playout: Playout) -> int:
    """32 bits from Knuth's linear congruential generator."""
    playout.luck = playout.luck * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    bits: Any = np.int64(playout.luck >> np.uint64(32))
    return bits  # type: ignore[no-any-return]


@inlined
def _pattern(board: Board, policy: Policy, cell: int) -> int:
    """Where the weights of the pattern around a point begin."""
    own = mask_of(board, cell, board.turn)
    code = own | (taken_mask(board, cell) ^ own) << 8 | board.edge[at(cell)] * 0x101
    start: int = policy.numbers[at(code)] * ROLES
    return start


@inlined
def _offer(
    playout: Playout, policy: Policy, count: int, total: Any, cell: int, one: int, other: int
) -> Any:
    total += policy.weights[at(one)] * policy.weights[at(other)]
    playout.option_cell[at(count)], playout.option_sum[at(count)] = cell, total
    playout.option_factors[at(count), 0], playout.option_factors[at(count), 1] = one, other
    return total


@inlined
def _draw_open_cell(board: Board, playout: Playout) -> int:
    while playout.open_count:
        index = random_bits(playout) * playout.open_count >> 32
        cell = np.int64(playout.open_cells[at(index)])
        if not board.control[at(cell)] | board.house[at(cell)]:
            return cell
        playout.open_count -= 1
        playout.open_cells[at(index)] = playout.open_cells[at(playout.open_count)]
    return 0


@inlined
def list_options(board: Board, playout: Playout, policy: Policy) -> int:
    """The dots that the player on turn considers, with their weights. Returns their number."""
    count, total, mark, last = 0, np.float32(0), board.turn, board.last
    for index in range(board.threats):
        cell = np.int64(board.threat_cell[at(index)])
        theirs = board.threat_mark[at(index)] != mark
        if theirs and board.house[at(cell)] and board.house[at(cell)] != mark:
            continue
        kind = theirs * AGES + min(board.threat_age[at(index)], AGES - 1)
        size = SIZE_CLASS[min(board.threat_worth[at(index)], 63)]
        shape = _pattern(board, policy, cell) + (BLOCKING if theirs else CLOSING)
        urgency = THREAT_WEIGHTS + kind * SIZE_CLASSES + size
        total = _offer(playout, policy, count, total, cell, shape, urgency)
        count += 1
    prompt = _pattern(board, policy, last)
    for _ in range(DRAWN_BY_LOT):
        cell = _draw_open_cell(board, playout)
        if not cell:
            return count
        shape = _pattern(board, policy, cell) + ELSEWHERE
        total = _offer(playout, policy, count, total, cell, shape, prompt + IGNORED)
        count += 1
    free = free_mask(board, last)
    while free:
        direction = np.int64(FIRST_DIRECTION[at(free)])
        free &= free - 1
        cell = last + board.steps[at(direction)]
        if not board.house[at(cell)]:
            shape = _pattern(board, policy, cell) + REPLY + direction
            total = _offer(playout, policy, count, total, cell, shape, prompt + PROMPT + direction)
            count += 1
    return count


@inlined
def pick_option(playout: Playout, count: int) -> int:
    lot = playout.option_sum[at(count - 1)] * np.float32(random_bits(playout) / 2**32)
    chosen = 0
    while chosen < count - 1 and playout.option_sum[at(chosen)] < lot:
        chosen += 1
    return chosen


@compiled
def play_out(board: Board, playout: Playout, policy: Policy) -> None:
    """Play until the open cells are used up and no threat is left."""
    while True:
        count = list_options(board, playout, policy)
        if not count:
            return
        advance(board, np.int64(playout.option_cell[at(pick_option(playout, count))]))
