"""From the referee's sheet to the compiled board."""

import numpy as np

from kropki.engine.board.captures import claim_pockets
from kropki.engine.board.neighbours import DIRECTIONS, SIDES
from kropki.engine.board.scores import ground_lead
from kropki.engine.board.state import ENCLOSED_EMPTY, Board, put_dot
from kropki.engine.board.strings import find_grounded
from kropki.engine.jit import entry, i64
from kropki.rules.referee import Referee
from kropki.rules.sheet import OUTSIDE


def set_rules(board: Board, referee: Referee) -> None:
    """Give a board all that no move changes."""
    sheet, rules, players = referee.sheet, referee.rules, referee.settings.players
    board.width, board.height, board.stride = sheet.width, sheet.height, sheet.stride
    board.cells, board.players = len(sheet.control), players
    board.steps[:] = [dx + dy * sheet.stride for dx, dy in DIRECTIONS]
    board.needs_captive, board.scores_area = rules.tournament, rules.scoring == "area"
    board.scores_pools, board.extra_turn = rules.pools, rules.extra_turn
    board.grounding = rules.grounding
    marks = [player + 1 for player in range(players) if player not in referee.out]
    board.playing[:] = [mark in marks for mark in range(len(board.playing))]
    board.next_mark[marks] = marks[1:] + marks[:1]
    board.bonus[2] = round(2 * rules.komi)
    edge = board.edge[: board.cells].reshape(-1, sheet.stride)
    edge[:] = 255
    edge[1:-1, 1:-1] = 0
    for side, mask in zip((edge[1], edge[:, -2], edge[-2], edge[:, 1]), SIDES, strict=True):
        side |= mask


def load(board: Board, referee: Referee) -> None:
    """Copy the sheet as it is drawn. Follow this with `close_rings`."""
    set_rules(board, referee)
    sheet = referee.sheet
    control, dots = np.frombuffer(sheet.control, np.uint8), np.frombuffer(sheet.dots, np.uint8)
    board.dots[: board.cells] = control
    _lay_out(board)
    board.dots[: board.cells] = np.where((dots == 0) & (control != 0), ENCLOSED_EMPTY, dots)
    board.captured[1 : board.players + 1] = sheet.captured
    board.turn = referee.turn + 1
    recent = [sheet.cell(move.point) for move in referee.moves[-2:] if move.point]
    # Before the first dots, a corner stands for the last one, as it calls for no reply.
    board.before_last, board.last = ([sheet.stride + 1] * 2 + recent)[-2:]


@entry
def _lay_out(board: Board) -> None:
    """Start from an empty sheet, and put on it each of `dots`, without capturing."""
    board.threats = 0
    for mark in range(board.players + 1):
        board.halves[mark] = 0
    for cell in range(board.cells):
        board.control[cell] = OUTSIDE if board.dots[cell] == OUTSIDE else 0
        board.house[cell] = board.around[cell] = 0
    for cell in range(board.cells):
        if 0 < board.dots[cell] < OUTSIDE:
            put_dot(board, cell, i64(board.dots[cell]))


@entry
def close_rings(board: Board, first: int, count: int) -> None:
    """Let `count` players, from the mark `first`, take their undrawn rings and note houses."""
    mark = first
    for _ in range(count):
        claim_pockets(board, mark)
        mark = board.next_mark[mark]
    find_grounded(board)


def lead_after_grounding(referee: Referee, scratch: Board) -> float:
    """The lead that the player on turn would have by grounding: -inf if the rules forbid it."""
    if not referee.rules.grounding:
        return -np.inf
    mark = referee.turn + 1
    load(scratch, referee)
    close_rings(scratch, mark, 0)
    return ground_lead(scratch, mark)


def position_of(referee: Referee, board: Board | None = None) -> Board:
    """The position as the search sees it: every ring that can be drawn is drawn."""
    board = Board() if board is None else board
    load(board, referee)
    has_pockets = referee.rules.by_hand or referee.rules.tournament
    close_rings(board, referee.turn + 1, int(board.playing.sum()) * has_pockets)
    return board
