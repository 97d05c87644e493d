"""The search tree: its statistics, the choice of a child, and keeping a subtree.

A node stands for the move that leads to it, and its figures are those of that move's player.
Threads share the tree without locks. Each allocates from its own stretch of nodes, and a race
can only lose a visit or a subtree.
"""

from typing import Any, TypeAlias

import numpy as np

from kropki.engine.board.state import MARKS, Board
from kropki.engine.eval.priors import Candidates
from kropki.engine.jit import at, compiled, entry, inlined, layout, whole

Tree: TypeAlias = Any

NODES = 2_000_000
MOST_KEPT = 200_000
"""Bounds the time that keeping a subtree takes."""
ROOT = 0
ROOT_WIDTH, WIDTH = 80, 28
"""How many of the candidates become children."""
VALUE_SLOPE = 0.3
"""About how much a mean value moves when the target moves by one spread."""

TREE = layout(
    exploration=np.float64,
    root_exploration=np.float64,  # In the learned search.
    first_visit_cost=np.float64,  # There, in doubts.
    sharpness=np.float64,  # There, the power to which the priors are raised.
    stake=np.float64,  # There, the points that a value of 1 is worth, on top of the margin.
    stake_slope=np.float64,  # And so, what a point of margin adds by way of the value.
    bonus=(np.float32, ROOT_WIDTH + 1),  # There, added to the worth of each of the root's children.
    rave_visits=np.float64,  # With this many visits, a move's own results count for half.
    ripe_visits=np.int64,  # With this many visits, a node gets its children.
    target=(np.float64, MARKS),  # The margin that is worth a half to each player.
    spread=np.float64,
    cell=(np.uint16, NODES),
    mover=(np.uint8, NODES),
    prior=(np.float32, NODES),
    children=(np.int32, NODES),  # The first child times 256 plus their number: one write.
    visits=(np.int32, NODES),
    value=(np.float64, NODES),  # A sum of results from 0 to 1.
    margin=(np.float64, NODES),
    # All moves as first: the results of games in which the mover took the point at any time.
    rave_count=(np.float32, NODES),
    rave_value=(np.float32, NODES),
    # Of the learned search alone: the network's margin and value for the player who is next, how
    # far the search is likely to move that margin, and whether a thread is at work below the node.
    estimate=(np.float32, NODES),
    prospect=(np.float32, NODES),
    doubt=(np.float32, NODES),
    is_busy=(np.uint8, NODES),
)


@inlined
def children_of(tree: Tree, node: int) -> tuple[int, int]:
    packed = whole(tree.children[at(node)])
    return packed >> 8, (packed >> 8) + (packed & 255)


@inlined
def flattened(lead: float) -> float:
    """From 0 to 1. The further from even, the less a further point counts."""
    value: float = 0.5 + 0.5 * lead / np.sqrt(1 + lead * lead)
    return value


@inlined
def value_of(tree: Tree, mark: int, margin: float) -> float:
    return flattened((margin - tree.target[mark]) / tree.spread)


@compiled
def select(tree: Tree, node: int) -> int:
    """The child to follow. A visit counts before its result does, which spreads the threads."""
    first, end = children_of(tree, node)
    reach = np.float32(tree.exploration * np.sqrt(tree.visits[at(node)] + 1))
    fading, one = np.float32(1 / tree.rave_visits), np.float32(1)
    best, highest = first, np.float32(-1)
    for child in range(first, end):
        visits, count = np.float32(tree.visits[at(child)]), tree.rave_count[at(child)] + one
        borrowed = one / (one + count * fading)
        total = np.float32(tree.value[at(child)]) + tree.rave_value[at(child)] * borrowed
        merit = total / (visits + count * borrowed) + reach * tree.prior[at(child)] / (one + visits)
        if merit > highest:
            best, highest = child, merit
    return best


@compiled
def add_children(
    tree: Tree, node: int, first: int, mover: int, candidates: Candidates, count: int, width: int
) -> int:
    """Make the best candidates a node's children, from `first` on. Returns their number."""
    cells, logits = candidates.cell, candidates.logit
    width, total = min(width, count), 0.0
    for rank in range(width):
        best, highest = rank, logits[rank]
        for index in range(rank + 1, count):
            if logits[at(index)] > highest:
                best, highest = index, logits[at(index)]
        cells[rank], cells[best] = cells[best], cells[rank]
        logits[rank], logits[best] = logits[best], logits[rank]
        child = first + rank
        tree.cell[child], tree.mover[child] = cells[rank], mover
        tree.prior[child] = np.exp(logits[rank] - logits[0])
        total += tree.prior[child]
    for child in range(first, first + width):
        tree.prior[child] /= total
        tree.children[child] = tree.visits[child] = 0
        tree.value[child] = tree.margin[child] = tree.rave_count[child] = 0
        tree.rave_value[child] = 0.5
    tree.children[node] = first << 8 | width
    return width


@inlined
def add_rave(tree: Tree, node: int, board: Board, mover: int, value: float) -> None:
    first, end = children_of(tree, node)
    for child in range(first, end):
        played = np.float32(board.dots[tree.cell[at(child)]] == mover)
        tree.rave_count[at(child)] += played
        tree.rave_value[at(child)] += played * np.float32(value)


@compiled
def _copy_figures(old: Tree, source: int, new: Tree, node: int) -> None:
    mover = old.mover[source]
    shift = VALUE_SLOPE * (old.target[mover] - new.target[mover]) / new.spread
    new.visits[node], new.margin[node] = old.visits[source], old.margin[source]
    new.value[node] = old.value[source] + shift * old.visits[source]
    new.rave_count[node] = old.rave_count[source]
    new.rave_value[node] = old.rave_value[source] + shift * old.rave_count[source]
    new.estimate[node], new.doubt[node] = old.estimate[source], old.doubt[source]
    new.prospect[node], new.children[node] = old.prospect[source], old.children[source]


@entry
def keep_subtree(old: Tree, source: int, new: Tree) -> int:
    """Give a fresh root's children all that is known under `source`. Returns the nodes in use."""
    first, used = children_of(new, ROOT)
    old_first, old_end = children_of(old, source)
    for node in range(first, used):
        for twin in range(old_first, old_end):
            if old.cell[twin] == new.cell[node]:
                _copy_figures(old, twin, new, node)
                new.visits[ROOT] += old.visits[twin]
    # Breadth first, each node still points into the old tree until its turn comes.
    node = first
    while node < used:
        old_first, old_end = children_of(new, node)
        new.children[node] = 0
        if old_first and used < MOST_KEPT:
            new.children[node] = used << 8 | (old_end - old_first)
            for twin in range(old_first, old_end):
                new.cell[used], new.mover[used] = old.cell[twin], old.mover[twin]
                new.prior[used] = old.prior[twin]
                _copy_figures(old, twin, new, used)
                used += 1
        node += 1
    return used


def child_range(tree: Tree, node: int) -> range:
    first, count = divmod(int(tree.children[node]), 256)
    return range(first, first + count)


def child_span(tree: Tree, node: int) -> slice:
    children = child_range(tree, node)
    return slice(children.start, children.stop)
