"""One simulation of the classic search: selection, expansion, a playout and backpropagation."""

import numpy as np

from kropki.engine.board.state import Board, copy_position
from kropki.engine.classic.priors import FeatureMap, Priors, rate_candidates
from kropki.engine.jit import at, compiled, entry, i64
from kropki.engine.playouts.playout import Policy
from kropki.engine.search.rollouts import fill_zone, learn_from_playout
from kropki.engine.search.tree import ROOT, Tree, children_of, expand, room_for_children, squash
from kropki.engine.search.worker import MAX_DEPTH, Stats, Worker, add_result, count_owners, leads_of
from kropki.engine.tactics.threats import advance

WIDTH = 28
"""How many candidates become children, below the root."""


class ClassicWorker(Worker):
    fmap: FeatureMap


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
        total = tree.playout_value[at(child)] + tree.rave_value[at(child)] * rave_weight
        mean = total / (visits + count * rave_weight)
        score = mean + explore * tree.prior[at(child)] / (one + visits)
        if score > highest:
            best, highest = child, score
    return best


@compiled
def _count_leaf(tree: Tree, board: Board, stats: Stats, depth: int) -> None:
    stats.leaves += 1
    if stats.counts_owners:
        count_owners(board, stats)
    for mark in range(1, board.players + 1):
        lead, margin = leads_of(board, stats, mark)
        stats.wins[mark] = board.playing[mark] * ((lead > 0) + (lead == 0) / 2)
        stats.values[mark] = squash((margin - tree.dynamic_komi[mark]) / tree.value_scale)
        add_result(stats, mark, margin, 0.0, 1.0 if lead >= 0 else 0.0)
    for step in range(1, depth + 1):
        node = at(stats.path[step])
        tree.value[node] += stats.wins[tree.mover[node]]
        tree.margin[node] += stats.margins[tree.mover[node]]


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
            if depth and board.control[at(cell)]:
                break  # A race: another thread's new node was seen before its move was written.
            depth += 1
            stats.path[depth] = node
            advance(board, cell)
        fill_zone(board, playout, stats, policy)
        if depth:
            stats.scores[root.turn] += stats.first_move_bonus[tree.cell[stats.path[1]]]
        _count_leaf(tree, board, stats, depth)
        if depth:
            learn_from_playout(tree, board, playout, stats, depth)
