"""Making a move on the compiled board: finding the pockets that a dot closes, and taking them."""

from kropki.engine.board.neighbours import CHAIN_COUNT, GAPS
from kropki.engine.board.state import (
    CELLS,
    ENCLOSED_EMPTY,
    Board,
    hold,
    mask_of,
    put_dot,
    rings_closed,
    set_house,
)
from kropki.engine.jit import at, compiled, entry, i64, inlined

OPEN, TOO_LARGE = -1, -2
FIRST_FLOOD_LIMIT = 6
MIN_POCKET_AROUND_HOUSE = 8
"""A smaller pocket cannot wrap around a house of its owner."""


@inlined
def _flood(board: Board, start: int, mark: int, begin: int, limit: int) -> int:
    """List a pocket of `mark` in `found`, from `begin`. Returns the end, OPEN or TOO_LARGE."""
    board.stamp += 1
    stamp, stride, found, seen = board.stamp, board.stride, board.found, board.seen
    found[at(begin)], seen[at(start)] = start, stamp
    done, end = begin, begin + 1
    while done < end:
        cell = i64(found[at(done)])
        if board.edge[at(cell)]:
            return OPEN
        if done - begin >= limit:
            return TOO_LARGE
        done += 1
        for beside in (cell - stride, cell + 1, cell + stride, cell - 1):
            # Always write, and advance only if it counts: a branch here would be mispredicted.
            found[at(end)] = beside
            end += (board.control[at(beside)] != mark) & (seen[at(beside)] != stamp)
            seen[at(beside)] = stamp
    return end


@compiled
def _whole_pocket(board: Board, start: int, mark: int) -> int:
    return _flood(board, start, mark, i64(0), i64(CELLS))


@compiled
def find_pockets(board: Board, cell: int, mark: int, rings: int) -> int:
    """List the pockets beside a dot that closed at most `rings`, and return their number.

    Each gap between the dot's chains is flooded up to a limit that grows in rounds, so a small
    pocket is found before the open side has been followed to the edge.
    """
    mask = mask_of(board, cell, mark)
    gaps = i64(CHAIN_COUNT[mask])
    undecided = (1 << gaps) - 1
    pockets, limit = 0, i64(FIRST_FLOOD_LIMIT)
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
                # Try this gap again, for all that it reached. If that is all, nothing is cut off.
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
    """Whether a listed pocket has a live rival dot. A rival's territory implies a ring of them."""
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
        cell = i64(waiting[at(count)])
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
            set_house(board, i64(found[at(index)]), mark)
        return False
    if board.needs_captive and end - begin >= MIN_POCKET_AROUND_HOUSE:
        first = i64(CELLS)
        for index in range(begin, end):
            first = min(first, i64(found[at(index)]))
        # An outer ring of the same move may have swallowed this pocket already.
        if board.control[first] != mark:
            _hold_inside_ring(board, first, mark)
        return True
    for index in range(begin, end):
        hold(board, i64(found[at(index)]), mark)
    return True


@compiled
def _open_house(board: Board, cell: int, owner: int) -> None:
    """A capture from inside a house has broken its wall, so it is a house no longer."""
    waiting, count = board.found, 1
    waiting[0] = cell
    while count:
        count -= 1
        inner = i64(waiting[count])
        for side in range(0, 8, 2):
            beside = inner + board.steps[side]
            if board.house[beside] == owner and not board.control[beside]:
                set_house(board, beside, i64(0))
                waiting[count] = beside
                count += 1


@compiled
def _capture(board: Board, cell: int, mark: int, rings: int) -> bool:
    host, took = i64(board.house[at(cell)]), False
    if rings:
        for pocket in range(find_pockets(board, cell, mark, rings)):
            took |= _claim(board, board.pocket_ends[pocket], board.pocket_ends[pocket + 1], mark)
    if host and took:
        _open_house(board, cell, host)
    elif host:
        end = _whole_pocket(board, cell, host)
        if end > 0:
            took = _claim(board, i64(0), end, host)
    return took


@inlined
def make(board: Board, cell: int, mark: int) -> bool:
    """Put a dot on a free point, with all the captures that follow. Returns whether any did."""
    rings = put_dot(board, cell, mark)
    host = board.house[at(cell)]
    if (rings or host) and host != mark:
        return _capture(board, cell, mark, rings)
    return False


@entry
def try_dot(board: Board, cell: int, mark: int) -> int:
    """Make a dot, and return what `unmake` needs to take it back."""
    changes = board.changes
    make(board, cell, mark)
    return changes


@compiled
def gain_of(board: Board, cell: int, mark: int, rings: int) -> tuple[int, bool]:
    """Roughly the half points that a dot closing `rings` would gain, and if it takes a dot."""
    if board.house[at(cell)] == mark:
        return 0, False
    board.control[at(cell)] = mark
    pockets = find_pockets(board, cell, mark, rings)
    board.control[at(cell)] = 0
    end = board.pocket_ends[at(pockets)]
    dots = controlled = 0
    for index in range(end):
        inner = board.found[at(index)]
        dots += (board.dots[inner] != 0) & (board.dots[inner] != ENCLOSED_EMPTY)
        controlled += board.control[inner] != 0
    if board.scores_area:
        return 2 * end + controlled, controlled > 0
    return 2 * dots + (end - dots) * board.scores_pools, controlled > 0


@compiled
def capture_at(board: Board, cell: int, mark: int) -> int:
    """The gain of a dot here, if the point is free and the dot would take a rival's. Else 0."""
    rings = 0 if board.control[cell] else rings_closed(board, cell, mark)
    if not rings:
        return 0
    gain, takes_dot = gain_of(board, cell, mark, rings)
    return gain if takes_dot else 0


@entry
def _list_captures(board: Board, mark: int) -> int:
    count = 0
    for cell in range(board.cells):
        board.ring[count] = cell
        count += capture_at(board, cell, mark) > 0
    return count


def capturing_cells(board: Board, mark: int) -> list[int]:
    """The free points on which a player would take a rival's dot."""
    return [int(cell) for cell in board.ring[: _list_captures(board, mark)]]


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
                _claim(board, i64(0), end, mark)
