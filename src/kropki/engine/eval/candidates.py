"""Which points a search considers at all."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from kropki.engine.board.state import CELLS, Board, taken_mask
from kropki.engine.jit import at, compiled, i64
from kropki.engine.record import Float32s, Record, Uint8s, Uint16s


class Candidates(Record):
    in_zone: Annotated[Uint8s, CELLS]  # Where the search looks, besides the points next to a dot.
    zone_only: bool  # Whether it looks nowhere else.
    cell: Annotated[Uint16s, CELLS]
    logit: Annotated[Float32s, CELLS]


@compiled
def list_candidates(board: Board, candidates: Candidates) -> int:
    """List them, and return their number. A point in a house counts only for a threat on it."""
    count = 0
    for cell in range(board.cells):
        candidates.cell[at(count)] = cell
        if not board.control[at(cell)] | board.house[at(cell)]:
            near = taken_mask(board, cell) != 0 and not candidates.zone_only
            count += near | (candidates.in_zone[at(cell)] != 0)
    for index in range(board.threats):
        cell = i64(board.threat_cell[index])
        house = board.house[cell]
        if house and (house == board.turn) != (board.threat_mark[index] == board.turn):
            candidates.cell[count] = cell
            count += 1
    return count


def zone_near_dots(root: Board, radius: int) -> NDArray[np.bool_]:
    """The open points near a dot, or near the middle of an empty sheet."""
    control = root.control[: root.cells].reshape(-1, root.stride)
    near = (control != 0) & (control <= root.players)
    if not near.any():
        near[len(near) // 2, root.stride // 2] = True
    for step in range(radius):
        wider = near.copy()
        wider[1:] |= near[:-1]
        wider[:-1] |= near[1:]
        # Square and diamond steps by turns make the zone round.
        source = near if step % 2 else wider.copy()
        wider[:, 1:] |= source[:, :-1]
        wider[:, :-1] |= source[:, 1:]
        near = wider
    zone: NDArray[np.bool_] = near.ravel() & open_cells(root)
    return zone if zone.any() else open_cells(root)


def visible_cells(root: Board, sight: int | None) -> NDArray[np.bool_] | None:
    """The open points near the last dot, or else the nearest. None means that all are seen."""
    cells = np.flatnonzero(open_cells(root))
    if sight is None or not len(cells) or not root.dots[root.last]:
        return None
    (rows, columns), (row, column) = np.divmod(cells, root.stride), divmod(root.last, root.stride)
    distances = np.maximum(abs(rows - row), abs(columns - column))
    seen = np.zeros(root.cells, np.bool_)
    seen[cells[distances <= max(sight, distances.min())]] = True
    return seen


def open_cells(root: Board) -> NDArray[np.bool_]:
    """The free points that lie in no house."""
    return ~(root.control[: root.cells] | root.house[: root.cells]).astype(np.bool_)
