"""Making a move on the compiled board: finding the pockets that a dot closes, and taking them."""

from kropki.engine.board.neighbours import CHAIN_COUNT, GAPS
from kropki.engine.board.state import (
    CELLS,
    SPENT,
    Board,
    hold,
    mask_of,
    put_dot,
    set_house,
)
from kropki.engine.jit import at, compiled, inlined, whole

OPEN, TOO_LARGE = -1, -2
FIRST_FLOOD = 6
SMALLEST_AROUND_A_HOUSE = 8
"""A smaller pocket cannot wrap around a house of its owner."""


@inlined
def _flood(board: Board, start: int, mark: int, begin: int, limit: int) -> int:
    """List a pocket of `mark` in `found`, from `begin`. Returns the end, OPEN or TOO_LARGE."""
    board.stamp += 1
    stamp, stride, found, seen = board.stamp, board.stride, board.found, board.seen
    found[at(begin)], seen[at(start)] = start, stamp
    done, end = begin, begin + 1
    while done < end:
        cell = whole(found[at(done)])
        if board.edge[at(cell)]:
            return OPEN
        if done - begin >= limit:
            return TOO_LARGE
        done += 1
        for beside in (cell - stride, cell + 1, cell + stride, cell - 1):
            # Writing always and counting sometimes spares a branch that cannot be predicted.
            found[at(end)] = beside
            end += (board.control[at(beside)] != mark) & (seen[at(beside)] != stamp)
            seen[at(beside)] = stamp
    return end


@compiled
def _whole_pocket(board: Board, start: int, mark: int) -> int:
    return _flood(board, start, mark, whole(0), whole(CELLS))


@compiled
def find_pockets(board: Board, cell: int, mark: int, rings: int) -> int:
    """List the pockets beside a dot that closed at most `rings`, and return their number.

    The floods get a growing allowance, so that the open side is seldom followed to the edge.
    """
    mask = mask_of(board, cell, mark)
    gaps = whole(CHAIN_COUNT[mask])
    undecided = (1 << gaps) - 1
    pockets, limit = 0, whole(FIRST_FLOOD)
    while undecided:
        for gap in range(gaps):
            if not undecided >> gap & 1:
                continue
            start = cell + board.steps[GAPS[mask, gap]]
            end = _flood(board, start, mark, board.pocket_ends[at(pockets)], limit)
            reached = 0
            for other in range(gaps):
                beside = cell + board.steps[GAPS[mask, other]]
                reached |= (board.seen[at(beside)] == board.stamp) << other
            undecided &= ~reached
            if end == TOO_LARGE:
                # It speaks for the gaps that it has met. If it met all, nothing is cut off.
                undecided |= (reached != (1 << gaps) - 1) << gap
            elif end != OPEN:
                pockets += 1
                board.pocket_ends[at(pockets)] = end
                if pockets == rings:
                    return pockets
        board.flooded += limit
        limit *= 4
    return pockets


@inlined
def _holds_rival(board: Board, begin: int, end: int) -> bool:
    """A rival's territory has a ring of live dots, so any control in a pocket shows one."""
    controls = 0
    for index in range(begin, end):
        controls |= board.control[board.found[at(index)]]
    return controls != 0


@compiled
def _trace_ring(board: Board, first: int, mark: int) -> int:
    """List in `ring` the least ring around the pocket whose first cell is given, and stamp it."""
    board.stamp += 1
    stamp, ring, seen = board.stamp, board.ring, board.seen
    cell, facing, length = first, 0, 0
    while True:
        wall = cell + board.steps[facing]
        if seen[wall] == stamp:
            # The dots since the last visit hang from this one, and are swallowed.
            while ring[length - 1] != wall:
                length -= 1
                seen[ring[length]] = 0
        else:
            seen[wall], ring[length] = stamp, wall
            length += 1
        along = board.steps[(facing + 2) & 7]
        if board.control[cell + along] == mark:
            facing = (facing + 2) & 7
        elif board.control[wall + along] != mark:
            cell, facing = wall + along, (facing - 2) & 7
        else:
            cell += along
        if cell == first and facing == 0:
            return length


