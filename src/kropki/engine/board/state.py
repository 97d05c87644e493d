"""The compiled board: dots, groups and scores, with a journal for unmaking moves.

Cells and marks are those of `rules.sheet`. Lines are always automatic here.
"""

from typing import Any, TypeAlias

import numpy as np

from kropki.engine.board.neighbours import CHAIN_COUNT, CHAINS, HALVES_GAINED
from kropki.engine.jit import at, compiled, inlined, layout, whole
from kropki.rules.settings import MAX_PLAYERS, MAX_SIDE

Board: TypeAlias = Any

CELLS = (MAX_SIDE + 2) ** 2
MARKS = MAX_PLAYERS + 1
SPENT = MARKS
"""In `dots`, an empty point inside a drawn ring, which no pool can count."""
MAX_THREATS = 24
JOURNAL = 1 << 16
"""How many changes can be unmade: those of several moves that each take the largest sheet."""
DOT, CONTROL, HOUSE, MERGE = map(whole, range(4))

BOARD = layout(
    # The sheet and the rules, which no move changes.
    width=np.int64,
    height=np.int64,
    stride=np.int64,
    cells=np.int64,
    players=np.int64,
    steps=(np.int64, 8),
    needs_captive=np.bool_,
    scores_area=np.bool_,
    scores_pools=np.bool_,
    extra_turn=np.bool_,
    next_mark=(np.int64, MARKS),
    playing=(np.uint8, MARKS),
    bonus=(np.int64, MARKS),  # Half points that the board cannot see, such as komi.
    edge=(np.uint8, CELLS),  # The mask of directions that leave the sheet.
    # The position.
    turn=np.int64,
    last=np.int64,
    before_last=np.int64,
    captured=(np.int64, MARKS),
    halves=(np.int64, MARKS),
    control=(np.uint8, CELLS),
    dots=(np.uint8, CELLS),
    house=(np.uint8, CELLS),  # Whose empty pocket a free point lies in.
    around=(np.int64, CELLS),  # A byte for each player: the mask of neighbours they control.
    # Dots joined in eight directions. A capture splits no group, so a group may be too large.
    group=(np.uint16, CELLS),
    next_in_group=(np.uint16, CELLS),
    group_size=(np.uint16, CELLS),
    # Kept by `threats.advance` alone: what is tied to the edge, and the mask of such neighbours.
    grounded=(np.uint8, CELLS),
    grounded_around=(np.uint8, CELLS),
    # The points where someone can close a ring that gains something.
    threats=np.int64,
    threat_cell=(np.uint16, MAX_THREATS),
    threat_mark=(np.uint8, MAX_THREATS),
    threat_worth=(np.uint16, MAX_THREATS),
    threat_age=(np.uint16, MAX_THREATS),
    # Scratch space.
    changes=np.int64,
    journal=(np.int64, JOURNAL),
    regrouped=np.int64,
    regrouped_cells=(np.uint16, CELLS),  # The last dot, and those whose group it changed.
    flooded=np.int64,  # Counts work, for those who must bound it.
    stamp=np.int64,
    seen=(np.int64, CELLS),
    found=(np.uint16, 2 * CELLS),
    pocket_ends=(np.int64, 5),
    ring=(np.uint16, CELLS),
    fresh_cell=(np.uint16, MAX_THREATS),
    fresh_worth=(np.uint16, MAX_THREATS),
)


@inlined
def mask_of(board: Board, cell: int, mark: int) -> int:
    mask: int = board.around[at(cell)] >> (8 * mark - 8) & 255
    return mask


@inlined
def taken_mask(board: Board, cell: int) -> int:
    masks: int = board.around[at(cell)]
    masks |= masks >> 32
    masks |= masks >> 16
    return (masks | masks >> 8) & 255


@inlined
def free_mask(board: Board, cell: int) -> int:
    mask: int = 255 ^ (taken_mask(board, cell) | board.edge[at(cell)])
    return mask


@inlined
def _note(board: Board, kind: int, cell: int, value: int) -> None:
    board.journal[board.changes & (JOURNAL - 1)] = kind | cell << 8 | value << 32
    board.changes += 1


