"""Which moves deserve a search: each point's features are weighed through one hidden layer."""

from typing import Any, TypeAlias

import numpy as np

from kropki.engine.board.state import CELLS, Board, taken_mask
from kropki.engine.eval.features import FEATURES, View, describe, look
from kropki.engine.eval.vectors import row_adder
from kropki.engine.jit import at, compiled, inlined, layout, whole
from kropki.engine.tactics.ladders import Reader

Priors: TypeAlias = Any
Candidates: TypeAlias = Any

UNITS = 32
"""The first unit is linear, and the others are rectified."""

PRIORS = layout(inputs=(np.float32, (FEATURES, UNITS)), outputs=(np.float32, UNITS))
CANDIDATES = layout(
    in_zone=(np.uint8, CELLS),  # Where the search looks, besides the points next to a dot.
    is_blind=np.bool_,  # Whether it looks in the zone alone.
    cell=(np.uint16, CELLS),
    logit=(np.float32, CELLS),
    units=(np.float32, UNITS),
)
add_units = row_adder(UNITS)


@inlined
def weigh(priors: Priors, units: Any, features: Any, count: int) -> float:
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
def list_candidates(board: Board, candidates: Candidates) -> int:
    """The points worth a thought, and their number. A house is entered only for a ring's sake."""
    count = 0
    for cell in range(board.cells):
        candidates.cell[at(count)] = cell
        if not board.control[at(cell)] | board.house[at(cell)]:
            near = taken_mask(board, cell) != 0 and not candidates.is_blind
            count += near | (candidates.in_zone[at(cell)] != 0)
    for index in range(board.threats):
        cell = whole(board.threat_cell[index])
        house = board.house[cell]
        if house and (house == board.turn) != (board.threat_mark[index] == board.turn):
            candidates.cell[count] = cell
            count += 1
    return count


@compiled
def rate_candidates(
    board: Board, view: View, reader: Reader, priors: Priors, candidates: Candidates
) -> int:
    """List the candidates with their logits, and return their number."""
    count = list_candidates(board, candidates)
    look(board, view)
    for index in range(count):
        features = describe(board, view, reader, whole(candidates.cell[at(index)]))
        candidates.logit[at(index)] = weigh(priors, candidates.units, view.features, features)
    return count
