"""The network's input planes for a two-player position: a bit for each fact about a point.

Convolutions see only a few steps, so the facts that depend on far points are worked out here:
liberties, the way to the edge, and exact reading. docs/learning.md says how to add an input.
"""

from typing import Annotated

import numpy as np

from kropki.engine.board.captures import find_pockets, gain_of
from kropki.engine.board.state import CELLS, Board, dots_joined, mask_of, regroup, rings_closed
from kropki.engine.board.strings import list_string
from kropki.engine.eval.enclosure import Trials, find_enclosure
from kropki.engine.jit import at, compiled, entry, i64, inlined
from kropki.engine.record import Int64s, Record, Uint8s, Uint16s, Uint32s
from kropki.engine.tactics.ladders import READING_BUDGET, LadderReader, read_ladder

ON_SHEET, GROUNDED, SETTLED, EMPTY_INSIDE, LAST_DOT = range(5)
"""A *settled* point can no longer change what it scores."""
MOVERS, RIVALS = 5, 34
"""Where each side's planes begin. The planes below count from there."""
HELD, CAPTIVE, HOUSE, IN_REACH, CLOSES = range(5)


def _thermometer(first_plane: int, *steps: int) -> Int64s:
    """A table by amount, up to 63, that sets one plane for each step that the amount reaches."""
    reached = np.searchsorted(steps, np.arange(64), "right")
    return (((1 << reached) - 1) << first_plane).astype(np.int64)


LIBERTIES = _thermometer(5, 2, 3, 5)
LENGTH = _thermometer(8, 3, 8)
WAY_OUT = _thermometer(10, 2, 3, 5, 8)
"""The dots that a string needs to reach the edge."""
DETOUR = _thermometer(14, 2, 6)
"""How much longer the rival's dots make the way from a point to the edge."""
GAIN = _thermometer(16, 1, 3, 7, 17, 41)
LADDER = _thermometer(21, 1, 5, 17)
THREAT = _thermometer(24, 1, 5)
EXPOSED = _thermometer(26, 1)
JOINS = _thermometer(27, 1, 4)
NO_WAY = 255


class Inputs(Record):
    planes: Annotated[Int64s, CELLS]
    enclosure: Annotated[Uint32s, CELLS]
    trials: Trials
    # The points of the *loose* strings, which are not grounded, and each one's first point.
    loose_count: int
    loose: Annotated[Uint16s, CELLS]
    string: Annotated[Uint16s, CELLS]
    way: Annotated[Uint8s, CELLS]
    waiting: Annotated[Uint16s, 2, CELLS]


@inlined
def _encode(thermometer: Int64s, amount: int) -> int:
    return i64(thermometer[at(min(max(amount, 0), 63))])


@inlined
def _side(board: Board, mark: int) -> int:
    return MOVERS if mark == board.turn else RIVALS


@compiled
def _encode_points(board: Board, inputs: Inputs) -> None:
    board.stamp += 1
    stamp, inputs.loose_count = board.stamp, 0
    for cell in range(board.cells):
        control, dot, house = i64(board.control[cell]), board.dots[cell], board.house[cell]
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
            planes |= 1 << (HOUSE + _side(board, i64(house)))
        inputs.planes[cell] = planes
    if board.dots[board.last]:
        inputs.planes[board.last] |= 1 << LAST_DOT
    for cell in range(board.cells):
        is_loose = (0 < board.control[cell] <= board.players) & (board.grounded[cell] == 0)
        if is_loose and board.seen[cell] < stamp:
            _encode_string(board, inputs, cell)


@inlined
def _encode_string(board: Board, inputs: Inputs, first: int) -> None:
    mark, string, begin = i64(board.control[at(first)]), inputs.loose, inputs.loose_count
    end, liberties = list_string(board, first, string, begin)
    planes = (_encode(LIBERTIES, liberties) | _encode(LENGTH, end - begin)) << _side(board, mark)
    for index in range(begin, end):
        inputs.planes[string[at(index)]] |= planes
        inputs.string[string[at(index)]] = first
    inputs.loose_count = end


@compiled
def _encode_distances(board: Board, inputs: Inputs, mark: int) -> None:
    """Count the dots from the edge to each point, breadth first. Own points cost nothing."""
    way, stride, control = inputs.way, board.stride, board.control
    now, later, count, later_count = inputs.waiting[0], inputs.waiting[1], 0, 0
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
            cell = i64(now[at(count)])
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
            dots = i64(way[at(cell)])
            needed = dots * (control[at(cell)] == mark)
            planes = _encode(DETOUR, dots - straight) | _encode(WAY_OUT, needed)
            inputs.planes[at(cell)] |= planes << side


@inlined
def _mark_pockets(board: Board, inputs: Inputs, cell: int, mark: int, rings: int) -> None:
    board.control[at(cell)] = mark
    end = board.pocket_ends[at(find_pockets(board, cell, mark, rings))]
    board.control[at(cell)] = 0
    for index in range(end):
        inputs.planes[board.found[at(index)]] |= 1 << (IN_REACH + _side(board, mark))


@inlined
def _encode_tactics(board: Board, inputs: Inputs, reader: LadderReader, mark: int) -> None:
    """What a player's dot on each free point would take, threaten and risk."""
    budget = board.flooded + READING_BUDGET // 2
    for cell in range(board.cells):
        if board.control[at(cell)] or not mask_of(board, cell, mark):
            continue
        rings, planes, takes_dot = rings_closed(board, cell, mark), 0, False
        if rings:
            gain, takes_dot = gain_of(board, cell, mark, rings)
            planes = 1 << CLOSES | _encode(GAIN, gain)
            if gain:
                _mark_pockets(board, inputs, cell, mark, rings)
        else:
            planes = _encode(JOINS, dots_joined(board, cell, mark))
        if board.flooded < budget and not takes_dot:
            planes |= _encode(LADDER, read_ladder(board, reader, cell, mark, 3 - mark))
            planes |= _encode(THREAT, reader.threat) | _encode(EXPOSED, reader.exposed)
        inputs.planes[at(cell)] |= planes << _side(board, mark)


@entry
def encode_position(board: Board, inputs: Inputs, reader: LadderReader) -> None:
    regroup(board)  # Otherwise the planes would depend on the order of the moves.
    _encode_points(board, inputs)
    find_enclosure(board, inputs.trials, inputs.enclosure)
    for mark in range(1, 3):
        _encode_distances(board, inputs, mark)
        _encode_tactics(board, inputs, reader, mark)
