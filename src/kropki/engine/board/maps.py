"""A *map* of a game of two: for each cell, whether each player owns it, and what it scores them."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from kropki.engine.board.neighbours import AREA_SHARES
from kropki.engine.board.state import Board, mask_of, owner_of
from kropki.engine.jit import at, compiled, entry, inlined, whole

Floats: TypeAlias = NDArray[np.float32]

OWNS, SCORES = slice(0, 2), slice(2, 4)
MAP_ROW = 4


@inlined
def points_at(board: Board, cell: int, mark: int) -> float:
    """A point's part of a player's score."""
    is_theirs: bool = board.control[at(cell)] == mark
    share: float = AREA_SHARES[mask_of(board, cell, mark)]
    is_captive: bool = board.dots[at(cell)] == 3 - mark
    return is_theirs * (share if board.scores_area else is_captive)


@compiled
def add_map(board: Board, total: Floats) -> None:
    """Add the position's own map, as if the game ended here."""
    for cell in range(board.cells):
        mark = whole(owner_of(board, cell))
        if 0 < mark <= 2:
            total[at(cell), at(mark - 1)] += 1
            total[at(cell), at(mark + 1)] += points_at(board, cell, mark)


@entry
def _add_map(board: Board, total: Floats) -> None:
    add_map(board, total)


def map_of(board: Board) -> Floats:
    total = np.zeros((board.cells, MAP_ROW), np.float32)
    _add_map(board, total)
    return total
