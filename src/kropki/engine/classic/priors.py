"""The classic search's move priors: a network of one hidden layer over a point's sparse features.

The features say what stands at each place of a window around the point, and what exact reading
finds for a dot on it.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from kropki.engine.board.captures import gain_of
from kropki.engine.board.neighbours import CHAIN_COUNT
from kropki.engine.board.state import CELLS, Board, dots_joined, mask_of, rings_closed
from kropki.engine.board.strings import list_string
from kropki.engine.eval.candidates import Candidates, list_candidates
from kropki.engine.eval.vectors import Value, row_updater
from kropki.engine.jit import at, compiled, i64, inlined
from kropki.engine.playouts.patterns import SIZE_CLASSES, size_class
from kropki.engine.record import Float32s, Record, Uint8s, Uint16s
from kropki.engine.tactics.ladders import READING_BUDGET, LadderReader, read_ladder
from kropki.rules.settings import MAX_SIDE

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

# The states of a place in the window: 0 if it is free, the mover's four, then a rival's four.
GROUNDED, CRAMPED, LOOSE, HOUSE = range(1, 5)
RIVALS = 4
OFF_SHEET, LAST_DOT, DOT_BEFORE = 9, 10, 11
STATES = 12
CRAMPED_LIBERTIES = 2

# Each other feature is a row of SIZE_CLASSES. The mover and a rival each have these six rows.
GAIN, THREAT, LADDER, EXPOSED, JOINS, RINGS = range(6)
SIDE_ROWS = 6
EDGE_DISTANCE, LAST_DISTANCE, BEFORE_DISTANCE = range(12, 15)
ROWS_START = len(WINDOW) * STATES
FEATURES = ROWS_START + 15 * SIZE_CLASSES
MAX_FEATURES = len(WINDOW) + 20
UNITS = 32
"""Of the priors' hidden layer. The first is linear, and the others are rectified."""
add_units = row_updater(UNITS, Value.__add__)


class Priors(Record):
    inputs: Annotated[Float32s, FEATURES, UNITS]
    outputs: Annotated[Float32s, UNITS]


class FeatureMap(Record):
    states: Annotated[Uint8s, SPAN * SPAN]
    places: Annotated[Uint16s, CELLS]  # Each cell's index in `states`, which has a wider border.
    features: Annotated[Uint16s, MAX_FEATURES]  # Those of one point.
    units: Annotated[Float32s, UNITS]  # Room for the hidden layer.
    budget: int  # No more ladders are read once `board.flooded` has reached this.


def prepare_feature_map(fmap: FeatureMap, width: int, height: int) -> None:
    fmap.states[:] = OFF_SHEET
    rows, columns = np.mgrid[REACH - 1 : height + REACH + 1, REACH - 1 : width + REACH + 1]
    fmap.places[: rows.size] = (rows * SPAN + columns).ravel()


def mirror_images() -> NDArray[np.uint16]:
    """What each feature becomes under each of the eight symmetries."""
    images = np.tile(np.arange(FEATURES, dtype=np.uint16), (8, 1))
    for symmetry in range(8):
        for place, (dx, dy) in enumerate(WINDOW):
            x, y = (dy, dx) if symmetry & 4 else (dx, dy)
            image = WINDOW.index((-x if symmetry & 1 else x, -y if symmetry & 2 else y))
            states = np.arange(STATES)
            images[symmetry, place * STATES + states] = image * STATES + states
    return images


@compiled
def classify_points(board: Board, fmap: FeatureMap) -> None:
    """Give each point its state, as the player on turn sees it."""
    board.stamp += 1
    stamp, fmap.budget = board.stamp, board.flooded + READING_BUDGET
    for cell in range(board.cells):
        control, place = board.control[at(cell)], fmap.places[at(cell)]
        if not control:
            house = board.house[at(cell)]
            fmap.states[place] = HOUSE + RIVALS * (house != board.turn) if house else 0
        elif board.grounded[at(cell)]:
            fmap.states[place] = GROUNDED + RIVALS * (control != board.turn)
        elif control <= board.players and board.seen[at(cell)] < stamp:
            end, liberties = list_string(board, cell, board.found, i64(0))
            state = CRAMPED if liberties <= CRAMPED_LIBERTIES else LOOSE
            state += RIVALS * (control != board.turn)
            for index in range(end):
                fmap.states[fmap.places[board.found[at(index)]]] = state


