"""What the network is shown of a two-player position: a bit for each fact about a point.

Convolutions see only a few steps, so the facts that depend on far points are worked out here:
liberties, the way to the edge, and the exact reading of captures and ladders.
"""

from typing import Any, TypeAlias

import numpy as np

from kropki.engine.board.captures import find_pockets, gain_of
from kropki.engine.board.state import CELLS, Board, mask_of, regroup, rings_closed
from kropki.engine.eval.enclosure import TRIALS, find_perils
from kropki.engine.eval.features import MOST_FLOODED, dots_joined
from kropki.engine.jit import at, compiled, inlined, layout, whole
from kropki.engine.tactics.ladders import Reader, read_ladder

Scan: TypeAlias = Any

ON_SHEET, GROUNDED, SETTLED, EMPTY_INSIDE, LAST_DOT = range(5)
"""A *settled* point can no longer change what it scores."""
MOVERS, RIVALS = 5, 34
"""Where each side's planes begin."""
HELD, CAPTIVE, HOUSE, IN_REACH, CLOSES = range(5)


def _scale(first_plane: int, *steps: int) -> Any:
    """By amount, up to 63: a plane for each of the steps that it reaches."""
    reached = np.searchsorted(steps, np.arange(64), "right")
    return (((1 << reached) - 1) << first_plane).astype(np.int64)


LIBERTIES = _scale(5, 2, 3, 5)
LENGTH = _scale(8, 3, 8)
WAY_OUT = _scale(10, 2, 3, 5, 8)
"""The dots that a string needs to reach the edge."""
DETOUR = _scale(14, 2, 6)
"""How much longer the rival's dots make the way from a point to the edge."""
GAIN = _scale(16, 1, 3, 7, 17, 41)
LADDER = _scale(21, 1, 5, 17)
THREAT = _scale(24, 1, 5)
EXPOSED = _scale(26, 1)
JOINS = _scale(27, 1, 4)
NO_WAY = 255

SCAN = layout(
    planes=(np.int64, CELLS),
    perils=(np.uint32, CELLS),
    trials=TRIALS,
    # The points of the strings that are not grounded, and the first point of each one's string.
    loose_count=np.int64,
    loose=(np.uint16, CELLS),
    string=(np.uint16, CELLS),
    way=(np.uint8, CELLS),
    waiting=(np.uint16, (2, CELLS)),
)


@inlined
def _on(scale: Any, amount: int) -> int:
    return whole(scale[at(min(max(amount, 0), 63))])


@inlined
def _side(board: Board, mark: int) -> int:
    return MOVERS if mark == board.turn else RIVALS


@compiled
def _scan_points(board: Board, scan: Scan) -> None:
    board.stamp += 1
    stamp, scan.loose_count = board.stamp, 0
    for cell in range(board.cells):
        control, dot, house = whole(board.control[cell]), board.dots[cell], board.house[cell]
        planes = 1 << ON_SHEET
        if control > board.players:
            planes = 0
        elif control:
            planes |= (1 << HELD | (dot == 3 - control) << CAPTIVE) << _side(board, control)
            planes |= (dot != control and dot != 3 - control) << EMPTY_INSIDE
            if board.grounded[cell]:
                hemmed_in = board.grounded_around[cell] | board.edge[cell] == 255
                planes |= 1 << GROUNDED | (hemmed_in or not board.scores_area) << SETTLED
        elif house:
            planes |= 1 << (HOUSE + _side(board, whole(house)))
        scan.planes[cell] = planes
    if board.dots[board.last]:
        scan.planes[board.last] |= 1 << LAST_DOT
    for cell in range(board.cells):
        is_loose = (0 < board.control[cell] <= board.players) & (board.grounded[cell] == 0)
        if is_loose and board.seen[cell] < stamp:
            _scan_string(board, scan, cell)


