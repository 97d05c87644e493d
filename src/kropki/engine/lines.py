"""Lines by hand. The search takes every ring as drawn, and this decides when to draw one."""

import numpy as np

from kropki.engine.board import Board
from kropki.engine.position import (
    capturing_cells,
    close_rings,
    load,
    score,
    take_back,
    try_dot,
)
from kropki.rules.move import Move
from kropki.rules.polygon import interior
from kropki.rules.referee import Referee
from kropki.rules.sheet import Ring
from kropki.rules.suggestions import suggest

MOST_RAIDS = 6


def move_on(referee: Referee, cell: int, scratch: Board) -> Move:
    """The dot on `cell`, with the circuits that should be drawn after it."""
    sheet = referee.sheet
    if not referee.rules.by_hand:
        return Move(sheet.point(cell))
    with referee.trying(sheet.point(cell), ()):
        rings = suggest(sheet, referee.rules, referee.turn)
        if rings and referee.rules.pools and sheet.free > 1:
            rings = _rings_to_draw_now(referee, rings, scratch)
    return Move(sheet.point(cell), tuple(map(sheet.circuit, rings)))


def _rings_to_draw_now(referee: Referee, rings: list[Ring], board: Board) -> list[Ring]:
    """A drawn ring's free points score nothing, so it waits as a pool until a capture looms."""
    sheet, rival = referee.sheet, 2 - referee.turn
    load(board, referee)
    close_rings(board, rival, 1)
    in_danger = board.control[: board.cells] == rival
    for cell in capturing_cells(board, rival):
        changes = try_dot(board, cell, rival)
        in_danger |= board.control[: board.cells] == rival
        take_back(board, changes)
    # With an extra turn, one capture could be followed by another before we may draw.
    hurry = referee.rules.extra_turn
    return [
        ring
        for ring in rings
        if hurry
        or in_danger[list(ring)].any()
        or all(sheet.control[cell] for cell in interior(sheet, ring).cells)
    ]


def raid(referee: Referee, root: Board, scratch: Board) -> int | None:
    """A capture that breaks a ring which a rival has left undrawn, if it is the best capture."""
    mark, players = referee.turn + 1, int(root.playing.sum())
    drawn = np.frombuffer(referee.sheet.control, np.uint8)
    if not ((drawn == mark) & (root.control[: root.cells] != mark)).any():
        return None

    def margin_after(cell: int, rivals_draw_first: bool) -> float:
        load(scratch, referee)
        close_rings(scratch, mark, players if rivals_draw_first else 1)
        if not scratch.control[cell]:
            try_dot(scratch, cell, mark)
        close_rings(scratch, mark, players)
        scores = [score(scratch, other) for other in range(1, referee.settings.players + 1)]
        return 2 * scores[mark - 1] - sum(scores)

    load(scratch, referee)
    close_rings(scratch, mark, 1)
    doomed = (drawn == mark) & (root.control[: root.cells] != mark)
    raids = []
    for cell in capturing_cells(scratch, mark):
        changes = try_dot(scratch, cell, mark)
        taken = (scratch.control[: root.cells] == mark) & (drawn != mark) & (drawn != 0)
        take_back(scratch, changes)
        if _touch(taken & (root.control[: root.cells] != mark), doomed, int(root.stride)):
            raids.append(cell)
    margins = {cell: margin_after(cell, False) for cell in raids[:MOST_RAIDS]}
    better = [cell for cell in margins if margins[cell] > margin_after(cell, True)]
    return max(better, key=margins.__getitem__, default=None)


def _touch(ones: np.ndarray, others: np.ndarray, stride: int) -> bool:
    """Whether a cell of one set is a straight step from a cell of the other."""
    return any((np.roll(ones, step) & others).any() for step in (1, -1, stride, -stride))
