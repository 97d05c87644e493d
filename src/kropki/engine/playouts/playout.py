"""Playouts: quick games to the end, whose dots answer threats and follow local patterns.

They are *adaptive*: on top of the fixed `Policy`, each search thread learns by policy gradient
which replies work in the game at hand.
"""

from typing import Annotated

import numpy as np

from kropki.engine.board import state
from kropki.engine.board.neighbours import FIRST_DIRECTION
from kropki.engine.board.state import CELLS, MARKS, Board, free_mask, mask_of, taken_mask
from kropki.engine.jit import at, compiled, i64, inlined
from kropki.engine.playouts import patterns
from kropki.engine.record import Float32, Float32s, Record, Uint8s, Uint16s, Uint32s
from kropki.engine.tactics.threats import advance

RANDOM_OPTIONS = 3
"""How many points from anywhere compete with the local replies, for each dot."""
MAX_OPTIONS = 8 + RANDOM_OPTIONS + state.MAX_THREATS

MAX_TRACE = 8192
MIN_GRADIENT = np.float32(0.04)
MAX_ADAPTIVE = np.float32(60)

_MULTIPLIER, _INCREMENT = np.uint64(6364136223846793005), np.uint64(1442695040888963407)

FACTORS = 3
LOGIT_STEP = 1 / 6
_PRODUCTS = np.exp((np.arange(256 * FACTORS) - 128 * FACTORS) * LOGIT_STEP).astype(np.float32)
_KINDS = np.zeros(patterns.ROLES, np.int64)
_KINDS[[patterns.ELSEWHERE, patterns.CLOSING, patterns.BLOCKING]] = 1, 2, 3


class Policy(Record):
    numbers: Annotated[Uint16s, 1 << 16]  # Each pattern's number, by its code.
    # Weights are kept as logarithms in one byte, around 128, to fit the processor's cache.
    logits: Annotated[Uint8s, patterns.WEIGHTS]


class Playout(Record):
    random_state: np.uint64
    open_count: int
    open_cells: Annotated[Uint16s, CELLS]  # Where random options lie. Some are taken by now.
    option_cell: Annotated[Uint16s, MAX_OPTIONS]
    option_sum: Annotated[Float32s, MAX_OPTIONS]  # The weight of this option and those before it.
    option_factors: Annotated[Uint32s, MAX_OPTIONS, FACTORS]  # Indexes into `Policy.logits`.
    option_slot: Annotated[Uint16s, MAX_OPTIONS]  # Index into `adaptive`.
    total: Float32
    adaptive: Annotated[Float32s, 1 << 16]  # A weight by a hash of point, pattern and role.
    learning_rate: Float32
    weight_decay: Float32
    rewards: Annotated[Float32s, MARKS]
    # The last playout's options, each with the gradient of the choice's log-probability.
    traced: int
    trace_gradient: Annotated[Float32s, MAX_TRACE]
    trace_slot: Annotated[Uint16s, MAX_TRACE]
    trace_mark: Annotated[Uint8s, MAX_TRACE]


@inlined
def random_bits(playout: Playout) -> int:
    """32 bits from Knuth's linear congruential generator."""
    playout.random_state = playout.random_state * _MULTIPLIER + _INCREMENT
    return i64(playout.random_state >> np.uint64(32))


@inlined
def _pattern(board: Board, policy: Policy, cell: int) -> int:
    """Where the weights of the pattern around a point begin."""
    own = mask_of(board, cell, board.turn)
    code = own | (taken_mask(board, cell) ^ own) << 8 | board.edge[at(cell)] * 0x101
    return i64(policy.numbers[at(code)] * patterns.ROLES)


@inlined
def _add_option(
    board: Board, playout: Playout, policy: Policy, count: int, cell: int, role: int, context: int
) -> int:
    """List an option. Its weight is the product of those of its shape, context and neighbours."""
    own, safe = mask_of(board, cell, board.turn), board.grounded_around[at(cell)]
    theirs = taken_mask(board, cell) ^ own
    shape = _pattern(board, policy, cell) + role
    touches = patterns.CONTACTS
    contacts = touches[at(own & safe)] | touches[at(own & ~safe)] << 2
    contacts |= touches[at(theirs & safe)] << 4 | touches[at(theirs & ~safe)] << 6
    safety = patterns.SAFETY_WEIGHTS + _KINDS[role] * 256 + i64(contacts)
    logits, factors = policy.logits, playout.option_factors
    slot = ((shape * CELLS + cell) * MARKS + board.turn) * 0x3C6EF35 >> 19 & 0xFFFF
    weight = _PRODUCTS[logits[at(shape)] + logits[at(context)] + logits[at(safety)]]
    playout.total += weight * playout.adaptive[at(slot)]
    playout.option_slot[at(count)] = slot
    playout.option_cell[at(count)], playout.option_sum[at(count)] = cell, playout.total
    factors[at(count), 0], factors[at(count), 1], factors[at(count), 2] = shape, context, safety
    return count + 1


