"""A 3×3 convolution with a quarter of the multiplications, by Winograd's method.

After Lavin and Gray, arXiv 1509.09308. The sheet is cut into *tiles* of 4×4 points. The 6×6 points
that a tile depends on are mixed into a *spectrum* of 36 rows, each row is multiplied by its own
matrix, and the products are mixed into the tile. A layer holds a row for each cell.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from kropki.engine.board.state import Board
from kropki.engine.eval.shape import TRUNK
from kropki.engine.eval.vectors import LANES, Value, instruction, multiplier
from kropki.engine.jit import at, compiled, layout, whole
from kropki.rules.settings import MAX_SIDE

Tiles: TypeAlias = Any
Line: TypeAlias = Sequence[Value]

TILE, WINDOW = 4, 6
SPECTRUM = WINDOW * WINDOW
BATCH = 16
"""So many tiles are worked on together: a multiple of MOST_AT_ONCE that fits the cache."""
STEP = (BATCH + 1) * TRUNK
"""From one row of a spectrum to the next. A power of two would crowd a few sets of the cache."""
OVERHANG = TILE * (MAX_SIDE + 4)
"""The last tiles read up to this many rows past a layer's end, to no effect."""

TILES = layout(
    spectra=(np.float32, SPECTRUM * STEP),
    products=(np.float32, SPECTRUM * STEP),
    waste=(np.float32, TRUNK),
    corners=(np.uint16, (MAX_SIDE // TILE + 1) ** 2),
)
_IN_ORDER = np.arange(BATCH, dtype=np.uint16)
_KERNEL_MIX = np.array([[6, -4, -4, 1, 1, 0], [0, -4, 4, 2, -2, 0], [0, -4, -4, 4, 4, 24]]) / 24


def prepared(kernel: NDArray[np.float32]) -> NDArray[np.float64]:
    """The matrices for a kernel of [3, 3, inputs, outputs]."""
    matrices: NDArray[np.float64] = np.einsum("ya,xb,yxio->abio", _KERNEL_MIX, _KERNEL_MIX, kernel)
    return matrices.ravel()


def _mix_window(line: Line) -> Line:
    a, b, c, d, e, f = line
    even, odd, near_even, near_odd = e - c * 4, d - b * 4, e - c, d - b
    first, last = near_even + (a - c) * 4, f - d - near_odd * 4
    return first, even + odd, even - odd, near_even + near_odd * 2, near_even - near_odd * 2, last


def _mix_products(line: Line) -> Line:
    a, b, c, d, e, f = line
    even, odd, far_even, far_odd = b + c, b - c, d + e, d - e
    return a + even + far_even, odd + far_odd * 2, even + far_even * 4, odd + far_odd * 8 + f


def _both_ways(mix: Callable[[Line], Line], load: Callable[[int, int], Value]) -> Any:
    """Yields y, x and the row there."""
    lines = [mix([load(y, x) for x in range(WINDOW)]) for y in range(WINDOW)]
    for x, column in enumerate(zip(*lines, strict=True)):
        for y, row in enumerate(mix(column)):
            yield y, x, row


def _window_mixer(width: int) -> Any:
    def mix(window: Value, spectrum: Value, stride: Value) -> None:
        def load(y: int, x: int) -> Value:
            return (window + stride * (y * width) + x * width).row(LANES)

        for y, x, row in _both_ways(_mix_window, load):
            (spectrum + (y * WINDOW + x) * STEP).store(row)

    return instruction(mix)


def _tile_mixer(width: int, *, skips: bool) -> Any:
    def mix(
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
            # This one product goes into every point of the tile, once.
            return row + bias.row(LANES) if y == x == 1 else row

        for y, x, row in _both_ways(_mix_products, load):
            place = stride * (y * width) + x * width
            total = row + (skip + place).row(LANES) if skips else row
            (is_stale + stride * y + x).whole().choose(tile + place, waste).store(total.larger())

    return instruction(mix)


@compiled
def _list_tiles(board: Board, tiles: Tiles, is_stale: NDArray[np.uint8]) -> int:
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

    The kernel is the `prepared` matrices, and then a row of biases.
    """
    mix_window, mix_tile = _window_mixer(inputs), _tile_mixer(outputs, skips=skips)
    multiply = multiplier(inputs, outputs)

    @compiled
    def convolve(
        board: Board, tiles: Tiles, is_stale: Any, source: Any, kernel: Any, skip: Any, target: Any
    ) -> None:
        count, stride = _list_tiles(board, tiles, is_stale), board.stride
        for first in range(0, count, BATCH):
            batch = min(BATCH, count - first)
            for tile in range(batch):
                window = (whole(tiles.corners[at(first + tile)]) - stride - 1) * inputs
                for lane in range(0, inputs, LANES):
                    spectrum = tiles.spectra[tile * inputs + lane :]
                    mix_window(source[window + lane :], spectrum, stride)
            for row in range(SPECTRUM):
                spectra, products = tiles.spectra[row * STEP :], tiles.products[row * STEP :]
                multiply(spectra, kernel[row * inputs * outputs :], products, _IN_ORDER, batch)
            for tile in range(batch):
                corner = whole(tiles.corners[at(first + tile)])
                for lane in range(0, outputs, LANES):
                    products = tiles.products[tile * outputs + lane :]
                    place = corner * outputs + lane
                    bias, wanted = kernel[SPECTRUM * inputs * outputs + lane :], is_stale[corner:]
                    mix_tile(
                        products, bias, skip[place:], target[place:], wanted, tiles.waste, stride
                    )

    return convolve
