"""One simulation of the learned search: selection, evaluation, expansion and backpropagation.

The game has two players who alternate. Nodes keep margins in points, and each explores in
proportion to the network's uncertainty there, so that one `c_puct` suits a wild fight and a last
half point alike. A move's *utility* is its margin plus a weight on its value, the chance to win,
so the search avoids risks when it is ahead and seeks them when it is behind.
"""

import math

import numpy as np

from kropki.engine.board.state import Board, copy_position, owner_of, score_of
from kropki.engine.eval.candidates import list_candidates
from kropki.engine.eval.network import Activations, Network, evaluate, output
from kropki.engine.eval.planes import SETTLED, Inputs, encode_position
from kropki.engine.eval.shape import OWNERS, POLICY
from kropki.engine.jit import at, compiled, entry, i64, inlined
from kropki.engine.search.history import COUNTED_VISITS, History, history_bonus, update_history
from kropki.engine.search.tree import ROOT, Tree, children_of, expand, room_for_children, squash
from kropki.engine.search.worker import MAX_DEPTH, Stats, Worker, add_result
from kropki.engine.tactics.threats import advance

WIDTH = 20
MIN_SHORT_STDEV, MIN_FINAL_STDEV = 0.15, 0.5


class LearnedWorker(Worker):
    inputs: Inputs
    layers: Activations
    history: History


@inlined
def _value_of(margin: float, final_stdev: float) -> float:
    """Roughly the chance of winning."""
    return squash(margin / (final_stdev + MIN_FINAL_STDEV))


def set_win_weight(tree: Tree, final_stdev: float, size: float) -> None:
    """After the root is evaluated. `size` is the weight, in units of the root's `final_stdev`."""
    lead = tree.net_margin[ROOT] / (final_stdev + MIN_FINAL_STDEV)
    tree.win_weight = size * (final_stdev + MIN_FINAL_STDEV)
    tree.win_slope = size / 2 * (1 + lead * lead) ** -1.5


@inlined
def _utility_sum(tree: Tree, node: int) -> float:
    return float(tree.margin[at(node)] + tree.win_weight * tree.value[at(node)])


@compiled
def _select(tree: Tree, history: History, node: int) -> int:
    """PUCT, with first-play urgency (FPU), the history heuristic and virtual loss."""
    first, end = children_of(tree, node)
    visits, tried = 1, 0.0
    utilities = tree.net_margin[at(node)] + tree.win_weight * tree.net_value[at(node)]
    for child in range(first, end):
        visits, utilities = visits + tree.visits[at(child)], utilities + _utility_sum(tree, child)
        tried += tree.prior[at(child)] * (tree.visits[at(child)] > 0)
    stdev = (tree.net_stdev[at(node)] + MIN_SHORT_STDEV) * (1 + tree.win_slope)
    fpu = utilities / visits - tree.fpu_reduction * stdev * np.sqrt(tried)
    c_puct = tree.root_c_puct if node == ROOT else tree.c_puct
    explore = c_puct * stdev * np.sqrt(visits)
    best, highest = first, -np.inf
    for child in range(first, end):
        count, pending = tree.visits[at(child)], tree.virtual_loss[at(child)]
        if count:
            score = _utility_sum(tree, child) / count
        else:
            mover, cell = i64(tree.mover[at(child)]), i64(tree.cell[at(child)])
            score = fpu + stdev * history_bonus(history, mover, cell)
        score += (explore * tree.prior[at(child)] - pending * 2 * stdev) / (1 + count + pending)
        if node == ROOT:
            score += tree.bonus[at(child)]
        if score > highest:
            best, highest = child, score
    return best


@compiled
def _count_owners(board: Board, inputs: Inputs, layers: Activations, stats: Stats) -> None:
    for cell in range(board.cells):
        if inputs.planes[cell] >> SETTLED & 1:
            stats.owners[owner_of(board, cell), cell] += 1
        elif inputs.planes[cell]:
            ours = output(layers, board, cell, i64(OWNERS))
            theirs = output(layers, board, cell, i64(OWNERS + 1))
            top = max(ours, theirs, 0)  # Subtracted so that `exp` cannot overflow.
            nobodys, ours, theirs = np.exp(-top), np.exp(ours - top), np.exp(theirs - top)
            total = nobodys + ours + theirs
            stats.owners[0, cell] += nobodys / total
            stats.owners[board.turn, cell] += ours / total
            stats.owners[3 - board.turn, cell] += theirs / total


@inlined
def _count_leaf(board: Board, layers: Activations, stats: Stats) -> None:
    stats.leaves += 1
    for mark in range(1, 3):
        stats.scores[mark] = score_of(board, mark) + layers.gains[i64(mark != board.turn)]
    for mark in range(1, 3):
        margin, stdev = stats.scores[mark] - stats.scores[3 - mark], layers.final_stdev
        # Scores come in half points at least, so a loss begins a quarter below a draw.
        not_losing = math.erfc(-(margin + 0.25) / stdev / math.sqrt(2)) / 2
        add_result(stats, mark, margin, stdev * stdev, not_losing)


@inlined
def _backpropagate(tree: Tree, history: History, stats: Stats, stdev: float, depth: int) -> None:
    for step in range(1, depth + 1):
        parent, node = at(stats.path[step - 1]), at(stats.path[step])
        mover = i64(tree.mover[node])
        tree.margin[node] += stats.margins[mover]
        tree.value[node] += _value_of(stats.margins[mover], stdev)
        tree.visits[node] += 1
        tree.virtual_loss[node] = False
        if tree.visits[node] <= COUNTED_VISITS:
            gain = stats.margins[mover] - tree.net_margin[parent]
            gain /= tree.net_stdev[parent] + MIN_SHORT_STDEV
            update_history(history, mover, i64(tree.cell[node]), gain)


@entry
def simulate(
    tree: Tree, root: Board, network: Network, worker: LearnedWorker, times: int, forced_child: int
) -> None:
    """Unless `forced_child` is 0, each simulation begins with that child of the root."""
    board, inputs, layers = worker.board, worker.inputs, worker.layers
    candidates, history, stats = worker.candidates, worker.history, worker.stats
    for _ in range(times):
        copy_position(root, board)
        node, depth = i64(ROOT), 0
        while depth < MAX_DEPTH and tree.children[at(node)] & 255:
            child = forced_child if forced_child and not depth else _select(tree, history, node)
            cell = i64(tree.cell[at(child)])
            if board.control[at(cell)]:
                break  # A race: another thread's new node was seen before its move was written.
            node, depth = child, depth + 1
            stats.path[depth], tree.virtual_loss[at(node)] = node, True
            advance(board, cell)
        encode_position(board, inputs, worker.reader)
        evaluate(board, inputs, network, layers)
        count = list_candidates(board, candidates)
        if not count:
            layers.gains[0] = layers.gains[1] = 0
        _count_leaf(board, layers, stats)
        if stats.counts_owners:
            _count_owners(board, inputs, layers, stats)
        width = room_for_children(tree, node, stats, i64(WIDTH))
        if width:
            for index in range(count):
                logit = output(layers, board, i64(candidates.cell[at(index)]), i64(POLICY))
                candidates.logit[at(index)] = logit * tree.policy_power
            margin = stats.margins[board.turn]
            tree.net_margin[at(node)], tree.net_stdev[at(node)] = margin, layers.short_stdev
            tree.net_value[at(node)] = _value_of(margin, layers.final_stdev)
            expand(tree, node, stats, board.turn, candidates, count, width)
        _backpropagate(tree, history, stats, layers.final_stdev, depth)