@inlined
def _add(fmap: FeatureMap, count: int, row: int, size: int) -> int:
    """List a feature, unless its size is 0: that is the usual case, and has no weight."""
    fmap.features[at(count)] = ROWS_START + row * SIZE_CLASSES + min(size, SIZE_CLASSES - 1)
    return count + (size > 0)


@compiled
def _add_tactics(
    board: Board, fmap: FeatureMap, reader: LadderReader, cell: int, mark: int, rival: int, n: int
) -> int:
    """List, after `n` features, those of a dot of `mark`. Returns the new number."""
    row = 0 if mark == board.turn else SIDE_ROWS
    rings = rings_closed(board, cell, mark)
    gain, takes_dot = gain_of(board, cell, mark, rings) if rings else (0, False)
    count = _add(fmap, n, row + GAIN, size_class(gain))
    count = _add(fmap, count, row + RINGS, 2 * rings - 1 + takes_dot)
    if not rings:
        count = _add(fmap, count, row + JOINS, size_class(dots_joined(board, cell, mark)))
    if board.flooded < fmap.budget and not takes_dot:
        won = read_ladder(board, reader, cell, mark, rival)
        count = _add(fmap, count, row + LADDER, size_class(won))
        count = _add(fmap, count, row + THREAT, size_class(reader.threat))
        count = _add(fmap, count, row + EXPOSED, size_class(reader.exposed))
    return count


@inlined
def _add_recent(fmap: FeatureMap, count: int, here: int, recent: int, state: int, row: int) -> int:
    dx, dy = recent % SPAN - here % SPAN, recent // SPAN - here // SPAN
    if max(abs(dx), abs(dy)) <= REACH and _PLACES[dy + REACH, dx + REACH] >= 0:
        fmap.features[at(count)] = _PLACES[dy + REACH, dx + REACH] * STATES + state
        return count + 1
    return _add(fmap, count, row, (abs(dx) + abs(dy)) // 2 - 1)


@compiled
def list_features(board: Board, fmap: FeatureMap, reader: LadderReader, cell: int) -> int:
    """List a free point's features, after `classify_points`. Returns their number."""
    here, count = i64(fmap.places[at(cell)]), i64(0)
    for place in range(len(_OFFSETS)):
        state = fmap.states[at(here + _OFFSETS[place])]
        fmap.features[at(count)] = place * STATES + state
        count += state != 0
    x, y = here % SPAN - REACH, here // SPAN - REACH
    to_edge = 1 + min(x, y, board.width - 1 - x, board.height - 1 - y)
    count = _add(fmap, count, EDGE_DISTANCE, to_edge)
    count = _add_recent(fmap, count, here, i64(fmap.places[board.last]), LAST_DOT, LAST_DISTANCE)
    before = i64(fmap.places[board.before_last])
    count = _add_recent(fmap, count, here, before, DOT_BEFORE, BEFORE_DISTANCE)
    mark = board.turn
    # Of several rivals, only the one with most rings and chains here is read.
    rival = other = board.next_mark[mark]
    while other != mark:
        if _presence(board, cell, other) > _presence(board, cell, rival):
            rival = other
        other = board.next_mark[other]
    if mask_of(board, cell, mark):
        count = _add_tactics(board, fmap, reader, cell, mark, rival, count)
    if mask_of(board, cell, rival):
        count = _add_tactics(board, fmap, reader, cell, rival, mark, count)
    return count


@compiled
def _presence(board: Board, cell: int, mark: int) -> int:
    return 4 * rings_closed(board, cell, mark) + int(CHAIN_COUNT[mask_of(board, cell, mark)])


@inlined
def prior_logit(priors: Priors, units: Float32s, features: Uint16s, count: int) -> float:
    """The logit of a point with these features. `units` is left with the hidden layer's sums."""
    for unit in range(UNITS):
        units[unit] = 0
    for index in range(count):
        add_units(units, priors.inputs[features[at(index)]])
    logit: float = units[0]
    for unit in range(1, UNITS):
        logit += max(units[unit], np.float32(0)) * priors.outputs[unit]
    return logit


@compiled
def rate_candidates(
    board: Board, fmap: FeatureMap, reader: LadderReader, priors: Priors, candidates: Candidates
) -> int:
    """List the candidates with their logits, and return their number."""
    count = list_candidates(board, candidates)
    classify_points(board, fmap)
    for index in range(count):
        features = list_features(board, fmap, reader, i64(candidates.cell[at(index)]))
        candidates.logit[at(index)] = prior_logit(priors, fmap.units, fmap.features, features)
    return count
