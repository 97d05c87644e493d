"""Convolutions in 8-bit arithmetic, by dynamic quantisation.

A layer holds a row of channels for each cell, in floats. Before a convolution reads it, it is
rounded to *levels* from 0 to 255, where 255 stands for its largest number, its *peak*. Weights are
rounded once. The sums of products are exact, so they are the same on every processor.
"""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from kropki.engine.board.state import CELLS, Board
from kropki.engine.eval.shape import BOTTLENECK, MAX_BLOCKS, MAX_WEIGHT, TRUNK
from kropki.engine.eval.vectors import LANES, PACKED, Value, Variable, instruction
from kropki.engine.jit import at, compiled, i64
from kropki.engine.record import Float32s, Record

MAX_LEVEL = 255
MAX_KERNELS = 2 * MAX_BLOCKS + 1
GROUP = 16 if LANES == 16 else 8
"""The cells worked on together, whose sums fill half of the processor's registers."""
ROWS = CELLS + GROUP
"""Of a layer. The last group may reach past the sheet."""
_LEVEL, _WEIGHT = (np.uint8, np.int8) if PACKED == 4 else (np.int16, np.int16)


class Kernels(Record):
    weights: Annotated[Annotated[NDArray[Any], _WEIGHT], MAX_KERNELS, 9 * TRUNK * BOTTLENECK]
    scales: Annotated[Float32s, MAX_KERNELS, TRUNK]  # By output, what a weight of 1 stands for.
    biases: Annotated[Float32s, MAX_KERNELS, TRUNK]


class Scratch(Record):
    levels: Annotated[Annotated[NDArray[Any], _LEVEL], ROWS * TRUNK]
    peaks: Annotated[Float32s, LANES]  # Of the layer that was written last, lane by lane.
    steps: Annotated[Float32s, 2]  # What a level of 1 stands for, and the inverse of that.
    inside: Annotated[Float32s, ROWS]  # 1 for a point of the sheet, and otherwise 0.


def fill_kernel(kernels: Kernels, number: int, weights: Float32s, biases: Float32s) -> None:
    """From weights of [size, size, inputs, outputs]."""
    size, _, inputs, outputs = weights.shape
    scales = np.abs(weights).max((0, 1, 2)).clip(1e-12) / MAX_WEIGHT
    rounded = np.rint(weights / scales).reshape(size, size, inputs // PACKED, PACKED, outputs)
    kernels.weights[number, : weights.size] = rounded.transpose(0, 2, 1, 4, 3).ravel()
    kernels.scales[number, :outputs], kernels.biases[number, :outputs] = scales, biases


@instruction
def _round(layer: Value, levels: Value, steps: Value, first: Value, count: Value) -> None:
    factor = (steps + 1).repeated(LANES)
    with count.loop() as index:
        place = first + index * LANES
        (levels + place).store(((layer + place).row(LANES) * factor).rounded())


@compiled
def _quantise(board: Board, scratch: Scratch, layer: Float32s, width: int) -> None:
    peak = np.float32(1e-6)
    for lane in range(LANES):
        peak, scratch.peaks[lane] = max(peak, scratch.peaks[lane]), 0
    scratch.steps[0], scratch.steps[1] = peak / MAX_LEVEL, MAX_LEVEL / peak
    first, end = (board.stride + 1) * width, (board.cells - board.stride - 1) * width
    _round(layer, scratch.levels, scratch.steps, first, (end - first) // LANES)
    for index in range(first):
        scratch.levels[at(index)] = scratch.levels[at(end + index)] = 0


def convolution(size: int, inputs: int, outputs: int, *, skips: bool, rectifies: bool) -> Any:
    """A function from the layer that was written last to the next. `skips` adds to the target."""
    lanes, words = min(LANES, outputs), inputs // PACKED

    def sum_products(levels: Value, weights: Value, stride: Value) -> list[Variable]:
        """For a group of cells. Each level is loaded once for all the cells that it touches."""
        sums = [Variable(levels.zeros(lanes)) for _ in range(GROUP)]
        with stride.loop(size) as y, stride.loop(words) as word:
            row = levels + y * stride * inputs + word * PACKED
            taps = weights + (y * words + word) * (size * outputs * PACKED)
            for cell, total in enumerate(sums):
                for x in range(size):
                    factors = row + (cell + x) * inputs, taps + x * outputs * PACKED
                    total.value = total.value.add_products(*factors)
        return sums

    @instruction
    def convolve_group(
        levels: Value,
        steps: Value,
        inside: Value,
        peaks: Value,
        weights: Value,
        scales: Value,
        biases: Value,
        target: Value,
        first: Value,
        lane: Value,
        stride: Value,
    ) -> None:
        corner = first - (stride + 1) * (size // 2)
        sums = sum_products(levels + corner * inputs, weights + lane * PACKED, stride)
        scale, bias = (scales + lane).row(lanes) * steps.repeated(lanes), (biases + lane).row(lanes)
        peak, rows = peaks.row(lanes), target + first * outputs + lane
        for cell, total in enumerate(sums):
            row, place = total.value.as_floats() * scale + bias, rows + cell * outputs
            if skips:
                row += place.row(lanes)
            if rectifies:
                row = row.larger(0) * (inside + first + cell).repeated(lanes)
                peak = peak.larger(row)
            place.store(row)
        peaks.store(peak)

    @compiled
    def convolve(
        board: Board, scratch: Scratch, kernels: Kernels, number: int, source: Any, target: Any
    ) -> None:
        _quantise(board, scratch, source, i64(inputs))
        levels, steps, inside, peaks = scratch.levels, scratch.steps, scratch.inside, scratch.peaks
        weights, scales, biases, stride = (
            kernels.weights[number],
            kernels.scales[number],
            kernels.biases[number],
            board.stride,
        )
        for cell in range(stride + 1, board.cells - stride - 1, GROUP):
            for lane in range(0, outputs, lanes):
                convolve_group(
                    levels,
                    steps,
                    inside,
                    peaks,
                    weights,
                    scales,
                    biases,
                    target,
                    cell,
                    lane,
                    stride,
                )

    return convolve
