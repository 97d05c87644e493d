"""What one thread of a search works on, and keeps count of."""

import math
from typing import Annotated

from kropki.engine.board.scores import points_at
from kropki.engine.board.state import CELLS, MARKS, Board, owner_of
from kropki.engine.eval.candidates import Candidates
from kropki.engine.jit import at, entry, inlined
from kropki.engine.playouts.playout import Playout
from kropki.engine.record import Float32s, Float64s, Int64s, Record, Uint16s
from kropki.engine.tactics.ladders import LadderReader

MAX_DEPTH, MAX_FORCED = 128, 32


class Stats(Record):
    zone_count: int
    zone: Annotated[Uint16s, CELLS]  # The points that playouts fill.
    first_move_bonus: Annotated[Float32s, CELLS]  # Gains that the evaluation cannot see.
    forced_count: int  # Unless 0, simulations begin with these children of the root, by turns.
    forced: Annotated[Int64s, MAX_FORCED]
    next_node: int  # The thread's own stretch of the tree's nodes.
    last_node: int
    path: Annotated[Int64s, MAX_DEPTH + 1]
    # Of the last leaf. A *margin* is a player's lead in points.
    scores: Annotated[Float64s, MARKS]
    margins: Annotated[Float64s, MARKS]
    wins: Annotated[Float64s, MARKS]  # The chances to win.
    values: Annotated[Float64s, MARKS]  # Of its last playout, from 0 to 1.
    # Over all leaves since the position was set.
    leaves: int
    score_sums: Annotated[Float64s, MARKS]
    margin_sums: Annotated[Float64s, MARKS]
    margin_squares: Annotated[Float64s, MARKS]
    not_losing_sums: Annotated[Float64s, MARKS]
    win_sums: Annotated[Float64s, MARKS]
    playouts: int
    baselines: Annotated[Float64s, MARKS]  # Running means of `values`.
    counts_owners: bool
    owners: Annotated[Float32s, MARKS, CELLS]  # Sums of the chance of ending with each cell.
    points: Annotated[Float32s, MARKS, CELLS]  # Sums of what it will score.


class Worker(Record):
    """All that one thread has to itself. Each search adds the fields that it needs."""

    board: Board
    reader: LadderReader
    candidates: Candidates
    playout: Playout
    stats: Stats


def clear_stats(worker: Worker, savings: dict[int, float], *, counts_owners: bool) -> None:
    """After the worker's board has its rules."""
    board, stats = worker.board, worker.stats
    # The board counts every pool's free points, so a move loses those that it does not save.
    stats.first_move_bonus[: board.cells] = -max(savings.values(), default=0)
    stats.first_move_bonus[list(savings)] += list(savings.values())
    stats.leaves, stats.playouts, stats.counts_owners = 0, 0, counts_owners
    for sums in (stats.score_sums, stats.margin_sums, stats.margin_squares, stats.not_losing_sums):
        sums[:] = 0
    stats.win_sums[:] = 0
    if counts_owners:
        stats.owners[: board.players + 1, : board.cells] = 0
        stats.points[: board.players + 1, : board.cells] = 0


@inlined
def leads_of(board: Board, stats: Stats, mark: int) -> tuple[float, float]:
    """By the last leaf's `scores`: a player's lead over the best rival, and their margin.

    Among several rivals, a margin is over the best of them and their mean, half and half.
    """
    best, total, rivals = -math.inf, 0.0, 0
    for rival in range(1, board.players + 1):
        if rival != mark and board.playing[rival]:
            best, total = max(best, stats.scores[rival]), total + stats.scores[rival]
            rivals += 1
    return stats.scores[mark] - best, stats.scores[mark] - (best + total / rivals) / 2


@inlined
def add_result(stats: Stats, mark: int, margin: float, variance: float, not_losing: float) -> None:
    """Count one player's result at a leaf, whose `scores` and `wins` are set."""
    stats.margins[mark] = margin
    stats.score_sums[mark] += stats.scores[mark]
    stats.margin_sums[mark] += margin
    stats.margin_squares[mark] += margin * margin + variance
    stats.not_losing_sums[mark] += not_losing
    stats.win_sums[mark] += stats.wins[mark]


@entry
def count_owners(board: Board, stats: Stats) -> None:
    """As if the game ended here."""
    for cell in range(board.cells):
        owner = owner_of(board, cell)
        if 0 < owner <= board.players:
            stats.owners[at(owner), at(cell)] += 1
            stats.points[at(owner), at(cell)] += points_at(board, cell, owner)
