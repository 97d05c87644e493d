"""One simulation of the classic search: selection, expansion, a playout and backpropagation."""

import numpy as np

from kropki.engine.board.scores import score_of
from kropki.engine.board.state import Board, copy_cells, copy_position
from kropki.engine.classic.playout import Playout, Policy, adapt, play_out
from kropki.engine.classic.priors import FeatureMap, Priors, rate_candidates
from kropki.engine.jit import at, compiled, entry, i64, inlined
from kropki.engine.search.tree import ROOT, Tree, children_of, expand, room_for_children, squash
from kropki.engine.search.worker import MAX_DEPTH, Stats, Worker, add_result, count_owners, leads_of
from kropki.engine.tactics.threats import advance

WIDTH = 28
"""How many candidates become children, below the root."""
BASELINE_WINDOW = 100
"""A playout's reward is its value less the mean of about this many before it."""


class ClassicWorker(Worker):
    playout: Playout
    fmap: FeatureMap


@inlined
def _value_of(tree: Tree, mark: int, margin: float) -> float:
    return squash((margin - tree.dynamic_komi[mark]) / tree.value_scale)


@compiled
def _select(tree: Tree, node: int) -> int:
    """PUCT with RAVE. A visit is counted before its result, and so acts as a virtual loss."""
    first, end = children_of(tree, node)
    explore = np.float32(tree.c_puct * np.sqrt(tree.visits[at(node)] + 1))
    fading, one = np.float32(1 / tree.rave_equivalence), np.float32(1)
    best, highest = first, np.float32(-1)
    for child in range(first, end):
        visits, count = np.float32(tree.visits[at(child)]), tree.rave_count[at(child)] + one
        rave_weight = one / (one + count * fading)
        total = np.float32(tree.value[at(child)]) + tree.rave_value[at(child)] * rave_weight
        mean = total / (visits + count * rave_weight)
        score = mean + explore * tree.prior[at(child)] / (one + visits)
        if score > highest:
            best, highest = child, score
    return best


@compiled
def _evaluate(board: Board, playout: Playout, stats: Stats, policy: Policy) -> None:
    playout.open_count = stats.zone_count
    copy_cells(stats.zone, playout.open_cells, stats.zone_count)
    play_out(board, playout, policy)
    for mark in range(1, board.players + 1):
        stats.scores[mark] = score_of(board, mark)
    if stats.counts_owners:
        count_owners(board, stats)


@compiled
def _count_leaf(board: Board, stats: Stats) -> None:
    stats.leaves += 1
    for mark in range(1, board.players + 1):
        lead, margin = leads_of(board, stats, mark)
        stats.wins[mark] = board.playing[mark] * ((lead > 0) + (lead == 0) / 2)
        add_result(stats, mark, margin, 0.0, 1.0 if lead >= 0 else 0.0)


@inlined
def _reward_playout(tree: Tree, board: Board, playout: Playout, stats: Stats) -> None:
    stats.baseline_count += 1
    for mark in range(1, board.players + 1):
        advantage = _value_of(tree, mark, stats.margins[mark]) - stats.baselines[mark]
        stats.baselines[mark] += advantage / min(stats.baseline_count, BASELINE_WINDOW)
        playout.rewards[mark] = advantage if stats.baseline_count > BASELINE_WINDOW // 4 else 0
    adapt(playout)


@inlined
def _backpropagate(tree: Tree, board: Board, stats: Stats, depth: int) -> None:
    for step in range(1, depth + 1):
        node = at(stats.path[step])
        mover = i64(tree.mover[node])
        value = _value_of(tree, mover, stats.margins[mover])
        tree.value[node] += value
        tree.margin[node] += stats.margins[mover]
        first, end = children_of(tree, stats.path[step - 1])
        for sibling in range(first, end):
            played = np.float32(board.dots[tree.cell[at(sibling)]] == mover)
            tree.rave_count[at(sibling)] += played
            tree.rave_value[at(sibling)] += played * np.float32(value)


@entry
def simulate(
    tree: Tree, root: Board, priors: Priors, policy: Policy, worker: ClassicWorker, times: int
) -> None:
    board, playout, stats = worker.board, worker.playout, worker.stats
    for _ in range(times):
        copy_position(root, board)
        node, depth = i64(ROOT), 0
        tree.visits[ROOT] += 1
        while depth < MAX_DEPTH:
            width = room_for_children(tree, node, stats, i64(WIDTH))
            if width and tree.visits[at(node)] > tree.expansion_threshold:
                count = rate_candidates(
                    board, worker.fmap, worker.reader, priors, worker.candidates
                )
                expand(tree, node, stats, board.turn, worker.candidates, count, width)
            if not tree.children[at(node)] & 255:
                break
            node = _select(tree, node)
            tree.visits[at(node)] += 1
            cell = i64(tree.cell[at(node)])
            if board.control[at(cell)]:
                break  # A race: another thread's new node was seen before its move was written.
            depth += 1
            stats.path[depth] = node
            advance(board, cell)
        _evaluate(board, playout, stats, policy)
        if depth:
            stats.scores[root.turn] += stats.first_move_bonus[tree.cell[stats.path[1]]]
        _count_leaf(board, stats)
        if playout.learning_rate and depth:
            _reward_playout(tree, board, playout, stats)
        _backpropagate(tree, board, stats, depth)
