"""The first level, which answers the last dot and makes no plan.

It does not search, because a search of even one playout beats a greedy player.
"""

from random import Random

import numpy as np

from kropki.engine.board.captures import try_dot
from kropki.engine.board.scores import score_of
from kropki.engine.board.state import Board, unmake
from kropki.engine.eval.candidates import visible_cells

MIN_NOTICED_GAIN = 1
"""It overlooks half squares. Taking them all would build solid blocks, and beat level 2."""


def beginners_reply(board: Board, random: Random) -> int | None:
    """One of the points nearest to the last dot, or None without such a dot or point.

    It takes what it notices there, and otherwise goes straight beside that dot.
    """
    seen = visible_cells(board, 1)
    if seen is None:
        return None
    near: list[int] = np.flatnonzero(seen).tolist()
    random.shuffle(near)
    last, mark = int(board.last), int(board.turn)
    before = score_of(board, mark)

    def preference(cell: int) -> tuple[float, bool]:
        changes = try_dot(board, cell, mark)
        gain = score_of(board, mark) - before
        unmake(board, changes)
        return gain if gain >= MIN_NOTICED_GAIN else 0, abs(cell - last) in (1, board.stride)

    return max(near, key=preference)
