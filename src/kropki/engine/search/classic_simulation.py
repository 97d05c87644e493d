"""One thread's work in the classic search: down the tree, a playout, and the result back up."""

from typing import NamedTuple

from kropki.engine.board.maps import add_map
from kropki.engine.board.state import (
    BOARD,
    MARKS,
    Board,
    copy_cells,
    copy_position,
    owner_of,
    score_of,
)
from kropki.engine.eval.features import VIEW, View
from kropki.engine.eval.playout import PLAYOUT, Playout, Policy, adapt, play_out
from kropki.engine.eval.priors import CANDIDATES, Candidates, Priors, rate_candidates
from kropki.engine.jit import at, compiled, entry, new_record, whole
from kropki.engine.search.stats import MAX_DEPTH, TALLY, Tally, count_leaf
from kropki.engine.search.tree import (
    ROOT,
    ROOT_WIDTH,
    WIDTH,
    Tree,
    add_children,
    add_rave,
    children_of,
    select,
    value_of,
)
from kropki.engine.tactics.ladders import READER, Reader
from kropki.engine.tactics.threats import advance

USUAL_OVER = 100
"""A playout is judged against the mean of about this many before it."""


class Worker(NamedTuple):
    board: Board
    playout: Playout
    view: View
    reader: Reader
    candidates: Candidates
    tally: Tally


def new_worker() -> Worker:
    return Worker(*map(new_record, (BOARD, PLAYOUT, VIEW, READER, CANDIDATES, TALLY)))


@compiled
def _expand(
    tree: Tree,
    node: int,
    board: Board,
    view: View,
    reader: Reader,
    candidates: Candidates,
    tally: Tally,
    priors: Priors,
) -> None:
    width = ROOT_WIDTH if node == ROOT else WIDTH
    if tally.next_node + width <= tally.last_node:
        count = rate_candidates(board, view, reader, priors, candidates)
        first = tally.next_node
        tally.next_node += add_children(tree, node, first, board.turn, candidates, count, width)


@compiled
def _evaluate(board: Board, playout: Playout, tally: Tally, policy: Policy) -> None:
    playout.open_count = tally.zone_count
    copy_cells(tally.zone, playout.open_cells, tally.zone_count)
    play_out(board, playout, policy)
    for mark in range(1, board.players + 1):
        tally.scores[mark] = score_of(board, mark)
    if tally.counts_maps:
        add_map(board, tally.maps)
    if tally.counts_owners:
        for cell in range(board.cells):
            if board.control[cell] < MARKS:
                tally.owners[owner_of(board, cell), cell] += 1


@entry
def simulate(
    tree: Tree,
    root: Board,
    priors: Priors,
    policy: Policy,
    board: Board,
    playout: Playout,
    view: View,
    reader: Reader,
    candidates: Candidates,
    tally: Tally,
    times: int,
) -> None:
    """The records from `board` to `tally` are a Worker's."""
    for _ in range(times):
        copy_position(root, board)
        node, depth = whole(ROOT), 0
        tree.visits[ROOT] += 1
        while depth < MAX_DEPTH:
            if not tree.children[at(node)] and tree.visits[at(node)] > tree.ripe_visits:
                _expand(tree, node, board, view, reader, candidates, tally, priors)
            first, end = children_of(tree, node)
            if first == end:
                break
            node = select(tree, node)
            tree.visits[at(node)] += 1
            cell = whole(tree.cell[at(node)])
            if board.control[at(cell)]:
                break  # Another thread's new node, seen before its move was.
            depth += 1
            tally.path[depth] = node
            advance(board, cell)
        _evaluate(board, playout, tally, policy)
        if depth:
            tally.scores[root.turn] += tally.first_move_bonus[tree.cell[tally.path[1]]]
        count_leaf(board, tally)
        if playout.learning_rate and depth:
            tally.judged += 1
            for mark in range(1, board.players + 1):
                surprise = value_of(tree, mark, tally.margins[mark]) - tally.usual_values[mark]
                tally.usual_values[mark] += surprise / min(tally.judged, USUAL_OVER)
                playout.rewards[mark] = surprise if tally.judged > USUAL_OVER // 4 else 0
            adapt(playout)
        for step in range(1, depth + 1):
            node = tally.path[step]
            mover = whole(tree.mover[at(node)])
            value = value_of(tree, mover, tally.margins[mover])
            tree.value[at(node)] += value
            tree.margin[at(node)] += tally.margins[mover]
            add_rave(tree, tally.path[step - 1], board, mover, value)