@inlined
def changed_cell(board: Board, change: int) -> int:
    return whole(board.journal[change & (JOURNAL - 1)] >> 8 & 0xFFFF)


@inlined
def _toggle(board: Board, cell: int, mark: int) -> None:
    """Show or hide, to its neighbours, that a player controls a point."""
    around, stride, bit = board.around, board.stride, 1 << (8 * mark - 8)
    around[at(cell + stride)] ^= bit
    around[at(cell + stride - 1)] ^= bit << 1
    around[at(cell - 1)] ^= bit << 2
    around[at(cell - stride - 1)] ^= bit << 3
    around[at(cell - stride)] ^= bit << 4
    around[at(cell - stride + 1)] ^= bit << 5
    around[at(cell + 1)] ^= bit << 6
    around[at(cell + stride + 1)] ^= bit << 7


@compiled
def _hand_over(board: Board, cell: int, mark: int) -> None:
    old, dot = whole(board.control[at(cell)]), board.dots[at(cell)]
    is_dot = (dot != 0) & (dot != SPENT)
    if old:
        _toggle(board, cell, old)
        board.halves[at(old)] -= HALVES_GAINED[mask_of(board, cell, old)]
        board.captured[at(old)] -= is_dot & (dot != old)
    if mark:
        _toggle(board, cell, mark)
        board.halves[at(mark)] += HALVES_GAINED[mask_of(board, cell, mark)]
        board.captured[at(mark)] += is_dot & (dot != mark)
    board.control[at(cell)] = mark


@inlined
def hold(board: Board, cell: int, mark: int) -> None:
    _note(board, CONTROL, cell, whole(board.control[at(cell)]))
    _hand_over(board, cell, mark)


@inlined
def set_house(board: Board, cell: int, mark: int) -> None:
    _note(board, HOUSE, cell, whole(board.house[at(cell)]))
    board.house[at(cell)] = mark


@inlined
def _relabel(board: Board, first: int, label: int) -> None:
    cell, count = first, board.regrouped
    while True:
        board.group[at(cell)] = label
        board.regrouped_cells[at(count)] = cell
        count += 1
        cell = whole(board.next_in_group[at(cell)])
        if cell == first:
            break
    board.regrouped = count


@inlined
def _splice(board: Board, one: int, other: int) -> None:
    """Join two circular lists, or part them again."""
    links = board.next_in_group
    links[at(one)], links[at(other)] = links[at(other)], links[at(one)]


@inlined
def put_dot(board: Board, cell: int, mark: int) -> int:
    """Put a dot without capturing. Returns how many rings it may have closed, at most."""
    mask = mask_of(board, cell, mark)
    _note(board, DOT, cell, mark)
    _toggle(board, cell, mark)
    board.control[at(cell)] = board.dots[at(cell)] = mark
    board.halves[at(mark)] += HALVES_GAINED[mask]
    board.group[at(cell)] = board.next_in_group[at(cell)] = cell
    board.group_size[at(cell)] = 1
    board.regrouped_cells[0] = cell
    board.regrouped = 1
    if not mask:
        return 0
    ours = whole(board.group[at(cell + board.steps[CHAINS[mask, 0]])])
    board.group[at(cell)] = ours
    _merge(board, cell, ours)
    rings = 0
    for chain in range(1, CHAIN_COUNT[mask]):
        theirs = whole(board.group[at(cell + board.steps[CHAINS[mask, chain]])])
        if theirs == ours:
            rings += 1
            continue
        if board.group_size[at(theirs)] > board.group_size[at(ours)]:
            ours, theirs = theirs, ours
        _relabel(board, theirs, ours)
        _merge(board, theirs, ours)
    return rings


@inlined
def _merge(board: Board, small: int, large: int) -> None:
    _note(board, MERGE, small, large)
    _splice(board, small, large)
    board.group_size[at(large)] += board.group_size[at(small)]


