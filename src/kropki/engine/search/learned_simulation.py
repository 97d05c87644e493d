"""One simulation of the learned search: selection, evaluation, expansion and backpropagation.

Each player maximises their own utility. Nodes keep margins in points, and each explores in
proportion to the network's uncertainty there, so that one `c_puct` suits a wild fight and a last
half point alike. A move's *utility* is its margin plus a weight on its value, the chance to win,
so the search avoids risks when it is ahead and seeks them when it is behind.
"""

import numpy as np

from kropki.engine.board.scores import score_of
from kropki.engine.board.state import Board, copy_position
from kropki.engine.eval.network import Network
from kropki.engine.eval.shape import LOGITS_PER_STDEV
from kropki.engine.jit import at, compiled, entry, i64, inlined
from kropki.engine.playouts.playout import Policy
from kropki.engine.search import rollouts
from kropki.engine.search.evaluator import LearnedWorker, count_results, evaluate_leaf
from kropki.engine.search.history import COUNTED_VISITS, History, history_bonus, update_history
from kropki.engine.search.tree import ROOT, Tree, children_of, expand, room_for_children
from kropki.engine.search.worker import MAX_DEPTH, Stats
from kropki.engine.tactics.ladders import READING_BUDGET
from kropki.engine.tactics.nets import read_net
from kropki.engine.tactics.threats import advance

WIDTH = 24
MIN_SHORT_STDEV, MIN_FINAL_STDEV = 0.15, 0.5
NET_VISITS, NET_PRIOR = 24, 0.06
"""A node with this many visits has its moves read, and each net gets at least this prior."""


def set_win_weight(tree: Tree, final_stdev: float, size: float) -> None:
    """After the root is evaluated. `size` is the weight, in units of the root's `final_stdev`."""
    chance = tree.net_value[ROOT]
    tree.win_weight = size * (final_stdev + MIN_FINAL_STDEV)
    tree.win_slope = size * LOGITS_PER_STDEV * chance * (1 - chance)


@inlined
def _utility_sum(tree: Tree, node: int) -> float:
    return float(tree.margin[at(node)] + tree.win_weight * tree.value[at(node)])


@compiled
def _select(tree: Tree, history: History, node: int) -> int:
    """PUCT, with first-play urgency (FPU), the history heuristic, bonuses and virtual loss."""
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
    best, highest, mean = first, -np.inf, rollouts.mean_value(tree, first, end)
    for child in range(first, end):
        count, pending = tree.visits[at(child)], tree.virtual_loss[at(child)]
        if count:
            score = _utility_sum(tree, child) / count
        else:
            mover, cell = i64(tree.mover[at(child)]), i64(tree.cell[at(child)])
            score = fpu + stdev * history_bonus(history, mover, cell)
        score += (explore * tree.prior[at(child)] - pending * 2 * stdev) / (1 + count + pending)
        score += rollouts.bonus_of(tree, child, mean)
        if score > highest:
            best, highest = child, score
    return best


@compiled
def _favour_nets(tree: Tree, worker: LearnedWorker, node: int) -> None:
    """The network overlooks some. Whether a net is worth a move is left to the search."""
    board, (first, end) = worker.board, children_of(tree, node)
    budget = board.flooded + READING_BUDGET
    for child in range(first, end):
        cell = i64(tree.cell[at(child)])
        is_due = tree.prior[at(child)] < NET_PRIOR and board.flooded < budget
        if is_due and not board.control[at(cell)] and read_net(board, worker.reader, cell):
            tree.prior[at(child)] = NET_PRIOR


@inlined
def _backpropagate(tree: Tree, history: History, stats: Stats, depth: int) -> None:
    for step in range(1, depth + 1):
        parent, node = at(stats.path[step - 1]), at(stats.path[step])
        mover = i64(tree.mover[node])
        tree.margin[node] += stats.margins[mover]
        tree.value[node] += stats.wins[mover]
        tree.visits[node] += 1
        tree.virtual_loss[node] = False
        if tree.visits[node] <= COUNTED_VISITS:
            gain = stats.margins[mover] - tree.net_margin[parent]
            gain /= tree.net_stdev[parent] + MIN_SHORT_STDEV
            update_history(history, mover, i64(tree.cell[node]), gain)


@compiled
def _roll_out(tree: Tree, policy: Policy, worker: LearnedWorker, depth: int) -> None:
    """Learn from the leaf's playouts, and give them their share in its `stats.scores`."""
    board, playout, stats = worker.rollouts.board, worker.playout, worker.stats
    net, mixed = worker.rollouts.net_scores, worker.rollouts.mixed_scores
    for mark in range(1, board.players + 1):
        net[mark] = mixed[mark] = stats.scores[mark]
    for _ in range(tree.playouts if depth or tree.playout_share else 0):
        copy_position(worker.board, board)
        rollouts.fill_zone(board, playout, stats, policy)
        if board.grounding:
            rollouts.discount_late_captives(worker.board, board, stats)
        rollouts.value_playout(tree, worker.rollouts, stats)
        rollouts.learn_from_playout(tree, board, playout, stats, depth)
        for mark in range(1, board.players + 1):
            mixed[mark] += (stats.scores[mark] - net[mark]) * tree.playout_share / tree.playouts
    for mark in range(1, board.players + 1):
        stats.scores[mark] = mixed[mark]


@entry
def simulate(
    tree: Tree, root: Board, network: Network, policy: Policy, worker: LearnedWorker, times: int
) -> None:
    board, history, stats = worker.board, worker.history, worker.stats
    for number in range(times):
        copy_position(root, board)
        node, depth = i64(ROOT), 0
        while depth < MAX_DEPTH and tree.children[at(node)] & 255:
            if (tree.visits[at(node)] if depth else stats.leaves) == NET_VISITS:
                _favour_nets(tree, worker, node)
            if stats.forced_count and not depth:
                child = stats.forced[number % stats.forced_count]
            else:
                child = _select(tree, history, node)
            cell = i64(tree.cell[at(child)])
            if depth and board.control[at(cell)]:
                break  # A race: another thread's new node was seen before its move was written.
            node, depth = child, depth + 1
            stats.path[depth], tree.virtual_loss[at(node)] = node, True
            advance(board, cell)
        for mark in range(1, board.players + 1):
            stats.scores[mark] = score_of(board, mark)
        count = evaluate_leaf(network, worker)
        _roll_out(tree, policy, worker, depth)
        if depth:
            stats.scores[root.turn] += stats.first_move_bonus[tree.cell[stats.path[1]]]
        count_results(worker)
        width = room_for_children(tree, node, stats, i64(WIDTH))
        if width and not (worker.wins_by_grounding and depth):
            for index in range(count):
                worker.candidates.logit[at(index)] *= tree.policy_power
            tree.net_margin[at(node)] = stats.margins[board.turn]
            tree.net_value[at(node)] = stats.wins[board.turn]
            tree.net_stdev[at(node)] = worker.short_stdev
            expand(tree, node, stats, board.turn, worker.candidates, count, width)
        _backpropagate(tree, history, stats, depth)
    first, end = children_of(tree, i64(ROOT))
    mean = rollouts.mean_value(tree, first, end)
    for child in range(first, end):
        tree.root_bonus[at(child)] = rollouts.bonus_of(tree, child, mean)
