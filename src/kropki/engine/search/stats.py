"""What one thread of a search notes as it goes."""

from typing import Any, TypeAlias

import numpy as np

from kropki.engine.board.maps import MAP_ROW
from kropki.engine.board.state import CELLS, MARKS, Board
from kropki.engine.jit import compiled, layout

Tally: TypeAlias = Any

MAX_DEPTH = 128

TALLY = layout(
    zone_count=np.int64,
    zone=(np.uint16, CELLS),  # Where playouts go unprompted.
    first_move_bonus=(np.float32, CELLS),  # Points that the board cannot see a first move save.
    next_node=np.int64,
    last_node=np.int64,
    path=(np.int64, MAX_DEPTH + 1),
    # Of the last leaf.
    scores=(np.float64, MARKS),
    margins=(np.float64, MARKS),
    # Over all leaves since the position was set.
    leaves=np.int64,
    score_sums=(np.float64, MARKS),
    margin_sums=(np.float64, MARKS),
    margin_squares=(np.float64, MARKS),
    judged=np.int64,
    usual_values=(np.float64, MARKS),
    not_behind=(np.float64, MARKS),
    counts_owners=np.bool_,
    owners=(np.float32, (MARKS, CELLS)),
    counts_maps=np.bool_,
    maps=(np.float32, (CELLS, MAP_ROW)),
)


def clear_tally(tally: Tally, savings: dict[int, float], *, counts_owners: bool) -> None:
    tally.first_move_bonus[:] = 0
    tally.first_move_bonus[list(savings)] = list(savings.values())
    tally.leaves, tally.judged, tally.counts_owners = 0, 0, counts_owners
    for field in ("score_sums", "margin_sums", "margin_squares", "not_behind"):
        tally[field][:] = 0
    if counts_owners:
        tally.owners[:] = 0


@compiled
def count_leaf(board: Board, tally: Tally) -> None:
    """Among several rivals, a margin is over the best of them and their mean, half and half."""
    tally.leaves += 1
    for mark in range(1, board.players + 1):
        best, total, rivals = -np.inf, 0.0, 0
        for rival in range(1, board.players + 1):
            if rival != mark and board.playing[rival]:
                best, total = max(best, tally.scores[rival]), total + tally.scores[rival]
                rivals += 1
        margin = tally.margins[mark] = tally.scores[mark] - (best + total / rivals) / 2
        tally.score_sums[mark] += tally.scores[mark]
        tally.margin_sums[mark] += margin
        tally.margin_squares[mark] += margin * margin
        tally.not_behind[mark] += tally.scores[mark] >= best
