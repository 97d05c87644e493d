"""The first level, which answers the last dot and makes no plan.

Even one playout's search beats a player who only takes what is there, so this level has none.
"""

from random import Random

import numpy as np

from kropki.engine.board import Board
from kropki.engine.position import score, take_back, try_dot
from kropki.engine.zones import in_sight


def beginners_reply(board: Board, random: Random) -> int | None:
    """A point straight beside the last dot, or else one of the nearest. None if there is no such.

    It prefers a point where it would enclose something, or where a rival would.
    """
    seen = in_sight(board, 1)
    if seen is None:
        return None
    near: list[int] = np.flatnonzero(seen).tolist()
    beside = [cell for cell in near if abs(cell - int(board.last)) in (1, board.stride)] or near
    random.shuffle(beside)
    marks: list[int] = np.flatnonzero(board.playing).tolist()
    return max(beside, key=lambda cell: sum(_gain(board, cell, mark) for mark in marks))


def _gain(board: Board, cell: int, mark: int) -> float:
    before = score(board, mark)
    changes = try_dot(board, cell, mark)
    after = score(board, mark)
    take_back(board, changes)
    return after - before
