"""What one thread of a search works on, and keeps count of."""

from typing import Annotated

from kropki.engine.board.maps import Map
from kropki.engine.board.state import CELLS, MARKS, Board
from kropki.engine.eval.candidates import Candidates
from kropki.engine.jit import inlined
from kropki.engine.record import Float32s, Float64s, Int64s, Record, Uint16s
from kropki.engine.tactics.ladders import LadderReader

MAX_DEPTH = 128


class Stats(Record):
    zone_count: int
    zone: Annotated[Uint16s, CELLS]  # The points that playouts fill.
    first_move_bonus: Annotated[Float32s, CELLS]  # From `pool_savers`: the board cannot see it.
    next_node: int  # The thread's own stretch of the tree's nodes.
    last_node: int
    path: Annotated[Int64s, MAX_DEPTH + 1]
    # Of the last leaf. A *margin* is a player's lead in points.
    scores: Annotated[Float64s, MARKS]
    margins: Annotated[Float64s, MARKS]
    # Over all leaves since the position was set.
    leaves: int
    score_sums: Annotated[Float64s, MARKS]
    margin_sums: Annotated[Float64s, MARKS]
    margin_squares: Annotated[Float64s, MARKS]
    not_losing_sums: Annotated[Float64s, MARKS]
    baseline_count: int
    baselines: Annotated[Float64s, MARKS]  # Running means of the values, for adaptive playouts.
    counts_owners: bool
    owners: Annotated[Float32s, MARKS, CELLS]
    counts_maps: bool
    maps: Map


class Worker(Record):
    """All that one thread has to itself. Each search adds the fields that it needs."""

    board: Board
    reader: LadderReader
    candidates: Candidates
    stats: Stats


def clear_stats(stats: Stats, savings: dict[int, float], *, counts_owners: bool) -> None:
    stats.first_move_bonus[:] = 0
    stats.first_move_bonus[list(savings)] = list(savings.values())
    stats.leaves, stats.baseline_count, stats.counts_owners = 0, 0, counts_owners
    for sums in (stats.score_sums, stats.margin_sums, stats.margin_squares, stats.not_losing_sums):
        sums[:] = 0
    if counts_owners:
        stats.owners[:] = 0


@inlined
def add_result(stats: Stats, mark: int, margin: float, variance: float, not_losing: float) -> None:
    """Count one player's result at a leaf, whose `scores` are set."""
    stats.margins[mark] = margin
    stats.score_sums[mark] += stats.scores[mark]
    stats.margin_sums[mark] += margin
    stats.margin_squares[mark] += margin * margin + variance
    stats.not_losing_sums[mark] += not_losing