@compiled
def regroup(board: Board) -> None:
    """Part the groups that captures have split. No earlier dot can be unmade after this."""
    for cell in range(board.cells):
        mark = whole(board.control[cell])
        if not 0 < mark <= board.players:
            continue
        board.group[cell] = board.next_in_group[cell] = cell
        board.group_size[cell] = 1
        above = cell - board.stride
        for earlier in (cell - 1, above - 1, above, above + 1):
            ours, theirs = whole(board.group[cell]), whole(board.group[at(earlier)])
            if board.control[at(earlier)] == mark and ours != theirs:
                if board.group_size[at(theirs)] >= board.group_size[at(ours)]:
                    ours, theirs = theirs, ours
                board.regrouped = 0
                _relabel(board, theirs, ours)
                _merge(board, theirs, ours)


@inlined
def rings_closed(board: Board, cell: int, mark: int) -> int:
    """How many rings a dot on a free point would close, at most: one for each group met again."""
    mask = mask_of(board, cell, mark)
    chains = CHAIN_COUNT[mask]
    if chains < 2:
        return 0
    group, steps = board.group, board.steps
    first = group[at(cell + steps[CHAINS[mask, 0]])]
    second = group[at(cell + steps[CHAINS[mask, 1]])]
    rings: int = 0 + (first == second)
    if chains > 2:
        third = group[at(cell + steps[CHAINS[mask, 2]])]
        rings += (third == first) | (third == second)
        if chains > 3:
            fourth = group[at(cell + steps[CHAINS[mask, 3]])]
            rings += (fourth == first) | (fourth == second) | (fourth == third)
    return rings


@compiled
def unmake(board: Board, changes: int) -> None:
    """Take dots and captures back to when `board.changes` had this value."""
    while board.changes > changes:
        board.changes -= 1
        change = board.journal[board.changes & (JOURNAL - 1)]
        kind, cell, value = change & 255, change >> 8 & 0xFFFF, change >> 32
        if kind == MERGE:
            _splice(board, cell, value)
            board.group_size[at(value)] -= board.group_size[at(cell)]
            board.regrouped = 0
            _relabel(board, cell, cell)
        elif kind == HOUSE:
            board.house[at(cell)] = value
        elif kind == CONTROL:
            _hand_over(board, cell, value)
        else:
            _toggle(board, cell, value)
            board.halves[at(value)] -= HALVES_GAINED[mask_of(board, cell, value)]
            board.control[at(cell)] = board.dots[at(cell)] = 0


@compiled
def copy_cells(source: Any, target: Any, count: int) -> None:
    for index in range(count):
        target[at(index)] = source[at(index)]


@compiled
def copy_position(source: Board, target: Board) -> None:
    """Between boards of the same sheet and rules."""
    size = source.cells
    target.turn, target.last, target.before_last = source.turn, source.last, source.before_last
    target.changes = 0
    for mark in range(MARKS):
        target.captured[mark], target.halves[mark] = source.captured[mark], source.halves[mark]
    copy_cells(source.control, target.control, size)
    copy_cells(source.dots, target.dots, size)
    copy_cells(source.house, target.house, size)
    copy_cells(source.around, target.around, size)
    copy_cells(source.group, target.group, size)
    copy_cells(source.next_in_group, target.next_in_group, size)
    copy_cells(source.group_size, target.group_size, size)
    copy_cells(source.grounded, target.grounded, size)
    copy_cells(source.grounded_around, target.grounded_around, size)
    target.threats = source.threats
    for index in range(source.threats):
        copy_threat(source, index, target, index)


@inlined
def copy_threat(source: Board, index: int, target: Board, place: int) -> None:
    target.threat_cell[at(place)] = source.threat_cell[at(index)]
    target.threat_mark[at(place)] = source.threat_mark[at(index)]
    target.threat_worth[at(place)] = source.threat_worth[at(index)]
    target.threat_age[at(place)] = source.threat_age[at(index)]


@inlined
def owner_of(board: Board, cell: int) -> int:
    control: int = board.control[at(cell)]
    return control if control else board.house[at(cell)]


@compiled
def score_of(board: Board, mark: int) -> float:
    """A player's points, if the game ended here."""
    halves: int = board.bonus[mark]
    halves += board.halves[mark] if board.scores_area else 2 * board.captured[mark]
    if board.scores_pools:
        for cell in range(board.cells):
            halves += (board.dots[at(cell)] == 0) & (owner_of(board, cell) == mark)
    return whole(halves) / 2
