"""The network's two ways to pool a bottleneck, which let a point learn of far ones.

Over *strings*, each dot takes the maximum of its string. Along *paths*, a channel's value travels
by straight steps and pays for each free point on its way, and a point takes the most that reaches
it. The other half of the bottleneck sets those costs. Half of the channels cannot pass the rivals'
dots, and half not the viewer's. So the network can learn how surely a group reaches the edge, and
how much depends on a gap, at any distance.
"""

from typing import Annotated

import numpy as np

from kropki.engine.board.state import CELLS, Board
from kropki.engine.eval.flood import Lines, flood_fill
from kropki.engine.eval.planes import HELD, RIVALS, VIEWERS, Inputs
from kropki.engine.eval.shape import BOTTLENECK, COST_SCALE, MIN_COST, PATH_UNITS, POOLED
from kropki.engine.eval.vectors import Value, instruction
from kropki.engine.jit import at, compiled, i64
from kropki.engine.record import Float32s, Int32s, Record

WALL = 1 << 30
# By kind of point (outside, free, the viewer's, a rival's), then by channel.
_IS_OPEN = np.repeat([[0, 0], [1, 1], [1, 0], [0, 1]], POOLED // 2, 1)
_IS_FREE = np.repeat([[0], [1], [0], [0]], POOLED, 1)
_FACTORS = PATH_UNITS * np.hstack([_IS_OPEN, COST_SCALE * _IS_FREE]).astype(np.float32)
_FIXED_COSTS = np.where(_IS_OPEN, MIN_COST * PATH_UNITS, WALL).astype(np.int32)


class Pools(Record):
    values: Annotated[Int32s, CELLS * POOLED]
    costs: Annotated[Int32s, CELLS * POOLED]
    changes: Annotated[Int32s, POOLED]
    lines: Lines


@instruction
def _raise_row(narrow: Value, target: Value, source: Value) -> None:
    own, other = narrow + target * BOTTLENECK, narrow + source * BOTTLENECK
    own.store(own.row(POOLED).larger(other.row(POOLED)))


@compiled
def pool_strings(inputs: Inputs, narrow: Float32s) -> None:
    """A string's first point collects the maximum, and then gives it to the others."""
    for index in range(inputs.loose_count):
        cell = inputs.loose[at(index)]
        _raise_row(narrow, inputs.string[cell], cell)
    for index in range(inputs.loose_count):
        cell = inputs.loose[at(index)]
        _raise_row(narrow, cell, inputs.string[cell])


@instruction
def _begin_paths(
    narrow: Value,
    values: Value,
    costs: Value,
    factors: Value,
    fixed: Value,
    cell: Value,
    kind: Value,
) -> None:
    def half(first: int) -> Value:
        row = (narrow + cell * BOTTLENECK + first).row(POOLED)
        return (row * (factors + kind * BOTTLENECK + first).row(POOLED)).rounded()

    (values + cell * POOLED).store(half(0))
    (costs + cell * POOLED).store(half(POOLED) + (fixed + kind * POOLED).row(POOLED))


@instruction
def _end_paths(narrow: Value, values: Value, cells: Value) -> None:
    with cells.loop() as cell:
        row = (values + cell * POOLED).row(POOLED).as_floats()
        (narrow + cell * BOTTLENECK).store(row * (1 / PATH_UNITS))


_follow_paths = flood_fill(POOLED, Value.larger, Value.__sub__)


@compiled
def pool_paths(board: Board, inputs: Inputs, pools: Pools, narrow: Float32s) -> None:
    for cell in range(board.cells):
        planes = inputs.planes[at(cell)]
        kind = i64(planes != 0) + (planes >> VIEWERS + HELD & 1) + 2 * (planes >> RIVALS + HELD & 1)
        _begin_paths(narrow, pools.values, pools.costs, _FACTORS, _FIXED_COSTS, cell, kind)
    _follow_paths(board, pools.lines, pools.values, pools.costs, pools.changes)
    _end_paths(narrow, pools.values, board.cells)
