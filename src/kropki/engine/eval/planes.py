"""The network's inputs: planes with a bit for each fact about a point, and facts about the game.

Convolutions see only a few steps, so the facts that depend on far points are worked out here:
liberties, the way to the edge, and exact reading. The network sees a position from the side of one
player, the *viewer*, with all the rivals as the other side.
docs/engine.md says how to add an input.
"""

from typing import Annotated

import numpy as np

from kropki.engine.board.captures import find_pockets, gain_of
from kropki.engine.board.scores import ground_lead, is_dot, points_at, score_of
from kropki.engine.board.state import (
    CELLS,
    MARKS,
    Board,
    dots_joined,
    mask_of,
    owner_of,
    regroup,
    rings_closed,
)
from kropki.engine.board.strings import list_string
from kropki.engine.eval.enclosure import Trials, find_enclosure
from kropki.engine.eval.shape import FACTS
from kropki.engine.jit import at, compiled, entry, i64, inlined
from kropki.engine.record import Float32s, Int64s, Record, Uint16s, Uint32s
from kropki.engine.tactics.ladders import READING_BUDGET, LadderReader, read_ladder
from kropki.engine.tactics.ways import Ways, find_ways

ON_SHEET, GROUNDED, SETTLED, EMPTY_INSIDE, LAST_DOT = range(5)
"""A *settled* point can no longer change what it scores."""
NEXT_RIVALS = 63
"""Among several rivals, the points held by the one who moves after the viewer."""
VIEWERS, RIVALS = 5, 34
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
LEAD_SCALE = 8
"""A lead of this many points is half of the largest input that a lead can be."""


class Inputs(Record):
    # Of the last view.
    planes: Annotated[Int64s, CELLS]
    enclosure: Annotated[Uint32s, CELLS]
    points: Annotated[Float32s, CELLS, 2]  # What each cell scores now, for each side.
    facts: Annotated[Float32s, FACTS]
    # Of the position.
    by_mark: Annotated[Uint32s, MARKS, CELLS]  # Each player's planes, and at 0 those of no side.
    # The points of the *loose* strings, which are not grounded, and each one's first point.
    loose_count: int
    loose: Annotated[Uint16s, CELLS]
    string: Annotated[Uint16s, CELLS]
    # Scratch space.
    trials: Trials
    ways: Ways


@inlined
def _encode(thermometer: Int64s, amount: int) -> int:
    return i64(thermometer[at(min(max(amount, 0), 63))])


@compiled
def _encode_points(board: Board, inputs: Inputs) -> None:
    board.stamp += 1
    stamp, inputs.loose_count, by_mark = board.stamp, 0, inputs.by_mark
    for mark in range(1, board.players + 1):
        for cell in range(board.cells):
            by_mark[at(mark), at(cell)] = 0
    for cell in range(board.cells):
        control, house = i64(board.control[cell]), board.house[cell]
        planes = 1 << ON_SHEET
        if control > board.players:
            planes = 0
        elif control:
            is_captive = is_dot(board, cell) & (board.dots[cell] != control)
            by_mark[at(control), cell] = 1 << HELD | is_captive << CAPTIVE
            planes |= (not is_dot(board, cell)) << EMPTY_INSIDE
            if board.grounded[cell]:
                hemmed_in = board.grounded_around[cell] | board.edge[cell] == 255
                planes |= 1 << GROUNDED | (hemmed_in or not board.scores_area) << SETTLED
        elif house:
            by_mark[house, cell] = 1 << HOUSE
        by_mark[0, cell] = planes
    if board.dots[board.last]:
        by_mark[0, board.last] |= 1 << LAST_DOT
    for cell in range(board.cells):
        is_loose = (0 < board.control[cell] <= board.players) & (board.grounded[cell] == 0)
        if is_loose and board.seen[cell] < stamp:
            _encode_string(board, inputs, cell)


@inlined
def _encode_string(board: Board, inputs: Inputs, first: int) -> None:
    mark, string, begin = i64(board.control[at(first)]), inputs.loose, inputs.loose_count
    end, liberties = list_string(board, first, string, begin)
    planes = _encode(LIBERTIES, liberties) | _encode(LENGTH, end - begin)
    for index in range(begin, end):
        inputs.by_mark[at(mark), string[at(index)]] |= planes
        inputs.string[string[at(index)]] = first
    inputs.loose_count = end


