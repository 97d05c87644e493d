"""Strings: one player's points joined by straight steps, which are captured whole or not at all.

A string that reaches the edge is *grounded*, and can never be captured.
"""

from kropki.engine.board.neighbours import STRAIGHT
from kropki.engine.board.state import Board, mask_of
from kropki.engine.jit import at, compiled, i64, inlined
from kropki.engine.record import Uint16s


@inlined
def list_string(board: Board, first: int, listed: Uint16s, begin: int) -> tuple[int, int]:
    """List a string from `begin` on, and stamp it. Returns the list's end, and the liberties."""
    board.stamp += 1
    mark, stamp = board.control[at(first)], board.stamp
    listed[at(begin)], board.seen[at(first)] = first, stamp
    done, end, liberties = begin, begin + 1, 0
    while done < end:
        cell = i64(listed[at(done)])
        done += 1
        for beside in (cell - board.stride, cell + 1, cell + board.stride, cell - 1):
            control, is_new = board.control[at(beside)], board.seen[at(beside)] != stamp
            listed[at(end)] = beside
            end += is_new & (control == mark)
            liberties += is_new & (control == 0)
            if (control == mark) | (control == 0):
                board.seen[at(beside)] = stamp
    return end, liberties


@compiled
def _ground(board: Board, first: int) -> None:
    """Mark a point as grounded, with the rest of its string."""
    mark, waiting, count = board.control[at(first)], board.found, 1
    waiting[0], board.grounded[at(first)] = first, True
    while count:
        count -= 1
        cell = i64(waiting[at(count)])
        for direction in range(8):
            board.grounded_around[at(cell + board.steps[direction])] |= 1 << (direction ^ 4)
        for beside in (cell - board.stride, cell + 1, cell + board.stride, cell - 1):
            is_new = (board.control[at(beside)] == mark) & (board.grounded[at(beside)] == 0)
            board.grounded[at(beside)] |= is_new
            waiting[at(count)] = beside
            count += is_new


@inlined
def ground_if_connected(board: Board, cell: int) -> None:
    own = mask_of(board, cell, i64(board.control[at(cell)]))
    if board.edge[at(cell)] | (own & board.grounded_around[at(cell)] & STRAIGHT):
        _ground(board, cell)


@compiled
def find_grounded(board: Board) -> None:
    for cell in range(board.cells):
        board.grounded[cell] = board.grounded_around[cell] = 0
    for cell in range(board.cells):
        if board.edge[cell] and 0 < board.control[cell] <= board.players:
            _ground(board, cell)