@inlined
def _scan_string(board: Board, scan: Scan, first: int) -> None:
    """A string is joined by straight steps, so it is captured whole or not at all."""
    board.stamp += 1
    mark, string, stamp = whole(board.control[at(first)]), scan.loose, board.stamp
    begin = done = scan.loose_count
    string[at(begin)], board.seen[at(first)] = first, stamp
    end, liberties = begin + 1, 0
    while done < end:
        cell = whole(string[at(done)])
        done += 1
        for beside in (cell - board.stride, cell + 1, cell + board.stride, cell - 1):
            control, is_new = board.control[at(beside)], board.seen[at(beside)] != stamp
            string[at(end)] = beside
            end += is_new & (control == mark)
            liberties += is_new & (control == 0)
            if (control == mark) | (control == 0):
                board.seen[at(beside)] = stamp
    planes = (_on(LIBERTIES, liberties) | _on(LENGTH, end - begin)) << _side(board, mark)
    for index in range(begin, end):
        scan.planes[string[at(index)]] |= planes
        scan.string[string[at(index)]] = first
    scan.loose_count = end


@compiled
def _scan_ways(board: Board, scan: Scan, mark: int) -> None:
    """Count the dots from the edge to each point, breadth first. Own points cost nothing."""
    way, stride, control = scan.way, board.stride, board.control
    now, later, count, later_count = scan.waiting[0], scan.waiting[1], 0, 0
    for cell in range(board.cells):
        is_own, is_free = control[cell] == mark, control[cell] == 0
        at_edge = board.edge[cell] != 0
        way[cell] = NO_WAY if (is_own | is_free) & ~at_edge else is_free
        now[at(count)] = later[at(later_count)] = cell
        count += at_edge & is_own
        later_count += at_edge & is_free
    for dots in range(NO_WAY - 2):
        while count:
            count -= 1
            cell = whole(now[at(count)])
            for beside in (cell - stride, cell + 1, cell + stride, cell - 1):
                if way[at(beside)] == NO_WAY:
                    is_free = control[at(beside)] == 0
                    way[at(beside)] = dots + is_free
                    now[at(count)] = later[at(later_count)] = beside
                    count += not is_free
                    later_count += is_free
        if not later_count:
            break
        now, later, count, later_count = later, now, later_count, 0
    side = _side(board, mark)
    for y in range(board.height):
        for x in range(board.width):
            cell = (y + 1) * stride + x + 1
            straight = 1 + min(x, y, board.width - 1 - x, board.height - 1 - y)
            dots = whole(way[at(cell)])
            needed = dots * (control[at(cell)] == mark)
            scan.planes[at(cell)] |= (_on(DETOUR, dots - straight) | _on(WAY_OUT, needed)) << side


@inlined
def _mark_pockets(board: Board, scan: Scan, cell: int, mark: int, rings: int) -> None:
    board.control[at(cell)] = mark
    end = board.pocket_ends[at(find_pockets(board, cell, mark, rings))]
    board.control[at(cell)] = 0
    for index in range(end):
        scan.planes[board.found[at(index)]] |= 1 << (IN_REACH + _side(board, mark))


@inlined
def _scan_tactics(board: Board, scan: Scan, reader: Reader, mark: int) -> None:
    """What a player's dot on each free point would take, threaten and risk."""
    allowance = board.flooded + MOST_FLOODED // 2
    for cell in range(board.cells):
        if board.control[at(cell)] or not mask_of(board, cell, mark):
            continue
        rings, planes, takes_dot = rings_closed(board, cell, mark), 0, False
        if rings:
            worth, takes_dot = gain_of(board, cell, mark, rings)
            planes = 1 << CLOSES | _on(GAIN, worth)
            if worth:
                _mark_pockets(board, scan, cell, mark, rings)
        else:
            planes = _on(JOINS, dots_joined(board, cell, mark))
        if board.flooded < allowance and not takes_dot:
            planes |= _on(LADDER, read_ladder(board, reader, cell, mark, 3 - mark))
            planes |= _on(THREAT, reader.threat) | _on(EXPOSED, reader.exposed)
        scan.planes[at(cell)] |= planes << _side(board, mark)


@inlined
def scan_position(board: Board, scan: Scan, reader: Reader) -> None:
    regroup(board)  # Or the planes would depend on the way to the position.
    _scan_points(board, scan)
    find_perils(board, scan.trials, scan.perils)
    for mark in range(1, 3):
        _scan_ways(board, scan, mark)
        _scan_tactics(board, scan, reader, mark)