@compiled
def _encode_distances(board: Board, inputs: Inputs, mark: int) -> None:
    find_ways(board, inputs.ways, mark)
    way, stride, control = inputs.ways.dots, board.stride, board.control
    for y in range(board.height):
        for x in range(board.width):
            cell = (y + 1) * stride + x + 1
            straight = 1 + min(x, y, board.width - 1 - x, board.height - 1 - y)
            dots = i64(way[at(cell)])
            needed = dots * (control[at(cell)] == mark)
            planes = _encode(DETOUR, dots - straight) | _encode(WAY_OUT, needed)
            inputs.by_mark[at(mark), at(cell)] |= planes


@inlined
def _mark_pockets(board: Board, inputs: Inputs, cell: int, mark: int, rings: int) -> None:
    board.control[at(cell)] = mark
    end = board.pocket_ends[at(find_pockets(board, cell, mark, rings))]
    board.control[at(cell)] = 0
    for index in range(end):
        inputs.by_mark[at(mark), board.found[at(index)]] |= 1 << IN_REACH


@inlined
def _encode_tactics(board: Board, inputs: Inputs, reader: LadderReader, mark: int) -> None:
    """What a player's dot on each free point would take, threaten and risk."""
    budget, rival = board.flooded + READING_BUDGET // board.players, board.next_mark[mark]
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
            planes |= _encode(LADDER, read_ladder(board, reader, cell, mark, rival))
            planes |= _encode(THREAT, reader.threat) | _encode(EXPOSED, reader.exposed)
        inputs.by_mark[at(mark), at(cell)] |= planes


@entry
def encode_position(board: Board, inputs: Inputs, reader: LadderReader) -> None:
    """All that is the same for every viewer."""
    regroup(board)  # Otherwise the planes would depend on the order of the moves.
    _encode_points(board, inputs)
    for mark in range(1, board.players + 1):
        if board.playing[mark]:
            _encode_distances(board, inputs, mark)
            _encode_tactics(board, inputs, reader, mark)


@inlined
def _bounded(lead: float) -> float:
    return lead / (abs(lead) + LEAD_SCALE)


@inlined
def _encode_facts(board: Board, facts: Float32s, viewer: int) -> None:
    """They are all 0 between two players under the paper rules."""
    facts[0], facts[1], facts[2] = not board.scores_area, board.needs_captive, board.scores_pools
    facts[3], facts[4] = board.grounding, board.extra_turn
    facts[5], facts[6] = board.players > 2, board.players > 3
    facts[7] = viewer != board.turn
    facts[8] = viewer != board.turn and viewer != board.next_mark[board.turn]
    facts[9] = facts[10] = facts[11] = facts[12] = 0
    if board.grounding:
        # Only here does the lead decide how much more will be played.
        lead = score_of(board, viewer) - score_of(board, 3 - viewer)
        facts[9], facts[10] = (lead > 0) - (lead < 0), _bounded(lead)
        facts[11] = _bounded(ground_lead(board, viewer))
        facts[12] = _bounded(ground_lead(board, 3 - viewer))


@entry
def encode_view(board: Board, inputs: Inputs, viewer: int) -> None:
    """After `encode_position`."""
    planes, by_mark = inputs.planes, inputs.by_mark
    next_rival = board.next_mark[viewer] if board.players > 2 else -1
    for cell in range(board.cells):
        planes[at(cell)] = i64(by_mark[0, at(cell)])
        planes[at(cell)] |= i64(board.control[at(cell)] == next_rival) << NEXT_RIVALS
        inputs.points[at(cell), 0] = inputs.points[at(cell), 1] = 0
    for mark in range(1, board.players + 1):
        side = VIEWERS if mark == viewer else RIVALS
        for cell in range(board.cells):
            planes[at(cell)] |= i64(by_mark[at(mark), at(cell)]) << side
    for cell in range(board.cells):
        owner = owner_of(board, cell)
        if 0 < owner <= board.players:
            inputs.points[at(cell), at(owner != viewer)] = points_at(board, cell, owner)
    find_enclosure(board, viewer, inputs.trials, inputs.enclosure)
    _encode_facts(board, inputs.facts, viewer)
