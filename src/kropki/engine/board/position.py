"""From the referee's sheet to the compiled board."""

import numpy as np
from numpy.typing import NDArray

from kropki.engine.board.captures import claim_pockets, gain_of, make
from kropki.engine.board.neighbours import DIRECTIONS
from kropki.engine.board.state import (
    BOARD,
    SPENT,
    Board,
    put_dot,
    rings_closed,
    score_of,
    unmake,
)
from kropki.engine.jit import entry, new_record, whole
from kropki.engine.tactics.threats import start_tracking
from kropki.rules.referee import Referee
from kropki.rules.sheet import OUTSIDE


def new_board() -> Board:
    return new_record(BOARD)


def set_rules(board: Board, referee: Referee) -> None:
    """Give a board all that no move changes."""
    sheet, rules, players = referee.sheet, referee.rules, referee.settings.players
    board.width, board.height, board.stride = sheet.width, sheet.height, sheet.stride
    board.cells, board.players = len(sheet.control), players
    board.steps[:] = [dx + dy * sheet.stride for dx, dy in DIRECTIONS]
    board.needs_captive, board.scores_area = rules.tournament, rules.scoring == "area"
    board.scores_pools, board.extra_turn = rules.pools, rules.extra_turn
    marks = [player + 1 for player in range(players) if player not in referee.out]
    board.playing[:] = [mark in marks for mark in range(len(board.playing))]
    board.next_mark[marks] = marks[1:] + marks[:1]
    board.bonus[2] = round(2 * rules.komi)
    edge = board.edge[: board.cells].reshape(-1, sheet.stride)
    edge[:] = 255
    inner = edge[1:-1, 1:-1]
    inner[:] = 0
    inner[0] |= 0x83
    inner[:, -1] |= 0x0E
    inner[-1] |= 0x38
    inner[:, 0] |= 0xE0


def load(board: Board, referee: Referee) -> None:
    """Copy the sheet as it is drawn. Follow this with `close_rings`."""
    set_rules(board, referee)
    sheet = referee.sheet
    control, dots = np.frombuffer(sheet.control, np.uint8), np.frombuffer(sheet.dots, np.uint8)
    _lay_out(board, control)
    board.dots[: board.cells] = np.where((dots == 0) & (control != 0), SPENT, dots)
    board.captured[1 : board.players + 1] = sheet.captured
    board.turn = referee.turn + 1
    recent = [sheet.cell(move.point) for move in referee.moves[-2:] if move.point]
    # With nothing to answer, a corner stands in: no reply to it is urgent.
    board.before_last, board.last = ([sheet.stride + 1] * 2 + recent)[-2:]


@entry
def _lay_out(board: Board, control: NDArray[np.uint8]) -> None:
    for mark in range(board.players + 1):
        board.halves[mark] = 0
    for cell in range(board.cells):
        board.control[cell] = OUTSIDE if control[cell] == OUTSIDE else 0
        board.house[cell] = board.around[cell] = 0
    for cell in range(board.cells):
        if 0 < control[cell] < OUTSIDE:
            put_dot(board, cell, whole(control[cell]))


@entry
def close_rings(board: Board, first: int, count: int) -> None:
    """Let `count` players, from the mark `first`, take their undrawn rings and note houses."""
    mark = first
    for _ in range(count):
        claim_pockets(board, mark)
        mark = board.next_mark[mark]
    start_tracking(board)


@entry
def try_dot(board: Board, cell: int, mark: int) -> int:
    """Make a dot, and return what `take_back` needs to unmake it."""
    changes: int = board.changes
    make(board, cell, mark)
    return changes


@entry
def take_back(board: Board, changes: int) -> None:
    unmake(board, changes)


@entry
def score(board: Board, mark: int) -> float:
    return score_of(board, mark)


@entry
def capturing_cells(board: Board, mark: int) -> list[int]:
    """The free points on which a player would take a rival's dot."""
    cells = []
    for cell in range(board.cells):
        rings = 0 if board.control[cell] else rings_closed(board, cell, mark)
        if rings and gain_of(board, cell, mark, rings)[1]:
            cells.append(cell)
    return cells


def lead_after_grounding(referee: Referee, scratch: Board) -> float:
    """For the player on turn, or minus infinity under rules without grounding."""
    if not referee.rules.grounding:
        return -np.inf
    mark = referee.turn + 1
    load(scratch, referee)
    close_rings(scratch, mark, 0)
    loose = (scratch.control[: scratch.cells] == mark) & (scratch.grounded[: scratch.cells] == 0)
    scores, dots = referee.scores, np.frombuffer(referee.sheet.dots, np.uint8)
    return float(scores[mark - 1] - scores[2 - mark] - np.count_nonzero(dots[loose]))


def position_of(referee: Referee, board: Board | None = None) -> Board:
    """The position as the search sees it: every ring that can be drawn is drawn."""
    board = new_board() if board is None else board
    load(board, referee)
    has_pockets = referee.rules.by_hand or referee.rules.tournament
    close_rings(board, referee.turn + 1, int(board.playing.sum()) * has_pockets)
    return board
