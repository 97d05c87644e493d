"""The compiled board: dots, groups and scores, with a journal of changes for unmaking moves.

As in `rules.sheet`, a *cell* is an index into the sheet with a border around it, and a *mark* is a
player's number from 1. A player *controls* their live dots and their territory. Scores are counted
in half points. Lines are always automatic here.
"""

from typing import Annotated, Any

from numpy.typing import NDArray

from kropki.engine.board.neighbours import CHAIN_COUNT, CHAINS, HALVES_GAINED
from kropki.engine.jit import at, compiled, entry, i64, inlined
from kropki.engine.record import Int64s, Record, Uint8s, Uint16s
from kropki.rules.settings import MAX_PLAYERS, MAX_SIDE

CELLS = (MAX_SIDE + 2) ** 2
MARKS = MAX_PLAYERS + 1
ENCLOSED_EMPTY = MARKS
"""In `dots`, an empty point inside a drawn ring, which no pool can count."""
MAX_THREATS = 24
JOURNAL = 1 << 16
"""How many changes can be unmade: those of several moves that each take the largest sheet."""
DOT, CONTROL, HOUSE, MERGE = map(i64, range(4))


class Board(Record):
    # The sheet and the rules, which no move changes.
    width: int
    height: int
    stride: int
    cells: int
    players: int
    steps: Annotated[Int64s, 8]  # What to add to a cell for its neighbour in each direction.
    needs_captive: bool
    scores_area: bool
    scores_pools: bool
    extra_turn: bool
    grounding: bool
    next_mark: Annotated[Int64s, MARKS]
    playing: Annotated[Uint8s, MARKS]
    bonus: Annotated[Int64s, MARKS]  # Half points that are not on the sheet, such as komi.
    edge: Annotated[Uint8s, CELLS]  # The mask of directions that leave the sheet.
    # The position.
    turn: int
    last: int
    before_last: int
    captured: Annotated[Int64s, MARKS]
    halves: Annotated[Int64s, MARKS]  # Of area.
    control: Annotated[Uint8s, CELLS]
    dots: Annotated[Uint8s, CELLS]
    house: Annotated[Uint8s, CELLS]  # Whose empty pocket a free point lies in.
    around: Annotated[Int64s, CELLS]  # A byte for each player: the mask of neighbours they control.
    # Dots joined in eight directions. A capture splits no group, so a group may be too large.
    group: Annotated[Uint16s, CELLS]
    next_in_group: Annotated[Uint16s, CELLS]
    group_size: Annotated[Uint16s, CELLS]
    # `threats.advance` keeps these up to date, and `captures.make` does not.
    grounded: Annotated[Uint8s, CELLS]
    grounded_around: Annotated[Uint8s, CELLS]  # The mask of grounded neighbours.
    threats: int  # The points where someone can close a ring that gains something.
    threat_cell: Annotated[Uint16s, MAX_THREATS]
    threat_mark: Annotated[Uint8s, MAX_THREATS]
    threat_gain: Annotated[Uint16s, MAX_THREATS]
    threat_age: Annotated[Uint16s, MAX_THREATS]
    # Scratch space.
    changes: int
    journal: Annotated[Int64s, JOURNAL]
    regrouped: int
    regrouped_cells: Annotated[Uint16s, CELLS]  # The last dot, and those whose group it changed.
    flooded: int  # Grows with the work of flood fills, so that a caller can set a budget.
    stamp: int  # Each flood fill takes a new one, so that `seen` never needs clearing.
    seen: Annotated[Int64s, CELLS]
    found: Annotated[Uint16s, 2 * CELLS]
    pocket_ends: Annotated[Int64s, 5]  # Where each pocket ends in `found`, after a 0.
    ring: Annotated[Uint16s, CELLS]
    new_threat_cell: Annotated[Uint16s, MAX_THREATS]
    new_threat_gain: Annotated[Uint16s, MAX_THREATS]


@inlined
def mask_of(board: Board, cell: int, mark: int) -> int:
    return i64(board.around[at(cell)] >> (8 * mark - 8) & 255)


@inlined
def taken_mask(board: Board, cell: int) -> int:
    masks: int = board.around[at(cell)]
    masks |= masks >> 32
    masks |= masks >> 16
    return (masks | masks >> 8) & 255


@inlined
def free_mask(board: Board, cell: int) -> int:
    return i64(255 ^ (taken_mask(board, cell) | board.edge[at(cell)]))


