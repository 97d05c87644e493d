"""The first level, which answers the last dot and makes no plan.

Even one playout's search beats a player who only takes what is there, so this level has none.
"""

from random import Random

import numpy as np

from kropki.engine.board.position import score, take_back, try_dot
from kropki.engine.board.state import Board
from kropki.engine.eval.candidates import in_sight

MIN_NOTICED_GAIN = 1
"""It overlooks half squares. Taking each of them builds solid blocks, which beat level 2."""


def beginners_reply(board: Board, random: Random) -> int | None:
    """One of the points nearest to the last dot, or None without such a dot or point.

    It takes what it notices there, and otherwise goes straight beside that dot.
    """
    seen = in_sight(board, 1)
    if seen is None:
        return None
    near: list[int] = np.flatnonzero(seen).tolist()
    random.shuffle(near)
    last, mark = int(board.last), int(board.turn)

    def merit(cell: int) -> tuple[float, bool]:
        gain = _gain(board, cell, mark)
        return gain if gain >= MIN_NOTICED_GAIN else 0, abs(cell - last) in (1, board.stride)

    return max(near, key=merit)


def _gain(board: Board, cell: int, mark: int) -> float:
    before = score(board, mark)
    changes = try_dot(board, cell, mark)
    after = score(board, mark)
    take_back(board, changes)
    return after - before
