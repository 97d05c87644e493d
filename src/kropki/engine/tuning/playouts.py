"""The playouts' weights, by policy gradient: playouts play each other, and learn what scores."""

from collections.abc import Callable, Sequence
from random import Random
from time import process_time

import numpy as np

from kropki.engine.board import Board, copy_position, score_of
from kropki.engine.jit import entry, new_record
from kropki.engine.patterns import WEIGHTS, shared_weights
from kropki.engine.playout import (
    MAX_OPTIONS,
    PLAYOUT,
    POLICY,
    Playout,
    Policy,
    list_options,
    pick_option,
)
from kropki.engine.position import new_board, position_of, set_rules
from kropki.engine.threats import advance
from kropki.engine.tuning.adam import Adam, Floats
from kropki.engine.weights import fill_policy
from kropki.rules.referee import Referee

GAMES_A_START = 48
STARTS_A_STEP = 12
RATE = 0.06
DECAY = 0.003
"""Pulls the weights of patterns that are seldom seen back to indifference."""


@entry
def _add_gradient(
    start: Board, board: Board, playout: Playout, policy: Policy, variety: float, gradient: Floats
) -> None:
    """Play games from one start. `variety` is the price, in points, of a predictable choice."""
    room = GAMES_A_START * start.cells * MAX_OPTIONS
    factors, pulls = np.empty((room, 2), np.uint32), np.empty(room, np.float32)
    ends, margins = np.zeros(GAMES_A_START + 1, np.int64), np.zeros(GAMES_A_START)
    used = 0
    for game in range(GAMES_A_START):
        copy_position(start, board)
        playout.open_count = 0
        for cell in range(board.cells):
            playout.open_cells[playout.open_count] = cell
            playout.open_count += board.control[cell] == 0
        while True:
            count = list_options(board, playout, policy)
            if not count:
                break
            chosen, total = pick_option(playout, count), playout.option_sum[count - 1]
            sign, before, entropy = 1 if board.turn == 1 else -1, np.float32(0), np.float32(0)
            # The entropy's gradient has little noise, so a sample of the games is enough.
            for option in range(count):
                chance = (playout.option_sum[option] - before) / total + np.float32(1e-9)
                before = playout.option_sum[option]
                factors[used + option, 0] = playout.option_factors[option, 0]
                factors[used + option, 1] = playout.option_factors[option, 1]
                pulls[used + option] = chance
                if game % 8 == 0:
                    entropy -= chance * np.log(chance)
            for option in range(used, used + count):
                share = pulls[option]
                if game % 8 == 0:
                    spread = -8 * variety * share * (np.log(share) + entropy)
                    gradient[factors[option, 0]] += spread
                    gradient[factors[option, 1]] += spread
                pulls[option] = sign * ((option == used + chosen) - share)
            used += count
            advance(board, np.int64(playout.option_cell[chosen]))
        ends[game + 1] = used
        margins[game] = score_of(board, np.int64(1)) - score_of(board, np.int64(2))
    mean = margins.sum() / GAMES_A_START
    for game in range(GAMES_A_START):
        for option in range(ends[game], ends[game + 1]):
            pull = pulls[option] * (margins[game] - mean)
            gradient[factors[option, 0]] += pull
            gradient[factors[option, 1]] += pull


def improve_playouts(
    logits: Floats,
    starts: Sequence[Callable[[], Referee]],
    seconds: float,
    variety: float,
    random: Random,
) -> int:
    """Change `logits` in place, by games from these two-player positions. Returns their number."""
    shared, adam = shared_weights(), Adam(logits, floor=3.0)
    policy, playout, board = new_record(POLICY), new_record(PLAYOUT), new_board()
    playout.luck = random.getrandbits(63)
    loaded = []
    for start in starts:
        referee = start()
        loaded.append((position_of(referee), referee))
    gradient = np.zeros(WEIGHTS, np.float32)
    games, began = 0, None
    while began is None or (spent := (process_time() - began) / seconds) < 1:
        fill_policy(policy, logits, shared)
        gradient[:] = 0
        for position, referee in random.choices(loaded, k=STARTS_A_STEP):
            set_rules(board, referee)
            _add_gradient(position, board, playout, policy, variety, gradient)
        if began is None:
            began, spent = process_time(), 0
        pooled = np.bincount(shared, gradient).astype(np.float32)
        adam.step(pooled - np.float32(DECAY * GAMES_A_START) * logits, RATE * min(1, 2 - 2 * spent))
        games += GAMES_A_START * STARTS_A_STEP
    return games
