"""Maps of two-player games: for each cell, whether each player owns it and what it scores them."""

from typing import Annotated

from kropki.engine.board.neighbours import AREA_SHARES
from kropki.engine.board.state import CELLS, Board, mask_of, owner_of
from kropki.engine.jit import at, entry, inlined
from kropki.engine.record import Float32s, Record

OWNS, SCORES = slice(0, 2), slice(2, 4)
"""The columns of a map, each with the first player first."""


class Map(Record):
    rows: Annotated[Float32s, CELLS, 4]


@inlined
def points_at(board: Board, cell: int, mark: int) -> float:
    """A point's part of a player's score."""
    is_theirs: bool = board.control[at(cell)] == mark
    share: float = AREA_SHARES[mask_of(board, cell, mark)]
    is_captive: bool = board.dots[at(cell)] == 3 - mark
    return is_theirs * (share if board.scores_area else is_captive)


@entry
def add_map(board: Board, total: Map) -> None:
    """Add the position's own map, as if the game ended here."""
    for cell in range(board.cells):
        mark = owner_of(board, cell)
        if 0 < mark <= 2:
            total.rows[at(cell), at(mark - 1)] += 1
            total.rows[at(cell), at(mark + 1)] += points_at(board, cell, mark)


def map_of(board: Board) -> Float32s:
    total = Map()
    add_map(board, total)
    return total.rows[: board.cells].copy()
