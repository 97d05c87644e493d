"""Where on the sheet a search looks."""

import numpy as np
from numpy.typing import NDArray

from kropki.engine.board.state import Board


def zone_of(root: Board, radius: int) -> NDArray[np.bool_]:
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
    zone: NDArray[np.bool_] = near.ravel() & _open_cells(root)
    return zone if zone.any() else _open_cells(root)


def in_sight(root: Board, sight: int | None) -> NDArray[np.bool_] | None:
    """The open points that a short-sighted level sees: if none is near, the nearest."""
    cells = np.flatnonzero(_open_cells(root))
    if sight is None or not len(cells) or not root.dots[root.last]:
        return None
    (rows, columns), (row, column) = np.divmod(cells, root.stride), divmod(root.last, root.stride)
    distances = np.maximum(abs(rows - row), abs(columns - column))
    seen = np.zeros(root.cells, np.bool_)
    seen[cells[distances <= max(sight, distances.min())]] = True
    return seen


def _open_cells(root: Board) -> NDArray[np.bool_]:
    cells: NDArray[np.bool_] = (root.control[: root.cells] | root.house[: root.cells]) == 0
    return cells
