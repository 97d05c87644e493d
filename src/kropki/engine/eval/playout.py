"""Playouts: quick games to the end, whose dots answer threats and follow local patterns."""

from typing import Any, TypeAlias

import numpy as np

from kropki.engine.board.neighbours import FIRST_DIRECTION
from kropki.engine.board.state import (
    CELLS,
    MARKS,
    MAX_THREATS,
    Board,
    free_mask,
    mask_of,
    taken_mask,
)
from kropki.engine.eval.patterns import (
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
from kropki.engine.jit import at, compiled, inlined, layout, whole
from kropki.engine.tactics.threats import advance

Policy: TypeAlias = Any
Playout: TypeAlias = Any

DRAWN_BY_LOT = 3
"""How many points from anywhere compete with the local replies, for each dot."""
MAX_OPTIONS = 8 + DRAWN_BY_LOT + MAX_THREATS

MAX_PULLS = 8192
LEAST_PULL = np.float32(0.04)
MOST_BOOST = np.float32(60)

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
    option_boost=(np.uint16, MAX_OPTIONS),
    total=np.float32,
    # What this game's playouts have learned: a factor for each point, pattern and role, hashed.
    boosts=(np.float32, 1 << 16),
    learning_rate=np.float32,
    forgetting=np.float32,
    rewards=(np.float32, MARKS),
    # The last playout's choices: how a reward would move each option's factor.
    pulls=np.int64,
    pull=(np.float32, MAX_PULLS),
    pull_boost=(np.uint16, MAX_PULLS),
    pull_mark=(np.uint8, MAX_PULLS),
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
    boost = ((shape * CELLS + cell) * MARKS + board.turn) * 0x3C6EF35 >> 19 & 0xFFFF
    weight = _PRODUCTS[logits[at(shape)] + logits[at(context)] + logits[at(safety)]]
    playout.total += weight * playout.boosts[at(boost)]
    playout.option_boost[at(count)] = boost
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


@inlined
def _note_choice(playout: Playout, count: int, chosen: int, mark: int) -> None:
    pulls, before, scale = playout.pulls, np.float32(0), np.float32(1) / playout.total
    for option in range(count):
        pull = np.float32(option == chosen) - (playout.option_sum[at(option)] - before) * scale
        before = playout.option_sum[at(option)]
        playout.pull[at(pulls)], playout.pull_mark[at(pulls)] = pull, mark
        playout.pull_boost[at(pulls)] = playout.option_boost[at(option)]
        pulls += abs(pull) > LEAST_PULL
    playout.pulls = pulls


@compiled
def play_out(board: Board, playout: Playout, policy: Policy) -> None:
    """Play until the open cells are used up and no threat is left."""
    playout.pulls = 0
    while True:
        count = list_options(board, playout, policy)
        if not count:
            return
        chosen = pick_option(playout, count)
        if playout.learning_rate and playout.pulls < MAX_PULLS - MAX_OPTIONS:
            _note_choice(playout, count, chosen, board.turn)
        advance(board, whole(playout.option_cell[at(chosen)]))


@compiled
def adapt(playout: Playout) -> None:
    """A step of policy gradient, by which playouts learn the replies in this game's fights."""
    one, half = np.float32(1), np.float32(0.5)
    for index in range(playout.pulls):
        pull, boost = playout.pull[at(index)], playout.boosts[playout.pull_boost[at(index)]]
        step = pull * playout.rewards[playout.pull_mark[at(index)]]
        step -= playout.forgetting * abs(pull) * (boost - one) / (boost + one)
        step *= playout.learning_rate
        boost *= one + step + half * step * step
        playout.boosts[playout.pull_boost[at(index)]] = min(
            max(boost, one / MOST_BOOST), MOST_BOOST
        )
