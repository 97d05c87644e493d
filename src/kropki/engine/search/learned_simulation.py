"""One thread's work in the learned search: down the tree, the network's verdict, and back up.

The game has two players who move by turns. Nodes keep margins as they are, in points, and each
explores in proportion to the network's doubt about it, so that one setting suits a wild fight
and a last half point alike. A move's *worth* is its margin plus a stake on winning, so the search
avoids risks when it is ahead and seeks them when it is behind.
"""

import math
from typing import NamedTuple

import numpy as np

from kropki.engine.board.state import BOARD, Board, copy_position, owner_of, score_of
from kropki.engine.eval.network import LAYERS, Layers, Network, evaluate, output
from kropki.engine.eval.planes import SCAN, SETTLED, Scan, scan_position
from kropki.engine.eval.priors import CANDIDATES, Candidates, list_candidates
from kropki.engine.eval.shape import OWNERS, POLICY
from kropki.engine.jit import at, compiled, entry, inlined, new_record, whole
from kropki.engine.search.history import HUNCHES, TELLING_VISITS, Hunches, hunch_for, note_surprise
from kropki.engine.search.stats import MAX_DEPTH, TALLY, Tally
from kropki.engine.search.tree import ROOT, ROOT_WIDTH, Tree, add_children, children_of, flattened
from kropki.engine.tactics.ladders import READER, Reader
from kropki.engine.tactics.threats import advance

WIDTH = 20
LEAST_DOUBT, LEAST_RISK = 0.15, 0.5


class Worker(NamedTuple):
    board: Board
    scan: Scan
    layers: Layers
    reader: Reader
    candidates: Candidates
    hunches: Hunches
    tally: Tally


def new_worker() -> Worker:
    return Worker(*map(new_record, (BOARD, SCAN, LAYERS, READER, CANDIDATES, HUNCHES, TALLY)))


@inlined
def _value_of(margin: float, risk: float) -> float:
    """Roughly the chance of winning."""
    return flattened(margin / (risk + LEAST_RISK))


def set_stake(tree: Tree, risk: float, size: float) -> None:
    """The root is open, and has this risk. `size` is the stake, in such risks."""
    lead = tree.estimate[ROOT] / (risk + LEAST_RISK)
    tree.stake = size * (risk + LEAST_RISK)
    tree.stake_slope = size / 2 * (1 + lead * lead) ** -1.5


@inlined
def _summed_worth(tree: Tree, node: int) -> float:
    worth: float = tree.margin[at(node)] + tree.stake * tree.value[at(node)]
    return worth


@compiled
def _select(tree: Tree, hunches: Hunches, node: int) -> int:
    """An untried move is taken to be a little worse than those tried, and a busy one too."""
    first, end = children_of(tree, node)
    visits, worths, tried = 1, tree.estimate[at(node)] + tree.stake * tree.prospect[at(node)], 0.0
    for child in range(first, end):
        visits, worths = visits + tree.visits[at(child)], worths + _summed_worth(tree, child)
        tried += tree.prior[at(child)] * (tree.visits[at(child)] > 0)
    doubt = (tree.doubt[at(node)] + LEAST_DOUBT) * (1 + tree.stake_slope)
    untried = worths / visits - tree.first_visit_cost * doubt * np.sqrt(tried)
    exploration = tree.root_exploration if node == ROOT else tree.exploration
    reach = exploration * doubt * np.sqrt(visits)
    best, highest = first, -np.inf
    for child in range(first, end):
        count, busy = tree.visits[at(child)], tree.is_busy[at(child)]
        if count:
            merit = _summed_worth(tree, child) / count
        else:
            mover, cell = whole(tree.mover[at(child)]), whole(tree.cell[at(child)])
            merit = untried + doubt * hunch_for(hunches, mover, cell)
        merit += (reach * tree.prior[at(child)] - busy * 2 * doubt) / (1 + count + busy)
        if node == ROOT:
            merit += tree.bonus[at(child)]
        if merit > highest:
            best, highest = child, merit
    return best


