"""A 3×3 convolution with a quarter of the multiplications, by Winograd's method.

After Lavin and Gray, arXiv 1509.09308. The sheet is cut into *tiles* of 4×4 points. The 6×6 points
that a tile depends on are transformed into 36 rows, each row is multiplied by its own matrix, and
the products are transformed back into the tile. A layer holds a row of channels for each cell.
"""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, TypeAlias

import numpy as np

from kropki.engine.board.state import Board
from kropki.engine.eval.shape import TRUNK
from kropki.engine.eval.vectors import LANES, Value, instruction, multiplier
from kropki.engine.jit import at, compiled, i64
from kropki.engine.record import Float32s, Float64s, Record, Uint8s, Uint16s
from kropki.rules.settings import MAX_SIDE

Line: TypeAlias = Sequence[Value]

TILE, WINDOW = 4, 6
TERMS = WINDOW * WINDOW
BATCH = 16
"""The tiles worked on together: a multiple of MAX_ROWS_AT_ONCE that fits the cache."""
STEP = (BATCH + 1) * TRUNK
"""From one of the 36 rows to the next. A power of two would crowd a few sets of the cache."""
OVERHANG = TILE * (MAX_SIDE + 4)
"""The last tiles read up to this many rows past a layer's end, to no effect."""

_IN_ORDER = np.arange(BATCH, dtype=np.uint16)
_KERNEL_ROWS = np.array([[6, -4, -4, 1, 1, 0], [0, -4, 4, 2, -2, 0], [0, -4, -4, 4, 4, 24]]) / 24


class Tiles(Record):
    transformed: Annotated[Float32s, TERMS * STEP]
    products: Annotated[Float32s, TERMS * STEP]
    waste: Annotated[Float32s, TRUNK]  # Takes the results for points that are not to be written.
    corners: Annotated[Uint16s, (MAX_SIDE // TILE + 1) ** 2]


def transform_kernel(kernel: Float32s) -> Float64s:
    """The matrices for a kernel of [3, 3, inputs, outputs]."""
    return np.ravel(np.einsum("ya,xb,yxio->abio", _KERNEL_ROWS, _KERNEL_ROWS, kernel))


def _input_transform(line: Line) -> Line:
    a, b, c, d, e, f = line
    even, odd, near_even, near_odd = e - c * 4, d - b * 4, e - c, d - b
    first, last = near_even + (a - c) * 4, f - d - near_odd * 4
    return first, even + odd, even - odd, near_even + near_odd * 2, near_even - near_odd * 2, last


def _output_transform(line: Line) -> Line:
    a, b, c, d, e, f = line
    even, odd, far_even, far_odd = b + c, b - c, d + e, d - e
    return a + even + far_even, odd + far_odd * 2, even + far_even * 4, odd + far_odd * 8 + f


def _both_ways(transform: Callable[[Line], Line], load: Callable[[int, int], Value]) -> Any:
    """Yields y, x and the row there."""
    lines = [transform([load(y, x) for x in range(WINDOW)]) for y in range(WINDOW)]
    for x, column in enumerate(zip(*lines, strict=True)):
        for y, row in enumerate(transform(column)):
            yield y, x, row


def _window_reader(width: int) -> Any:
    def transform(window: Value, transformed: Value, stride: Value) -> None:
        def load(y: int, x: int) -> Value:
            return (window + stride * (y * width) + x * width).row(LANES)

        for y, x, row in _both_ways(_input_transform, load):
            (transformed + (y * WINDOW + x) * STEP).store(row)

    return instruction(transform)


def _tile_writer(width: int, *, skips: bool) -> Any:
    def transform(
        products: Value,
        bias: Value,
        skip: Value,
        tile: Value,
        is_stale: Value,
        waste: Value,
        stride: Value,
    ) -> None:
        def load(y: int, x: int) -> Value:
            row = (products + (y * WINDOW + x) * STEP).row(LANES)
            # The output transform adds this one product to every point, so it carries the bias.
            return row + bias.row(LANES) if y == x == 1 else row

        for y, x, row in _both_ways(_output_transform, load):
            place = stride * (y * width) + x * width
            total = row + (skip + place).row(LANES) if skips else row
            (is_stale + stride * y + x).unsigned().choose(tile + place, waste).store(total.larger())

    return instruction(transform)


@compiled
def _list_tiles(board: Board, tiles: Tiles, is_stale: Uint8s) -> int:
    count = 0
    for top in range(1, board.height + 1, TILE):
        for left in range(1, board.width + 1, TILE):
            corner, is_wanted = top * board.stride + left, 0
            for y in range(TILE):
                for x in range(TILE):
                    is_wanted |= is_stale[at(corner + y * board.stride + x)]
            tiles.corners[at(count)] = corner
            count += is_wanted
    return count


def convolution(inputs: int, outputs: int, *, skips: bool) -> Any:
    """Writes the stale points of `target`, rectified. With `skips`, `skip` is added before that.

    The kernel is the matrices from `transform_kernel`, and then a row of biases.
    """
    read_window, write_tile = _window_reader(inputs), _tile_writer(outputs, skips=skips)
    multiply = multiplier(inputs, outputs)

    @compiled
    def convolve(
        board: Board, tiles: Tiles, is_stale: Any, source: Any, kernel: Any, skip: Any, target: Any
    ) -> None:
        count, stride = _list_tiles(board, tiles, is_stale), board.stride
        for first in range(0, count, BATCH):
            batch = min(BATCH, count - first)
            for tile in range(batch):
                window = (i64(tiles.corners[at(first + tile)]) - stride - 1) * inputs
                for lane in range(0, inputs, LANES):
                    transformed = tiles.transformed[tile * inputs + lane :]
                    read_window(source[window + lane :], transformed, stride)
            for row in range(TERMS):
                rows, products = tiles.transformed[row * STEP :], tiles.products[row * STEP :]
                multiply(rows, kernel[row * inputs * outputs :], products, _IN_ORDER, batch)
            for tile in range(batch):
                corner = i64(tiles.corners[at(first + tile)])
                for lane in range(0, outputs, LANES):
                    products = tiles.products[tile * outputs + lane :]
                    place = corner * outputs + lane
                    bias, wanted = kernel[TERMS * inputs * outputs + lane :], is_stale[corner:]
                    added, written = skip[place:], target[place:]
                    write_tile(products, bias, added, written, wanted, tiles.waste, stride)

    return convolve