@inlined
def _record(board: Board, kind: int, cell: int, value: int) -> None:
    board.journal[board.changes & (JOURNAL - 1)] = kind | cell << 8 | value << 32
    board.changes += 1


@inlined
def changed_cell(board: Board, change: int) -> int:
    return i64(board.journal[change & (JOURNAL - 1)] >> 8 & 0xFFFF)


@inlined
def _toggle(board: Board, cell: int, mark: int) -> None:
    """Flip, in the masks of a point's eight neighbours, whether a player controls it."""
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
def _set_control(board: Board, cell: int, mark: int) -> None:
    old, dot = i64(board.control[at(cell)]), board.dots[at(cell)]
    is_dot = (dot != 0) & (dot != ENCLOSED_EMPTY)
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
    _record(board, CONTROL, cell, i64(board.control[at(cell)]))
    _set_control(board, cell, mark)


@inlined
def set_house(board: Board, cell: int, mark: int) -> None:
    _record(board, HOUSE, cell, i64(board.house[at(cell)]))
    board.house[at(cell)] = mark


@inlined
def _relabel(board: Board, first: int, label: int) -> None:
    cell, count = first, board.regrouped
    while True:
        board.group[at(cell)] = label
        board.regrouped_cells[at(count)] = cell
        count += 1
        cell = i64(board.next_in_group[at(cell)])
        if cell == first:
            break
    board.regrouped = count


@inlined
def _splice(board: Board, one: int, other: int) -> None:
    """Join two circular lists. Doing it again splits them."""
    links = board.next_in_group
    links[at(one)], links[at(other)] = links[at(other)], links[at(one)]


@inlined
def put_dot(board: Board, cell: int, mark: int) -> int:
    """Put a dot without capturing. Returns how many rings it may have closed, at most."""
    mask = mask_of(board, cell, mark)
    _record(board, DOT, cell, mark)
    _toggle(board, cell, mark)
    board.control[at(cell)] = board.dots[at(cell)] = mark
    board.halves[at(mark)] += HALVES_GAINED[mask]
    board.group[at(cell)] = board.next_in_group[at(cell)] = cell
    board.group_size[at(cell)] = 1
    board.regrouped_cells[0] = cell
    board.regrouped = 1
    if not mask:
        return 0
    ours = i64(board.group[at(cell + board.steps[CHAINS[mask, 0]])])
    board.group[at(cell)] = ours
    _merge(board, cell, ours)
    rings = 0
    for chain in range(1, CHAIN_COUNT[mask]):
        theirs = i64(board.group[at(cell + board.steps[CHAINS[mask, chain]])])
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
    _record(board, MERGE, small, large)
    _splice(board, small, large)
    board.group_size[at(large)] += board.group_size[at(small)]


@compiled
def regroup(board: Board) -> None:
    """Split the groups that captures have cut. No earlier dot can be unmade after this."""
    for cell in range(board.cells):
        mark = i64(board.control[cell])
        if not 0 < mark <= board.players:
            continue
        board.group[cell] = board.next_in_group[cell] = cell
        board.group_size[cell] = 1
        above = cell - board.stride
        for earlier in (cell - 1, above - 1, above, above + 1):
            ours, theirs = i64(board.group[cell]), i64(board.group[at(earlier)])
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


@inlined
def dots_joined(board: Board, cell: int, mark: int) -> int:
    """The dots that a dot here would join to the largest group beside it."""
    mask = mask_of(board, cell, mark)
    total = largest = 0
    for chain in range(CHAIN_COUNT[mask]):
        size = board.group_size[board.group[at(cell + board.steps[CHAINS[mask, chain]])]]
        total, largest = total + size, max(largest, size)
    return total - largest


@entry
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
            _set_control(board, cell, value)
        else:
            _toggle(board, cell, value)
            board.halves[at(value)] -= HALVES_GAINED[mask_of(board, cell, value)]
            board.control[at(cell)] = board.dots[at(cell)] = 0


@compiled
def copy_cells(source: NDArray[Any], target: NDArray[Any], count: int) -> None:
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
    target.threat_gain[at(place)] = source.threat_gain[at(index)]
    target.threat_age[at(place)] = source.threat_age[at(index)]


@inlined
def owner_of(board: Board, cell: int) -> int:
    return i64(board.control[at(cell)] or board.house[at(cell)])
