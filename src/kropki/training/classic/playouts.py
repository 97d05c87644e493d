"""The playouts' weights, by policy gradient: playouts play each other, and learn what scores."""

from collections.abc import Sequence
from random import Random
from time import process_time

import numpy as np
from numpy.typing import NDArray

from kropki.engine.board.position import new_board, position_of, set_rules
from kropki.engine.board.state import Board, copy_position, score_of
from kropki.engine.eval.classic_weights import fill_policy
from kropki.engine.eval.patterns import WEIGHTS, shared_weights
from kropki.engine.eval.playout import (
    FACTORS,
    MAX_OPTIONS,
    PLAYOUT,
    POLICY,
    Playout,
    Policy,
    list_options,
    pick_option,
)
from kropki.engine.jit import compiled, entry, new_record, whole
from kropki.engine.tactics.threats import advance
from kropki.rules.referee import Referee
from kropki.training.classic.adam import Adam, Floats

GAMES_A_START = 48
STARTS_A_STEP = 24
RATE = 0.04
DECAY = 0.003
"""Pulls the weights of patterns that are seldom seen back to indifference."""


@entry
def _add_gradient(
    start: Board, board: Board, playout: Playout, policy: Policy, variety: float, gradient: Floats
) -> None:
    """Play games from one start. `variety` is the price, in points, of a predictable choice."""
    room = GAMES_A_START * start.cells * MAX_OPTIONS
    factors, pulls = np.empty((room, FACTORS), np.uint32), np.empty(room, np.float32)
    ends, margins = np.zeros(GAMES_A_START + 1, np.int64), np.zeros(GAMES_A_START)
    for game in range(GAMES_A_START):
        copy_position(start, board)
        # The entropy's gradient has little noise, so a sample of the games is enough.
        price = 8 * variety if game % 8 == 0 else 0.0
        ends[game + 1] = _trace(board, playout, policy, price, gradient, factors, pulls, ends[game])
        margins[game] = score_of(board, whole(1)) - score_of(board, whole(2))
    mean = margins.sum() / GAMES_A_START
    for game in range(GAMES_A_START):
        for option in range(ends[game], ends[game + 1]):
            for factor in range(FACTORS):
                gradient[factors[option, factor]] += pulls[option] * (margins[game] - mean)


@compiled
def _trace(
    board: Board,
    playout: Playout,
    policy: Policy,
    variety: float,
    gradient: Floats,
    factors: NDArray[np.uint32],
    pulls: Floats,
    used: int,
) -> int:
    """Play one game, and list after `used` how each option would be pulled by a lead of one."""
    playout.open_count = 0
    for cell in range(board.cells):
        playout.open_cells[playout.open_count] = cell
        playout.open_count += board.control[cell] == 0
    while True:
        count = list_options(board, playout, policy)
        if not count:
            return used
        chosen, sign = pick_option(playout, count), 1 if board.turn == 1 else -1
        before, entropy = np.float32(0), np.float32(0)
        for option in range(count):
            chance = (playout.option_sum[option] - before) / playout.total + np.float32(1e-9)
            before, pulls[used + option] = playout.option_sum[option], chance
            if variety:
                entropy -= chance * np.log(chance)
        for option in range(count):
            share = pulls[used + option]
            pulls[used + option] = sign * ((option == chosen) - share)
            for factor in range(FACTORS):
                weight = factors[used + option, factor] = playout.option_factors[option, factor]
                if variety:
                    gradient[weight] -= variety * share * (np.log(share) + entropy)
        used += count
        advance(board, whole(playout.option_cell[chosen]))


def improve_playouts(
    logits: Floats,
    starts: Sequence[Referee],
    seconds: float,
    variety: float,
    random: Random,
) -> int:
    """Change `logits` in place, by games from these two-player positions. Returns their number."""
    shared, adam = shared_weights(), Adam(logits, floor=3.0)
    policy, playout, board = new_record(POLICY), new_record(PLAYOUT), new_board()
    playout.luck, playout.boosts[:] = random.getrandbits(63), 1
    loaded = [(position_of(referee), referee) for referee in starts]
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