@compiled
def _hold_inside_ring(board: Board, first: int, mark: int) -> None:
    _trace_ring(board, first, mark)
    stamp, waiting, count = board.stamp, board.ring, 1
    waiting[0], board.seen[first] = first, stamp
    while count:
        count -= 1
        cell = whole(waiting[at(count)])
        if board.control[at(cell)] != mark:
            hold(board, cell, mark)
        for beside in (cell - board.stride, cell + 1, cell + board.stride, cell - 1):
            waiting[at(count)] = beside
            count += board.seen[at(beside)] != stamp
            board.seen[at(beside)] = stamp


@compiled
def _claim(board: Board, begin: int, end: int, mark: int) -> bool:
    """Take a listed pocket, or note it as a house. Returns whether it was taken."""
    found = board.found
    if board.needs_captive and not _holds_rival(board, begin, end):
        for index in range(begin, end):
            set_house(board, whole(found[at(index)]), mark)
        return False
    if board.needs_captive and end - begin >= SMALLEST_AROUND_A_HOUSE:
        first = whole(CELLS)
        for index in range(begin, end):
            first = min(first, whole(found[at(index)]))
        # An outer ring of the same move may have swallowed this pocket already.
        if board.control[first] != mark:
            _hold_inside_ring(board, first, mark)
        return True
    for index in range(begin, end):
        hold(board, whole(found[at(index)]), mark)
    return True


@compiled
def _open_house(board: Board, cell: int, owner: int) -> None:
    waiting, count = board.found, 1
    waiting[0] = cell
    while count:
        count -= 1
        inner = whole(waiting[count])
        for side in range(0, 8, 2):
            beside = inner + board.steps[side]
            if board.house[beside] == owner and not board.control[beside]:
                set_house(board, beside, whole(0))
                waiting[count] = beside
                count += 1


@compiled
def _capture(board: Board, cell: int, mark: int, rings: int) -> bool:
    host, took = whole(board.house[at(cell)]), False
    if rings:
        for pocket in range(find_pockets(board, cell, mark, rings)):
            took |= _claim(board, board.pocket_ends[pocket], board.pocket_ends[pocket + 1], mark)
    if host and took:
        _open_house(board, cell, host)
    elif host:
        end = _whole_pocket(board, cell, host)
        if end > 0:
            took = _claim(board, whole(0), end, host)
    return took


@inlined
def make(board: Board, cell: int, mark: int) -> bool:
    """Put a dot on a free point, with all the captures that follow. Returns whether any did."""
    rings = put_dot(board, cell, mark)
    host = board.house[at(cell)]
    if (rings or host) and host != mark:
        return _capture(board, cell, mark, rings)
    return False


@compiled
def gain_of(board: Board, cell: int, mark: int, rings: int) -> tuple[int, bool]:
    """About how many half points a dot that closes `rings` would swing, and if it takes a dot."""
    if board.house[at(cell)] == mark:
        return 0, False
    board.control[at(cell)] = mark
    pockets = find_pockets(board, cell, mark, rings)
    board.control[at(cell)] = 0
    end = board.pocket_ends[at(pockets)]
    dots = controlled = 0
    for index in range(end):
        inner = board.found[at(index)]
        dots += (board.dots[inner] != 0) & (board.dots[inner] != SPENT)
        controlled += board.control[inner] != 0
    if board.scores_area:
        return 2 * end + controlled, controlled > 0
    return 2 * dots + (end - dots) * board.scores_pools, controlled > 0


@compiled
def claim_pockets(board: Board, mark: int) -> None:
    """Take or note every pocket of a player, in a position that was not reached move by move."""
    control = board.control
    for cell in range(board.stride, board.cells):
        # A pocket's first cell has walls above it and to its left.
        walled = control[cell - 1] == mark and control[cell - board.stride] == mark
        if walled and control[cell] != mark and (control[cell] or board.house[cell] != mark):
            end = _whole_pocket(board, cell, mark)
            if end > 0:
                _claim(board, whole(0), end, mark)
