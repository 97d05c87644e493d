"""Threats: the points where one more dot would close a ring and gain something.

`find_threats` lists them on a board, and `advance` plays a move and keeps the list up to date.
"""

from kropki.engine.board import state
from kropki.engine.board.captures import gain_of, make
from kropki.engine.board.neighbours import CHAIN_COUNT, FIRST_DIRECTION, LONE_LINKS
from kropki.engine.board.state import MAX_THREATS, Board, free_mask, mask_of, rings_closed
from kropki.engine.board.strings import ground_if_connected
from kropki.engine.jit import at, compiled, entry, i64, inlined


@compiled
def _list_if_threat(
    board: Board, cell: int, mark: int, rings: int, count: int, captures_only: bool
) -> int:
    for index in range(count):
        if board.new_threat_cell[at(index)] == cell:
            return count
    gain, takes_dot = gain_of(board, cell, mark, rings)
    board.new_threat_cell[at(count)], board.new_threat_gain[at(count)] = cell, gain
    return min(count + (takes_dot if captures_only else gain > 0), MAX_THREATS - 1)


@inlined
def _list_threats_around(
    board: Board, dot: int, directions: int, mark: int, count: int, captures_only: bool
) -> int:
    while directions:
        cell = dot + board.steps[FIRST_DIRECTION[at(directions)]]
        directions &= directions - 1
        rings = rings_closed(board, cell, mark)
        if rings:
            count = _list_if_threat(board, cell, mark, rings, count, captures_only)
    return count


@compiled
def threats_made(board: Board, mark: int, captures_only: bool) -> int:
    """List in `new_threat_cell` the new threats of the dot just made, and return their number.

    They can only lie where that dot is a new chain, or beside a group that it has merged.
    """
    count = i64(0)
    for index in range(board.regrouped):
        dot, directions = i64(board.regrouped_cells[at(index)]), 0
        for direction in range(8):
            mask = mask_of(board, dot + board.steps[direction], mark)
            matters = CHAIN_COUNT[mask] > 1 if index else LONE_LINKS[mask] >> (direction ^ 4) & 1
            directions |= matters << direction
        directions &= free_mask(board, dot)
        count = _list_threats_around(board, dot, directions, mark, count, captures_only)
    return count


@compiled
def threats_allowed(board: Board, dot: int, rival: int, captures_only: bool) -> int:
    """List in `new_threat_cell` the points beside a new dot on which a rival would close a ring."""
    directions = 0
    for side in range(0, 8, 2):
        directions |= (CHAIN_COUNT[mask_of(board, dot + board.steps[side], rival)] > 1) << side
    directions &= free_mask(board, dot)
    return _list_threats_around(board, dot, directions, rival, i64(0), captures_only)


@compiled
def _keep_threats(board: Board, mark: int, count: int) -> None:
    """Add the new threats to the board's list. In a full list, each replaces the smallest."""
    for new in range(count):
        cell, gain = board.new_threat_cell[new], board.new_threat_gain[new]
        place = 0
        while place < board.threats and (
            board.threat_cell[place] != cell or board.threat_mark[place] != mark
        ):
            place += 1
        if place == MAX_THREATS:
            place = 0
            for index in range(MAX_THREATS):
                if board.threat_gain[index] < board.threat_gain[place]:
                    place = index
        elif place == board.threats:
            board.threats += 1
        board.threat_cell[place], board.threat_mark[place] = cell, mark
        board.threat_gain[place], board.threat_age[place] = gain, 0


@inlined
def _age_threats(board: Board, recount: bool) -> None:
    kept = 0
    for index in range(board.threats):
        cell = i64(board.threat_cell[at(index)])
        if board.control[at(cell)]:
            continue
        if recount:
            mark = i64(board.threat_mark[at(index)])
            rings = rings_closed(board, cell, mark)
            gain = gain_of(board, cell, mark, rings)[0] if rings else 0
            if not gain:
                continue
            board.threat_gain[at(index)] = gain
        board.threat_age[at(index)] += 1
        state.copy_threat(board, index, board, kept)
        kept += 1
    board.threats = kept


@entry
def advance(board: Board, cell: int) -> None:
    """Play for whoever is on turn, and bring the turn and the threats up to date."""
    mark = board.turn
    if board.control[at(cell)]:
        # A dot in the mover's own pool, which this board takes as drawn, only uses up the point.
        board.dots[at(cell)], board.turn = mark, board.next_mark[at(mark)]
        return
    captured, changes = board.captured[at(mark)], board.changes
    took = make(board, cell, mark)
    board.before_last, board.last = board.last, cell
    rival = board.next_mark[at(mark)]
    if not (board.extra_turn and board.captured[at(mark)] > captured):
        board.turn = rival
    _age_threats(board, took)
    if took:
        for change in range(changes, board.changes):
            held = state.changed_cell(board, change)
            if board.control[at(held)] and not board.grounded[at(held)]:
                ground_if_connected(board, held)
    if board.control[at(cell)] != mark:
        return
    if not board.grounded[at(cell)]:
        ground_if_connected(board, cell)
    captures_only = not (board.scores_area or board.scores_pools)
    _keep_threats(board, mark, threats_made(board, mark, captures_only))
    _keep_threats(board, rival, threats_allowed(board, cell, rival, captures_only))


@entry
def find_threats(board: Board) -> None:
    board.threats = 0
    captures_only = not (board.scores_area or board.scores_pools)
    for cell in range(board.cells):
        if not board.control[cell]:
            for mark in range(1, board.players + 1):
                rings = rings_closed(board, cell, mark) if board.playing[mark] else 0
                if rings:
                    count = _list_if_threat(board, cell, mark, rings, i64(0), captures_only)
                    _keep_threats(board, mark, count)