@inlined
def _draw_open_cell(board: Board, playout: Playout) -> int:
    while playout.open_count:
        index = random_bits(playout) * playout.open_count >> 32
        cell = i64(playout.open_cells[at(index)])
        if not board.control[at(cell)] | board.house[at(cell)]:
            return cell
        playout.open_count -= 1
        playout.open_cells[at(index)] = playout.open_cells[at(playout.open_count)]
    return 0


@inlined
def list_options(board: Board, playout: Playout, policy: Policy) -> int:
    """The dots that the player on turn considers, with their weights. Returns their number."""
    count, mark, last = i64(0), board.turn, board.last
    playout.total = 0
    for index in range(board.threats):
        cell = i64(board.threat_cell[at(index)])
        theirs = board.threat_mark[at(index)] != mark
        if theirs and board.house[at(cell)] and board.house[at(cell)] != mark:
            continue
        kind = theirs * patterns.AGES + min(board.threat_age[at(index)], patterns.AGES - 1)
        size = patterns.size_class(i64(board.threat_gain[at(index)]))
        urgency = patterns.THREAT_WEIGHTS + kind * patterns.SIZE_CLASSES + size
        count = _add_option(board, playout, policy, count, cell, patterns.CLOSING + theirs, urgency)
    around_last = _pattern(board, policy, last)
    for _ in range(RANDOM_OPTIONS):
        cell = _draw_open_cell(board, playout)
        if not cell:
            return count
        context = around_last + patterns.IGNORED
        count = _add_option(board, playout, policy, count, cell, i64(patterns.ELSEWHERE), context)
    free = free_mask(board, last)
    while free:
        way = i64(FIRST_DIRECTION[at(free)])
        free &= free - 1
        cell = last + board.steps[at(way)]
        if not board.house[at(cell)]:
            context = around_last + patterns.AROUND_LAST + way
            count = _add_option(board, playout, policy, count, cell, patterns.REPLY + way, context)
    return count


@inlined
def pick_option(playout: Playout, count: int) -> int:
    draw = playout.total * np.float32(random_bits(playout) / 2**32)
    chosen = 0
    for option in range(count - 1):
        chosen += playout.option_sum[at(option)] < draw
    return chosen


@inlined
def _trace_choice(playout: Playout, count: int, chosen: int, mark: int) -> None:
    traced, before, scale = playout.traced, np.float32(0), np.float32(1) / playout.total
    for option in range(count):
        gradient = np.float32(option == chosen) - (playout.option_sum[at(option)] - before) * scale
        before = playout.option_sum[at(option)]
        playout.trace_gradient[at(traced)], playout.trace_mark[at(traced)] = gradient, mark
        playout.trace_slot[at(traced)] = playout.option_slot[at(option)]
        traced += abs(gradient) > MIN_GRADIENT
    playout.traced = traced


@compiled
def play_out(board: Board, playout: Playout, policy: Policy) -> None:
    """Play until the open cells are used up and no threat is left."""
    playout.traced = 0
    while True:
        count = list_options(board, playout, policy)
        if not count:
            return
        chosen = pick_option(playout, count)
        if playout.learning_rate and playout.traced < MAX_TRACE - MAX_OPTIONS:
            _trace_choice(playout, count, chosen, board.turn)
        advance(board, i64(playout.option_cell[at(chosen)]))


@compiled
def adapt(playout: Playout) -> None:
    """A step of policy gradient (REINFORCE) on the last playout's choices, by its `rewards`."""
    one, half = np.float32(1), np.float32(0.5)
    for index in range(playout.traced):
        gradient, slot = playout.trace_gradient[at(index)], playout.trace_slot[at(index)]
        weight = playout.adaptive[slot]
        step = gradient * playout.rewards[playout.trace_mark[at(index)]]
        step -= playout.weight_decay * abs(gradient) * (weight - one) / (weight + one)
        step *= playout.learning_rate
        weight *= one + step + half * step * step  # Nearly exp(step), and much cheaper.
        playout.adaptive[slot] = min(max(weight, one / MAX_ADAPTIVE), MAX_ADAPTIVE)
