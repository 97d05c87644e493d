"""Which rings are one dot from closing, kept up to date as a game goes on."""

import numpy as np

from kropki.engine.board import (
    MAX_THREATS,
    Board,
    at,
    copy_threat,
    free_mask,
    rings_closed,
)
from kropki.engine.captures import gain_of, make
from kropki.engine.jit import compiled, inlined
from kropki.engine.neighbours import FIRST_DIRECTION, STRAIGHT


@inlined
def _list_if_threat(board: Board, cell: int, mark: int, count: int, of_dots: bool) -> int:
    rings = rings_closed(board, cell, mark)
    if not rings or count == MAX_THREATS:
        return count
    for index in range(count):
        if board.fresh_cell[at(index)] == cell:
            return count
    worth, takes_dot = gain_of(board, cell, mark, rings)
    board.fresh_cell[at(count)], board.fresh_worth[at(count)] = cell, worth
    return count + (takes_dot if of_dots else worth > 0)


@compiled
def threats_made(board: Board, mark: int, of_dots: bool) -> int:
    """List in `fresh_cell` the threats of the dot just made, and return their number.

    A new ring must use that dot, so its last gap touches the dot or a group that it joined up.
    """
    count = np.int64(0)
    for index in range(board.regrouped):
        dot = np.int64(board.regrouped_cells[at(index)])
        free = free_mask(board, dot)
        while free:
            cell = dot + board.steps[FIRST_DIRECTION[at(free)]]
            free &= free - 1
            count = _list_if_threat(board, cell, mark, count, of_dots)
    return count


@compiled
def threats_invited(board: Board, dot: int, rival: int, of_dots: bool) -> int:
    """List in `fresh_cell` the points beside a new dot on which a rival would close a ring."""
    count = np.int64(0)
    free = free_mask(board, dot) & STRAIGHT
    while free:
        cell = dot + board.steps[FIRST_DIRECTION[at(free)]]
        free &= free - 1
        count = _list_if_threat(board, cell, rival, count, of_dots)
    return count


@compiled
def _keep_threats(board: Board, mark: int, count: int) -> None:
    for fresh in range(count):
        cell, worth = board.fresh_cell[fresh], board.fresh_worth[fresh]
        place = 0
        while place < board.threats and (
            board.threat_cell[place] != cell or board.threat_mark[place] != mark
        ):
            place += 1
        if place == MAX_THREATS:
            place = 0
            for index in range(MAX_THREATS):
                if board.threat_worth[index] < board.threat_worth[place]:
                    place = index
        elif place == board.threats:
            board.threats += 1
        board.threat_cell[place], board.threat_mark[place] = cell, mark
        board.threat_worth[place], board.threat_age[place] = worth, 0


@inlined
def _age_threats(board: Board, recount: bool) -> None:
    kept = 0
    for index in range(board.threats):
        cell = np.int64(board.threat_cell[at(index)])
        if board.control[at(cell)]:
            continue
        if recount:
            mark = np.int64(board.threat_mark[at(index)])
            rings = rings_closed(board, cell, mark)
            worth = gain_of(board, cell, mark, rings)[0] if rings else 0
            if not worth:
                continue
            board.threat_worth[at(index)] = worth
        board.threat_age[at(index)] += 1
        copy_threat(board, index, board, kept)
        kept += 1
    board.threats = kept


@compiled
def advance(board: Board, cell: int) -> None:
    """Play for whoever is on turn, and bring the turn and the threats up to date."""
    mark = board.turn
    captured = board.captured[at(mark)]
    closes = rings_closed(board, cell, mark) > 0
    make(board, cell, mark)
    board.before_last, board.last = board.last, cell
    rival = board.next_mark[at(mark)]
    if not (board.extra_turn and board.captured[at(mark)] > captured):
        board.turn = rival
    _age_threats(board, closes)
    if board.control[at(cell)] != mark:
        return
    of_dots = not (board.scores_area or board.scores_pools)
    count = threats_made(board, mark, of_dots)
    if count:
        _keep_threats(board, mark, count)
    count = threats_invited(board, cell, rival, of_dots)
    if count:
        _keep_threats(board, rival, count)


@compiled
def find_all_threats(board: Board) -> None:
    board.threats = 0
    of_dots = not (board.scores_area or board.scores_pools)
    for cell in range(board.cells):
        if not board.control[cell]:
            for mark in range(1, board.players + 1):
                if board.playing[mark]:
                    count = _list_if_threat(board, cell, mark, np.int64(0), of_dots)
                    _keep_threats(board, mark, count)
