"""What the priors know about a point: the dots around it, and what exact reading says of it."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from kropki.engine.board.captures import gain_of
from kropki.engine.board.neighbours import CHAIN_COUNT, CHAINS
from kropki.engine.board.state import CELLS, Board, mask_of, rings_closed
from kropki.engine.eval.patterns import SIZE_CLASS, SIZE_CLASSES
from kropki.engine.jit import at, compiled, inlined, layout, whole
from kropki.engine.tactics.ladders import Reader, read_ladder
from kropki.rules.settings import MAX_SIDE

View: TypeAlias = Any

REACH = 3
WINDOW = [
    (dx, dy)
    for dy in range(-REACH, REACH + 1)
    for dx in range(-REACH, REACH + 1)
    if 0 < abs(dx) + abs(dy) <= REACH + 1
]
SPAN = MAX_SIDE + 2 * REACH
_OFFSETS = np.array([dx + dy * SPAN for dx, dy in WINDOW])
_PLACES = np.full((2 * REACH + 1, 2 * REACH + 1), -1)
for _place, (_dx, _dy) in enumerate(WINDOW):
    _PLACES[_dy + REACH, _dx + REACH] = _place

# What a place in the window can show. A rival's sights follow the mover's.
GROUNDED, CRAMPED, LOOSE, HOUSE = range(1, 5)
RIVALS = 4
OFF_SHEET, LAST_DOT, DOT_BEFORE = 9, 10, 11
SIGHTS = 12
CRAMPED_LIBERTIES = 2

# The other features come in rows of SIZE_CLASSES, the first six for each side.
GAIN, THREAT, LADDER, EXPOSED, JOINS, RINGS = range(6)
SIDE_ROWS = 6
EDGE_DISTANCE, LAST_DISTANCE, BEFORE_DISTANCE = range(12, 15)
ROWS_START = len(WINDOW) * SIGHTS
FEATURES = ROWS_START + 15 * SIZE_CLASSES
MAX_FEATURES = len(WINDOW) + 20

SEES_SHAPES, SEES_CAPTURES, SEES_LADDERS = range(3)
MOST_FLOODED = 300_000
"""Keeps the reading of one position within milliseconds, even in a maze on the largest sheet."""

VIEW = layout(
    sights=(np.uint8, SPAN * SPAN),
    places=(np.uint16, CELLS),  # Each cell's index in `sights`, which has a wider border.
    features=(np.uint16, MAX_FEATURES),
    depth=np.int64,  # One of the SEES constants.
    allowance=np.int64,  # No more ladders are read once `board.flooded` has reached this.
)


def prepare_view(view: View, width: int, height: int, depth: int) -> None:
    view.sights[:] = OFF_SHEET
    rows, columns = np.mgrid[REACH - 1 : height + REACH + 1, REACH - 1 : width + REACH + 1]
    view.places[: rows.size] = (rows * SPAN + columns).ravel()
    view.depth = depth


def mirror_images() -> NDArray[np.uint16]:
    """What each feature becomes under each of the eight symmetries."""
    images = np.tile(np.arange(FEATURES, dtype=np.uint16), (8, 1))
    for symmetry in range(8):
        for place, (dx, dy) in enumerate(WINDOW):
            x, y = (dy, dx) if symmetry & 4 else (dx, dy)
            image = WINDOW.index((-x if symmetry & 1 else x, -y if symmetry & 2 else y))
            images[symmetry, place * SIGHTS : (place + 1) * SIGHTS] += (
                (image - place) * SIGHTS % 65536
            )
    return images


@compiled
def look(board: Board, view: View) -> None:
    """Note what each point shows to the player on turn."""
    board.stamp += 1
    stamp, view.allowance = board.stamp, board.flooded + MOST_FLOODED
    for cell in range(board.cells):
        control = board.control[at(cell)]
        if not control:
            house = board.house[at(cell)]
            sight = HOUSE + RIVALS * (house != board.turn) if house else 0
            view.sights[view.places[at(cell)]] = sight
        elif control <= board.players and board.seen[at(cell)] < stamp:
            _look_at_string(board, view, cell)


@inlined
def _look_at_string(board: Board, view: View, first: int) -> None:
    """A string is joined by straight steps, so it is captured whole or not at all."""
    board.stamp += 1
    mark, string, stamp = board.control[at(first)], board.found, board.stamp
    string[0], board.seen[at(first)] = first, stamp
    done, end, liberties, grounded = 0, 1, 0, False
    while done < end:
        cell = whole(string[at(done)])
        done += 1
        grounded |= board.edge[at(cell)] != 0
        for beside in (cell - board.stride, cell + 1, cell + board.stride, cell - 1):
            control, is_new = board.control[at(beside)], board.seen[at(beside)] != stamp
            string[at(end)] = beside
            end += is_new & (control == mark)
            liberties += is_new & (control == 0)
            if (control == mark) | (control == 0):
                board.seen[at(beside)] = stamp
    sight = GROUNDED if grounded else CRAMPED if liberties <= CRAMPED_LIBERTIES else LOOSE
    for index in range(end):
        view.sights[view.places[string[at(index)]]] = sight + RIVALS * (mark != board.turn)


@inlined
def _add(view: View, count: int, row: int, size: int) -> int:
    """Size 0 is the usual case, and goes without saying."""
    view.features[at(count)] = ROWS_START + row * SIZE_CLASSES + min(size, SIZE_CLASSES - 1)
    return count + (size > 0)


@inlined
def _class_of(worth: int) -> int:
    return whole(SIZE_CLASS[min(worth, 63)])


@inlined
def dots_joined(board: Board, cell: int, mark: int) -> int:
    """The dots that a dot here would join to the largest group beside it."""
    mask = mask_of(board, cell, mark)
    total = largest = 0
    for chain in range(CHAIN_COUNT[mask]):
        size = board.group_size[board.group[at(cell + board.steps[CHAINS[mask, chain]])]]
        total, largest = total + size, max(largest, size)
    return total - largest


@compiled
def _add_tactics(
    board: Board, view: View, reader: Reader, cell: int, mark: int, rival: int, count: int
) -> int:
    row = 0 if mark == board.turn else SIDE_ROWS
    rings = rings_closed(board, cell, mark)
    worth, takes_dot = gain_of(board, cell, mark, rings) if rings else (0, False)
    count = _add(view, count, row + GAIN, _class_of(worth))
    count = _add(view, count, row + RINGS, 2 * rings - 1 + takes_dot)
    if not rings:
        count = _add(view, count, row + JOINS, _class_of(dots_joined(board, cell, mark)))
    if view.depth == SEES_LADDERS and board.flooded < view.allowance and not takes_dot:
        won = read_ladder(board, reader, cell, mark, rival)
        count = _add(view, count, row + LADDER, _class_of(won))
        count = _add(view, count, row + THREAT, _class_of(reader.threat))
        count = _add(view, count, row + EXPOSED, _class_of(reader.exposed))
    return count


@inlined
def _add_recent(view: View, count: int, here: int, recent: int, sight: int, row: int) -> int:
    dx, dy = recent % SPAN - here % SPAN, recent // SPAN - here // SPAN
    if max(abs(dx), abs(dy)) <= REACH and _PLACES[dy + REACH, dx + REACH] >= 0:
        view.features[at(count)] = _PLACES[dy + REACH, dx + REACH] * SIGHTS + sight
        return count + 1
    return _add(view, count, row, (abs(dx) + abs(dy)) // 2 - 1)


@compiled
def describe(board: Board, view: View, reader: Reader, cell: int) -> int:
    """List a free point's features, after `look`. Returns their number."""
    here, count = whole(view.places[at(cell)]), whole(0)
    for place in range(len(_OFFSETS)):
        sight = view.sights[at(here + _OFFSETS[place])]
        view.features[at(count)] = place * SIGHTS + sight
        count += sight != 0
    x, y = here % SPAN - REACH, here // SPAN - REACH
    count = _add(
        view, count, EDGE_DISTANCE, 1 + min(x, y, board.width - 1 - x, board.height - 1 - y)
    )
    count = _add_recent(view, count, here, whole(view.places[board.last]), LAST_DOT, LAST_DISTANCE)
    before = whole(view.places[board.before_last])
    count = _add_recent(view, count, here, before, DOT_BEFORE, BEFORE_DISTANCE)
    if view.depth == SEES_SHAPES:
        return count
    mark = board.turn
    # Of several rivals, the one who could do most here.
    rival = other = board.next_mark[mark]
    while other != mark:
        if _presence(board, cell, other) > _presence(board, cell, rival):
            rival = other
        other = board.next_mark[other]
    if mask_of(board, cell, mark):
        count = _add_tactics(board, view, reader, cell, mark, rival, count)
    if mask_of(board, cell, rival):
        count = _add_tactics(board, view, reader, cell, rival, mark, count)
    return count


@compiled
def _presence(board: Board, cell: int, mark: int) -> int:
    return 4 * rings_closed(board, cell, mark) + int(CHAIN_COUNT[mask_of(board, cell, mark)])
