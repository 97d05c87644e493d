"""The search tree, as arrays by node, with the reuse of a subtree for the next move.

A node stands for the move that leads to it, and its statistics are from the side of that move's
player. Threads share the tree without locks. Each allocates from its own stretch of nodes, so a
race can only lose a visit or a subtree.
"""

import math
from typing import Annotated

import numpy as np

from kropki.engine import target
from kropki.engine.board.state import MARKS
from kropki.engine.eval.candidates import Candidates
from kropki.engine.jit import at, compiled, entry, i64, inlined
from kropki.engine.record import Float32s, Float64s, Int32s, Record, Uint8s, Uint16s
from kropki.engine.search.worker import Stats

NODES = target.NODES
MAX_REUSED = min(200_000, NODES // 3)
"""Bounds the time that reusing a subtree takes, and leaves room for new nodes."""
ROOT = 0
ROOT_WIDTH = 80
"""How many of the root's candidates become children."""
VALUE_SLOPE = 0.3
"""Roughly how much a mean value moves when the dynamic komi moves by one `value_scale`."""


class Tree(Record):
    # Parameters for the compiled code: see `ClassicParams` and `LearnedParams`.
    c_puct: float
    root_c_puct: float
    fpu_reduction: float
    policy_power: float
    win_weight: float  # Learned: the points of utility that a value of 1 adds to the margin.
    win_slope: float  # Learned: the utility that a point of margin adds by way of the value.
    playouts: int  # Learned: from each leaf.
    playout_share: float
    bonus_weight: float
    rave_equivalence: float
    expansion_threshold: int
    dynamic_komi: Annotated[Float64s, MARKS]  # Classic: the margin that has a value of 0.5.
    value_scale: float  # The points of a playout's margin in one unit of `squash`.
    root_bonus: Annotated[Float32s, ROOT_WIDTH + 1]  # Learned: by child, see `rollouts`.
    # The nodes.
    cell: Annotated[Uint16s, NODES]
    mover: Annotated[Uint8s, NODES]
    prior: Annotated[Float32s, NODES]
    children: Annotated[Int32s, NODES]  # The first child times 256 plus their number: one write.
    visits: Annotated[Int32s, NODES]
    value: Annotated[Float64s, NODES]  # A sum of chances to win.
    margin: Annotated[Float64s, NODES]  # A sum of results in points.
    playout_value: Annotated[Float32s, NODES]  # A sum of playouts' results, from 0 to 1.
    # RAVE: the results of all playouts in which the mover took the point at any time.
    rave_count: Annotated[Float32s, NODES]
    rave_value: Annotated[Float32s, NODES]
    # Learned: the network's evaluation of the node, from the side of the player who is next.
    net_margin: Annotated[Float32s, NODES]
    net_value: Annotated[Float32s, NODES]
    net_stdev: Annotated[Float32s, NODES]  # How far a search is likely to move that margin.
    virtual_loss: Annotated[Uint8s, NODES]  # Whether a thread is at work below the node.


@inlined
def children_of(tree: Tree, node: int) -> tuple[int, int]:
    packed = i64(tree.children[at(node)])
    return packed >> 8, (packed >> 8) + (packed & 255)


@inlined
def squash(lead: float) -> float:
    """A sigmoid from 0 to 1: the further from even, the less a further point counts."""
    return 0.5 + 0.5 * lead / math.sqrt(1 + lead * lead)


@inlined
def room_for_children(tree: Tree, node: int, stats: Stats, usual_width: int) -> int:
    """The most children that a node may get: 0 if it is expanded, or the thread is out of nodes."""
    width = ROOT_WIDTH if node == ROOT else usual_width
    return 0 if tree.children[at(node)] or stats.next_node + width > stats.last_node else width


@compiled
def expand(
    tree: Tree, node: int, stats: Stats, mover: int, candidates: Candidates, count: int, width: int
) -> None:
    """Make the best candidates a node's children, with the softmax of their logits as priors."""
    cells, logits = candidates.cell, candidates.logit
    first, width, total = stats.next_node, min(width, count), 0.0
    # The root keeps spare nodes, so that `root_child_for` can add moves.
    stats.next_node += ROOT_WIDTH if node == ROOT else width
    for index in range(1, count):
        # An insertion sort of the best `width`, which most candidates fail to enter.
        cell, logit, rank = cells[at(index)], logits[at(index)], min(index, width)
        while rank and logits[at(rank - 1)] < logit:
            cells[at(rank)], logits[at(rank)] = cells[at(rank - 1)], logits[at(rank - 1)]
            rank -= 1
        cells[at(rank)], logits[at(rank)] = cell, logit
    for rank in range(width):
        child = first + rank
        tree.cell[child], tree.prior[child] = cells[rank], np.exp(logits[rank] - logits[0])
        total += tree.prior[child]
    for child in range(first, stats.next_node):
        tree.prior[child] = tree.prior[child] / total if child < first + width else 0
        tree.mover[child] = mover
        tree.children[child] = tree.visits[child] = 0
        tree.value[child] = tree.margin[child] = tree.rave_count[child] = 0
        tree.playout_value[child], tree.rave_value[child] = 0, 0.5
    tree.children[node] = first << 8 | width


@compiled
def _copy_stats(old: Tree, source: int, new: Tree, node: int) -> None:
    mover = old.mover[source]
    shift = VALUE_SLOPE * (old.dynamic_komi[mover] - new.dynamic_komi[mover]) / new.value_scale
    new.visits[node], new.margin[node] = old.visits[source], old.margin[source]
    new.value[node] = old.value[source]
    new.playout_value[node] = old.playout_value[source] + shift * old.visits[source]
    new.rave_count[node] = old.rave_count[source]
    new.rave_value[node] = old.rave_value[source] + shift * old.rave_count[source]
    new.net_margin[node], new.net_stdev[node] = old.net_margin[source], old.net_stdev[source]
    new.net_value[node], new.children[node] = old.net_value[source], old.children[source]


@entry
def reuse_subtree(old: Tree, source: int, new: Tree) -> int:
    """Give a fresh root's children all that is known under `source`. Returns the nodes in use."""
    first, used = children_of(new, ROOT)
    old_first, old_end = children_of(old, source)
    for node in range(first, used):
        for twin in range(old_first, old_end):
            if old.cell[twin] == new.cell[node]:
                _copy_stats(old, twin, new, node)
                new.visits[ROOT] += old.visits[twin]
    # Breadth first, each node still points into the old tree until its turn comes.
    node = first
    while node < used:
        old_first, old_end = children_of(new, node)
        new.children[node] = 0
        if old_first and used < MAX_REUSED:
            new.children[node] = used << 8 | (old_end - old_first)
            for twin in range(old_first, old_end):
                new.cell[used], new.mover[used] = old.cell[twin], old.mover[twin]
                new.prior[used] = old.prior[twin]
                _copy_stats(old, twin, new, used)
                used += 1
        node += 1
    return used


def child_range(tree: Tree, node: int) -> range:
    first, count = divmod(int(tree.children[node]), 256)
    return range(first, first + count)


def root_child_for(tree: Tree, cell: int) -> int:
    """In a fresh root. A new move is added, or takes the least likely one's place in a full one."""
    span = child_span(tree, ROOT)
    cells = tree.cell[span].tolist()
    if cell in cells:
        child = span.start + cells.index(cell)
    elif len(cells) < ROOT_WIDTH:
        child = span.stop
        tree.children[ROOT] += 1
    else:
        child = span.start + tree.prior[span].argmin()
    tree.cell[child] = cell
    return int(child)


def child_span(tree: Tree, node: int) -> slice:
    children = child_range(tree, node)
    return slice(children.start, children.stop)
