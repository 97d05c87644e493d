"""The playouts' weights, by policy gradient: playouts play each other, and learn what scores."""

from collections.abc import Sequence
from random import Random
from time import process_time

import numpy as np

from kropki.engine.board.position import position_of, set_rules
from kropki.engine.board.scores import score_of
from kropki.engine.board.state import Board, copy_position
from kropki.engine.jit import compiled, entry, i64
from kropki.engine.playouts.patterns import WEIGHTS, shared_weights
from kropki.engine.playouts.playout import FACTORS, Playout, Policy, list_options, pick_option
from kropki.engine.playouts.weights import fill_policy
from kropki.engine.record import Float32s, Uint32s
from kropki.engine.tactics.threats import advance, find_threats
from kropki.rules.referee import Referee
from kropki.training.classic.adam import Adam

GAMES_PER_START = 48
STARTS_PER_STEP = 24
RATE = 0.04
WEIGHT_DECAY = 0.003
"""Pulls the weights of patterns that are seldom seen back to zero."""
ENTROPY_BONUS = 0.04
"""In points. It keeps the playouts varied."""


@entry
def _add_gradient(
    start: Board, board: Board, playout: Playout, policy: Policy, gradient: Float32s
) -> None:
    """REINFORCE over games from one start, with their mean margin as the baseline."""
    room = GAMES_PER_START * start.cells * len(playout.option_cell)
    factors, slopes = np.empty((room, FACTORS), np.uint32), np.empty(room, np.float32)
    ends, margins = np.zeros(GAMES_PER_START + 1, np.int64), np.zeros(GAMES_PER_START)
    for game in range(GAMES_PER_START):
        copy_position(start, board)
        # The entropy's gradient has little noise, so a sample of the games is enough.
        bonus = 8 * ENTROPY_BONUS if game % 8 == 0 else 0.0
        used = ends[game]
        ends[game + 1] = _trace(board, playout, policy, bonus, gradient, factors, slopes, used)
        margins[game] = score_of(board, i64(1)) - score_of(board, i64(2))
    mean = margins.sum() / GAMES_PER_START
    for game in range(GAMES_PER_START):
        for option in range(ends[game], ends[game + 1]):
            for factor in range(FACTORS):
                gradient[factors[option, factor]] += slopes[option] * (margins[game] - mean)


@compiled
def _trace(
    board: Board,
    playout: Playout,
    policy: Policy,
    entropy_bonus: float,
    gradient: Float32s,
    factors: Uint32s,
    slopes: Float32s,
    used: int,
) -> int:
    """Play one game, and list after `used` each option's gradient for a lead of one point."""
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
            before, slopes[used + option] = playout.option_sum[option], chance
            if entropy_bonus:
                entropy -= chance * np.log(chance)
        for option in range(count):
            share = slopes[used + option]
            slopes[used + option] = sign * ((option == chosen) - share)
            for factor in range(FACTORS):
                weight = factors[used + option, factor] = playout.option_factors[option, factor]
                if entropy_bonus:
                    gradient[weight] -= entropy_bonus * share * (np.log(share) + entropy)
        used += count
        advance(board, i64(playout.option_cell[chosen]))


def improve_playouts(
    logits: Float32s, starts: Sequence[Referee], seconds: float, random: Random
) -> int:
    """Change `logits` in place, by games from these two-player positions. Returns their number."""
    shared, adam = shared_weights(), Adam(logits, epsilon=3.0)
    policy, playout, board = Policy(), Playout(), Board()
    playout.random_state, playout.adaptive[:] = np.uint64(random.getrandbits(63)), 1
    loaded = [(position_of(referee), referee) for referee in starts]
    for position, _ in loaded:
        find_threats(position)
    gradient = np.zeros(WEIGHTS, np.float32)
    games, began = 0, None
    while began is None or (spent := (process_time() - began) / seconds) < 1:
        fill_policy(policy, logits)
        gradient[:] = 0
        for position, referee in random.choices(loaded, k=STARTS_PER_STEP):
            set_rules(board, referee)
            _add_gradient(position, board, playout, policy, gradient)
        if began is None:  # The clock starts after the first step, which may compile.
            began, spent = process_time(), 0
        pooled = np.bincount(shared, gradient) - WEIGHT_DECAY * GAMES_PER_START * logits
        adam.step(pooled.astype(np.float32), RATE * min(1, 2 - 2 * spent))
        games += GAMES_PER_START * STARTS_PER_STEP
    return games
