"""Playouts from the leaves, and what the tree learns from them.

The network is the more accurate locally, but it misjudges a long race between large groups, which
playouts run to its end. So a move that does better in them than its siblings gets a *bonus*. As in
RAVE, a playout also counts for each sibling whose point the same player took later on.
"""

import math
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from kropki.engine.board.scores import score_of
from kropki.engine.board.state import MARKS, Board, copy_cells
from kropki.engine.jit import at, compiled, i64, inlined
from kropki.engine.playouts.playout import Playout, Policy, adapt, play_out
from kropki.engine.record import Float64s, Record
from kropki.engine.search.tree import VALUE_SLOPE, Tree, children_of, squash
from kropki.engine.search.worker import Stats, Worker, leads_of

WEIGHT_DECAY = 0.01
"""How fast playouts forget what they have learned of the game at hand."""
BASELINE_WINDOW = 100
"""A playout's reward is its value less the mean of about this many before it."""
SHRINKAGE = 32
"""A bonus is shrunk as if the move had this many more playouts with its siblings' mean result."""
MIN_VARIANCE = 0.5
LATE_CAPTIVE_DISCOUNT = 0.7
"""A dot that is both placed and captured within a playout counts this much less, as a real game
would often have ended by grounding before that."""


class Rollouts(Record):
    board: Board
    # Of the margins of the last playouts.
    means: Annotated[Float64s, MARKS]
    variance: float
    # Of the last leaf.
    net_scores: Annotated[Float64s, MARKS]
    mixed_scores: Annotated[Float64s, MARKS]


def prepare_playouts(
    worker: Worker, zone: NDArray[np.bool_], seed: int, learning_rate: float, *, is_new_game: bool
) -> None:
    playout, stats = worker.playout, worker.stats
    if is_new_game:
        playout.adaptive[:] = 1
    playout.learning_rate, playout.weight_decay = learning_rate, WEIGHT_DECAY
    playout.random_state, cells = np.uint64(seed), np.flatnonzero(zone)
    stats.zone_count, stats.zone[: len(cells)] = len(cells), cells


@compiled
def fill_zone(board: Board, playout: Playout, stats: Stats, policy: Policy) -> None:
    """Play out, and leave the scores in `stats`."""
    playout.open_count = stats.zone_count
    copy_cells(stats.zone, playout.open_cells, stats.zone_count)
    play_out(board, playout, policy)
    for mark in range(1, board.players + 1):
        stats.scores[mark] = score_of(board, mark)


@compiled
def learn_from_playout(
    tree: Tree, board: Board, playout: Playout, stats: Stats, depth: int
) -> None:
    """By `stats.values`: adapt the playouts, and count the result along the path."""
    stats.playouts += 1
    for mark in range(1, board.players + 1):
        advantage = stats.values[mark] - stats.baselines[mark]
        stats.baselines[mark] += advantage / min(stats.playouts, BASELINE_WINDOW)
        playout.rewards[mark] = advantage if stats.playouts > BASELINE_WINDOW // 4 else 0
    adapt(playout)
    for step in range(1, depth + 1):
        node = at(stats.path[step])
        mover = i64(tree.mover[node])
        value = np.float32(stats.values[mover])
        tree.playout_value[node] += value
        first, end = children_of(tree, stats.path[step - 1])
        for sibling in range(first, end):
            played = np.float32(board.dots[tree.cell[at(sibling)]] == mover)
            tree.rave_count[at(sibling)] += played
            tree.rave_value[at(sibling)] += played * value


@inlined
def discount_late_captives(leaf: Board, end: Board, stats: Stats) -> None:
    for mark in range(1, 3):
        count = 0
        for cell in range(end.cells):
            is_captive = (end.control[at(cell)] == mark) & (end.dots[at(cell)] == 3 - mark)
            count += is_captive & (leaf.control[at(cell)] == 0)
        stats.scores[mark] -= LATE_CAPTIVE_DISCOUNT * count


@inlined
def value_playout(tree: Tree, rollouts: Rollouts, stats: Stats) -> None:
    """Set `stats.values`: how the playout compares with the others of this search."""
    board, share = rollouts.board, 1 / min(stats.playouts + 1, BASELINE_WINDOW)
    for mark in range(1, board.players + 1):
        margin = leads_of(board, stats, mark)[1]
        rollouts.means[mark] += share * (margin - rollouts.means[mark])
        stats.values[mark] = margin - rollouts.means[mark]
    rollouts.variance += share * (stats.values[board.turn] ** 2 - rollouts.variance)
    tree.value_scale = math.sqrt(rollouts.variance + MIN_VARIANCE)
    for mark in range(1, board.players + 1):
        stats.values[mark] = squash(stats.values[mark] / tree.value_scale)


@inlined
def mean_value(tree: Tree, first: int, end: int) -> float:
    """Of the playouts through these siblings."""
    total, visits = 0.5, 0
    for child in range(first, end):
        total, visits = total + tree.playout_value[at(child)], visits + tree.visits[at(child)]
    return total / (1 + visits * tree.playouts)


@inlined
def bonus_of(tree: Tree, node: int, mean: float) -> float:
    """In points of utility."""
    count, rave_count = tree.visits[at(node)] * tree.playouts, tree.rave_count[at(node)]
    rave_weight = tree.rave_equivalence / (tree.rave_equivalence + rave_count)
    gain = tree.playout_value[at(node)] - count * mean
    gain += rave_weight * (tree.rave_value[at(node)] - 0.5 - rave_count * mean)
    gain /= count + rave_weight * rave_count + SHRINKAGE
    return float(gain * tree.value_scale / VALUE_SLOPE * tree.bonus_weight * (1 + tree.win_slope))