@compiled
def _count_owners(board: Board, scan: Scan, layers: Layers, tally: Tally) -> None:
    for cell in range(board.cells):
        if scan.planes[cell] >> SETTLED & 1:
            tally.owners[owner_of(board, cell), cell] += 1
        elif scan.planes[cell]:
            ours = output(layers, board, cell, whole(OWNERS))
            theirs = output(layers, board, cell, whole(OWNERS + 1))
            top = max(ours, theirs, 0)  # Deep in a sheet both logits are large.
            nobodys, ours, theirs = np.exp(-top), np.exp(ours - top), np.exp(theirs - top)
            total = nobodys + ours + theirs
            tally.owners[0, cell] += nobodys / total
            tally.owners[board.turn, cell] += ours / total
            tally.owners[3 - board.turn, cell] += theirs / total


@inlined
def _count_verdict(board: Board, layers: Layers, tally: Tally) -> None:
    tally.leaves += 1
    for mark in range(1, 3):
        tally.scores[mark] = score_of(board, mark) + layers.gains[whole(mark != board.turn)]
    for mark in range(1, 3):
        margin = tally.margins[mark] = tally.scores[mark] - tally.scores[3 - mark]
        tally.score_sums[mark] += tally.scores[mark]
        tally.margin_sums[mark] += margin
        tally.margin_squares[mark] += margin * margin + layers.risk * layers.risk
        # Scores come in half points at least, so a loss begins a quarter below a draw.
        tally.not_behind[mark] += math.erfc(-(margin + 0.25) / layers.risk / math.sqrt(2)) / 2


@inlined
def _back_up(tree: Tree, hunches: Hunches, tally: Tally, risk: float, depth: int) -> None:
    for step in range(1, depth + 1):
        parent, node = at(tally.path[step - 1]), at(tally.path[step])
        mover = whole(tree.mover[node])
        tree.margin[node] += tally.margins[mover]
        tree.value[node] += _value_of(tally.margins[mover], risk)
        tree.visits[node] += 1
        tree.is_busy[node] = False
        if tree.visits[node] <= TELLING_VISITS:
            gain = tally.margins[mover] - tree.estimate[parent]
            surprise = gain / (tree.doubt[parent] + LEAST_DOUBT)
            note_surprise(hunches, mover, whole(tree.cell[node]), surprise)


@entry
def simulate(
    tree: Tree,
    root: Board,
    network: Network,
    board: Board,
    scan: Scan,
    layers: Layers,
    reader: Reader,
    candidates: Candidates,
    hunches: Hunches,
    tally: Tally,
    times: int,
    first_step: int,
) -> None:
    """The records from `board` to `tally` are a Worker's. `first_step` may name a root's child."""
    for _ in range(times):
        copy_position(root, board)
        node, depth = whole(ROOT), 0
        while depth < MAX_DEPTH and tree.children[at(node)] & 255:
            child = first_step if first_step and not depth else _select(tree, hunches, node)
            cell = whole(tree.cell[at(child)])
            if board.control[at(cell)]:
                break  # Another thread's new node, seen before its move was.
            node, depth = child, depth + 1
            tally.path[depth], tree.is_busy[at(node)] = node, True
            advance(board, cell)
        scan_position(board, scan, reader)
        evaluate(board, scan, network, layers)
        count = list_candidates(board, candidates)
        if not count:
            layers.gains[0] = layers.gains[1] = 0
        _count_verdict(board, layers, tally)
        if tally.counts_owners:
            _count_owners(board, scan, layers, tally)
        width = ROOT_WIDTH if node == ROOT else WIDTH
        if not tree.children[at(node)] and tally.next_node + width <= tally.last_node:
            for index in range(count):
                logit = output(layers, board, whole(candidates.cell[at(index)]), whole(POLICY))
                candidates.logit[at(index)] = logit * tree.sharpness
            tree.estimate[at(node)], tree.doubt[at(node)] = tally.margins[board.turn], layers.doubt
            tree.prospect[at(node)] = _value_of(tally.margins[board.turn], layers.risk)
            first = tally.next_node
            tally.next_node += add_children(tree, node, first, board.turn, candidates, count, width)
        _back_up(tree, hunches, tally, layers.risk, depth)
