"""Playing on while keeping track of which rings lack one dot, and of what is safe for good."""

from kropki.engine.board.captures import gain_of, make
from kropki.engine.board.neighbours import CHAIN_COUNT, FIRST_DIRECTION, LONE_LINKS, STRAIGHT
from kropki.engine.board.state import (
    MAX_THREATS,
    Board,
    changed_cell,
    copy_threat,
    free_mask,
    mask_of,
    rings_closed,
)
from kropki.engine.jit import at, compiled, inlined, whole


@compiled
def _list_if_threat(
    board: Board, cell: int, mark: int, rings: int, count: int, of_dots: bool
) -> int:
    for index in range(count):
        if board.fresh_cell[at(index)] == cell:
            return count
    worth, takes_dot = gain_of(board, cell, mark, rings)
    board.fresh_cell[at(count)], board.fresh_worth[at(count)] = cell, worth
    return min(count + (takes_dot if of_dots else worth > 0), MAX_THREATS - 1)


@inlined
def _list_threats_around(
    board: Board, dot: int, directions: int, mark: int, count: int, of_dots: bool
) -> int:
    while directions:
        cell = dot + board.steps[FIRST_DIRECTION[at(directions)]]
        directions &= directions - 1
        rings = rings_closed(board, cell, mark)
        if rings:
            count = _list_if_threat(board, cell, mark, rings, count, of_dots)
    return count


@compiled
def threats_made(board: Board, mark: int, of_dots: bool) -> int:
    """List in `fresh_cell` the new threats of the dot just made, and return their number.

    The last gap of a new ring has that dot as a new chain, or touches a group that it joined up.
    """
    count = whole(0)
    for index in range(board.regrouped):
        dot, directions = whole(board.regrouped_cells[at(index)]), 0
        for direction in range(8):
            mask = mask_of(board, dot + board.steps[direction], mark)
            matters = CHAIN_COUNT[mask] > 1 if index else LONE_LINKS[mask] >> (direction ^ 4) & 1
            directions |= matters << direction
        directions &= free_mask(board, dot)
        count = _list_threats_around(board, dot, directions, mark, count, of_dots)
    return count


@compiled
def threats_invited(board: Board, dot: int, rival: int, of_dots: bool) -> int:
    """List in `fresh_cell` the points beside a new dot on which a rival would close a ring."""
    directions = 0
    for side in range(0, 8, 2):
        directions |= (CHAIN_COUNT[mask_of(board, dot + board.steps[side], rival)] > 1) << side
    directions &= free_mask(board, dot)
    return _list_threats_around(board, dot, directions, rival, whole(0), of_dots)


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
        cell = whole(board.threat_cell[at(index)])
        if board.control[at(cell)]:
            continue
        if recount:
            mark = whole(board.threat_mark[at(index)])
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
def _ground(board: Board, first: int) -> None:
    """Mark a point as tied to the edge, and all of its colour that straight steps reach."""
    mark, waiting, count = board.control[at(first)], board.found, 1
    waiting[0], board.grounded[at(first)] = first, True
    while count:
        count -= 1
        cell = whole(waiting[at(count)])
        for direction in range(8):
            board.grounded_around[at(cell + board.steps[direction])] |= 1 << (direction ^ 4)
        for beside in (cell - board.stride, cell + 1, cell + board.stride, cell - 1):
            is_new = (board.control[at(beside)] == mark) & (board.grounded[at(beside)] == 0)
            board.grounded[at(beside)] |= is_new
            waiting[at(count)] = beside
            count += is_new


@inlined
def _ground_if_tied(board: Board, cell: int) -> None:
    own = mask_of(board, cell, whole(board.control[at(cell)]))
    if board.edge[at(cell)] | (own & board.grounded_around[at(cell)] & STRAIGHT):
        _ground(board, cell)


@compiled
def advance(board: Board, cell: int) -> None:
    """Play for whoever is on turn, and bring the turn and the threats up to date."""
    mark = board.turn
    captured, changes = board.captured[at(mark)], board.changes
    took = make(board, cell, mark)
    board.before_last, board.last = board.last, cell
    rival = board.next_mark[at(mark)]
    if not (board.extra_turn and board.captured[at(mark)] > captured):
        board.turn = rival
    _age_threats(board, took)
    if took:
        for change in range(changes, board.changes):
            held = changed_cell(board, change)
            if board.control[at(held)] and not board.grounded[at(held)]:
                _ground_if_tied(board, held)
    if board.control[at(cell)] != mark:
        return
    if not board.grounded[at(cell)]:
        _ground_if_tied(board, cell)
    of_dots = not (board.scores_area or board.scores_pools)
    count = threats_made(board, mark, of_dots)
    if count:
        _keep_threats(board, mark, count)
    count = threats_invited(board, cell, rival, of_dots)
    if count:
        _keep_threats(board, rival, count)


@compiled
def start_tracking(board: Board) -> None:
    """Work out from nothing what `advance` keeps up to date."""
    for cell in range(board.cells):
        board.grounded[cell] = board.grounded_around[cell] = 0
    for cell in range(board.cells):
        if board.edge[cell] and 0 < board.control[cell] <= board.players:
            _ground(board, cell)
    board.threats = 0
    of_dots = not (board.scores_area or board.scores_pools)
    for cell in range(board.cells):
        if not board.control[cell]:
            for mark in range(1, board.players + 1):
                rings = rings_closed(board, cell, mark) if board.playing[mark] else 0
                if rings:
                    count = _list_if_threat(board, cell, mark, rings, whole(0), of_dots)
                    _keep_threats(board, mark, count)
