"""The network's forward pass, incremental: it redoes only the *stale* points near a change."""

from typing import Annotated

import numpy as np

from kropki.engine.board.maps import SCORES, map_of, points_at
from kropki.engine.board.neighbours import FIRST_DIRECTION
from kropki.engine.board.state import CELLS, Board
from kropki.engine.eval import shape
from kropki.engine.eval.convolution import OVERHANG, TERMS, Tiles, convolution, transform_kernel
from kropki.engine.eval.planes import SETTLED, Inputs
from kropki.engine.eval.shape import BOTTLENECK, MAX_ROWS_AT_ONCE, OUTPUTS, POINTS, POOLED, TRUNK
from kropki.engine.eval.vectors import Value, multiplier, row_updater
from kropki.engine.jit import at, compiled, i64, inlined
from kropki.engine.record import Float32s, Float64s, Int64s, Record, Uint8s, Uint16s, Uint32s
from kropki.engine.target import MAX_NETWORK_POINTS
from kropki.rules.settings import MAX_SIDE

BLOCK_ROWS = BOTTLENECK + POOLED + TRUNK
ALL_ROWS = OUTPUTS + TRUNK + shape.MAX_BLOCKS * BLOCK_ROWS
LAYER_CELLS = MAX_NETWORK_POINTS + 4 * (MAX_SIDE + 1)
"""The points, and the longest border that they can have."""

_narrow = convolution(TRUNK, BOTTLENECK, skips=False)
_widen = convolution(BOTTLENECK, TRUNK, skips=True)
_head = multiplier(TRUNK, OUTPUTS)
_add_trunk, _add_outputs = row_updater(TRUNK, Value.__add__), row_updater(OUTPUTS, Value.__add__)
_copy_pooled = row_updater(POOLED, lambda _, row: row)
_raise_pooled = row_updater(POOLED, Value.larger)


class Network(Record):
    embedding: Annotated[Float32s, shape.PLANES, TRUNK]
    enclosure: Annotated[Float32s, shape.ENCLOSURE_FEATURES, shape.MAX_ENCLOSURE + 1, TRUNK]
    narrow: Annotated[Float32s, shape.MAX_BLOCKS, (TERMS * TRUNK + 1) * BOTTLENECK]
    widen: Annotated[Float32s, shape.MAX_BLOCKS, (TERMS * BOTTLENECK + 1) * TRUNK]
    head: Annotated[Float32s, TRUNK * OUTPUTS]
    head_bias: Annotated[Float32s, OUTPUTS]
    blocks: int


class Activations(Record):
    """It keeps results from one evaluation to the next, so it must serve one network only."""

    # For each player, all layers for the last position in which they were to move: the outputs,
    # the first trunk, and then each block's bottleneck, that before pooling, and its trunk.
    numbers: Annotated[Float32s, 2, (LAYER_CELLS + OVERHANG) * ALL_ROWS]
    tiles: Tiles
    string_maxima: Annotated[Float32s, CELLS, POOLED]
    shown: Annotated[Int64s, 2, CELLS]  # The planes of those positions.
    shown_enclosure: Annotated[Uint32s, 2, CELLS]
    sheet: Annotated[Int64s, 2]  # Which size of sheet the layers are laid out for.
    # The list of stale points grows by a step in all directions with each convolution.
    stale: Annotated[Uint16s, CELLS + MAX_ROWS_AT_ONCE + 1]
    is_stale: Annotated[Uint8s, CELLS + OVERHANG]
    is_inside: Annotated[Uint8s, CELLS]
    stale_count: int
    grown_from: int
    corrections: Annotated[Float32s, CELLS, 2]  # Added to the logits of POINTS, by player.
    # The last evaluation: what the mover and the rival will still score, and how unsure that is.
    gains: Annotated[Float64s, 2]
    short_stdev: float
    final_stdev: float


def network_of(parameters: shape.Parameters) -> Network:
    network, blocks = Network(), len(parameters["narrow"])
    network.blocks, network.embedding[:] = blocks, parameters["embedding"]
    levels = np.arange(shape.MAX_ENCLOSURE + 1) * shape.ENCLOSURE_SCALE
    network.enclosure[:] = levels[:, None] * parameters[shape.ENCLOSURE_KEY][:, None]
    for name, target in (("narrow", network.narrow), ("widen", network.widen)):
        kernels = [transform_kernel(kernel) for kernel in parameters[name]]
        target[:blocks] = np.hstack([kernels, parameters[f"{name}_bias"]])
    network.head[:], network.head_bias[:] = parameters["head"].ravel(), parameters["head_bias"]
    return network


def outputs_of(layers: Activations, mark: int, cells: int) -> Float32s:
    """A row for each cell, from the last `evaluate` with this player on turn.

    The columns of POINTS hold not logits, but what each point is expected to gain.
    """
    return layers.numbers[mark - 1, : cells * OUTPUTS].reshape(cells, OUTPUTS)


def expected_scores(board: Board, layers: Activations) -> Float32s:
    """What each cell will score for each player, after `evaluate` on this position."""
    gains = outputs_of(layers, board.turn, board.cells)[:, POINTS : POINTS + 2]
    return map_of(board)[:, SCORES] + gains[:, :: 1 if board.turn == 1 else -1]


def set_corrections(layers: Activations, corrections: Float32s) -> None:
    """From now on, add these to the logits of each cell's expected scores."""
    cells = len(corrections)
    if (layers.corrections[:cells] != corrections).any():
        layers.corrections[:cells], layers.shown[:, :cells] = corrections, 0


@inlined
def output(layers: Activations, board: Board, cell: int, which: int) -> float:
    number: float = layers.numbers[at(board.turn - 1), at(cell * OUTPUTS + which)]
    return number


@inlined
def _add_stale(layers: Activations, cell: int, count: int) -> int:
    layers.stale[at(count)] = cell
    is_new: bool = (layers.is_stale[at(cell)] == 0) & (layers.is_inside[at(cell)] != 0)
    layers.is_stale[at(cell)] |= is_new
    return count + is_new


@compiled
def _grow_stale(board: Board, layers: Activations) -> None:
    count = before = layers.stale_count
    for index in range(layers.grown_from, before):
        for direction in range(8):
            count = _add_stale(layers, layers.stale[at(index)] + board.steps[direction], count)
    layers.stale_count, layers.grown_from = count, before


@compiled
def _fit_sheet(board: Board, network: Network, layers: Activations) -> None:
    """On a sheet of another size nothing can be kept, and the border must read as zeros."""
    side, sheet = board.turn - 1, board.cells * CELLS + board.stride
    if layers.sheet[side] != sheet:
        layers.sheet[side] = sheet
        for index in range(board.cells * (OUTPUTS + TRUNK + network.blocks * BLOCK_ROWS)):
            layers.numbers[side, index] = 0
        for cell in range(board.cells):
            layers.shown[side, cell] = 0


@compiled
def _embed(board: Board, inputs: Inputs, network: Network, layers: Activations) -> None:
    shown, shown_enclosure = layers.shown[board.turn - 1], layers.shown_enclosure[board.turn - 1]
    trunk, count = layers.numbers[board.turn - 1, board.cells * OUTPUTS :], 0
    for index in range(layers.stale_count):
        layers.is_stale[layers.stale[at(index)]] = 0
    for cell in range(board.cells):
        planes, enclosure = inputs.planes[at(cell)], inputs.enclosure[at(cell)]
        layers.is_inside[at(cell)] = planes != 0
        if not planes or (planes == shown[at(cell)] and enclosure == shown_enclosure[at(cell)]):
            continue
        shown[at(cell)], shown_enclosure[at(cell)] = planes, enclosure
        count = _add_stale(layers, cell, count)
        row = trunk[cell * TRUNK :]
        for unit in range(TRUNK):
            row[unit] = 0
        for feature in range(shape.ENCLOSURE_FEATURES):
            _add_trunk(row, network.enclosure[feature, at(enclosure >> 8 * feature & 255)])
        for first in range(0, shape.PLANES, 8):
            byte = planes >> first & 255
            while byte:
                _add_trunk(row, network.embedding[at(first + FIRST_DIRECTION[at(byte)])])
                byte &= byte - 1
        for unit in range(TRUNK):
            row[unit] = max(row[unit], np.float32(0))
    layers.stale_count, layers.grown_from = count, 0


@compiled
def _pool_strings(board: Board, inputs: Inputs, layers: Activations, start: int) -> None:
    """Max-pool the first channels of the bottleneck over each loose string."""
    narrow, count = layers.numbers[board.turn - 1, start:], layers.stale_count
    own, maxima = narrow[board.cells * BOTTLENECK :], layers.string_maxima
    for index in range(count):
        cell = i64(layers.stale[at(index)])
        _copy_pooled(own[cell * POOLED :], narrow[cell * BOTTLENECK :])
    for index in range(inputs.loose_count):
        cell = i64(inputs.loose[at(index)])
        if inputs.string[at(cell)] == cell:
            _copy_pooled(maxima[at(cell)], own[cell * POOLED :])
        else:
            _raise_pooled(maxima[inputs.string[at(cell)]], own[cell * POOLED :])
    for index in range(inputs.loose_count):
        cell = i64(inputs.loose[at(index)])
        maximum, row, differs = maxima[inputs.string[at(cell)]], narrow[cell * BOTTLENECK :], False
        for unit in range(POOLED):
            differs |= row[unit] != maximum[unit]
        if differs:
            _copy_pooled(row, maximum)
            count = _add_stale(layers, cell, count)
    layers.stale_count = count


@compiled
def _read_out(board: Board, network: Network, layers: Activations, start: int) -> None:
    """Apply the head, and turn the logits of what points will score into what they will gain."""
    outputs, one, count = layers.numbers[board.turn - 1], np.float32(1), layers.stale_count
    for index in range(count, count + MAX_ROWS_AT_ONCE):
        layers.stale[at(index)] = layers.stale[0]
    _head(outputs[start:], network.head, outputs, layers.stale, count)
    for index in range(count):
        cell = i64(layers.stale[at(index)])
        _add_outputs(outputs[cell * OUTPUTS :], network.head_bias)
        for side in range(2):
            now = np.float32(points_at(board, cell, 3 - board.turn if side else board.turn))
            place = at(cell * OUTPUTS + POINTS + side)
            logit = outputs[place] + np.float32(shape.PRESENT_BIAS * (now - 0.5))
            logit += layers.corrections[at(cell), at((board.turn - 1) ^ side)]
            outputs[place] = one / (one + np.exp(-logit)) - now


@compiled
def _sum_up(board: Board, inputs: Inputs, layers: Activations) -> None:
    outputs = layers.numbers[board.turn - 1]
    ours = theirs = short = final = np.float32(0)
    for cell in range(board.cells):
        if inputs.planes[at(cell)] and not inputs.planes[at(cell)] >> SETTLED & 1:
            row = outputs[cell * OUTPUTS :]
            ours, theirs = ours + row[POINTS], theirs + row[POINTS + 1]
            short += row[shape.SHORT_STDEV] * row[shape.SHORT_STDEV]
            final += row[shape.FINAL_STDEV] * row[shape.FINAL_STDEV]
    layers.gains[0], layers.gains[1] = ours, theirs
    layers.short_stdev = np.sqrt(short + shape.MIN_VARIANCE)
    layers.final_stdev = np.sqrt(final + shape.MIN_VARIANCE)


@inlined
def evaluate(board: Board, inputs: Inputs, network: Network, layers: Activations) -> None:
    """After `encode_position`."""
    numbers, cells = layers.numbers[board.turn - 1], board.cells
    tiles, is_stale = layers.tiles, layers.is_stale
    _fit_sheet(board, network, layers)
    _embed(board, inputs, network, layers)
    start = cells * OUTPUTS
    for block in range(network.blocks):
        trunk, narrow = numbers[start:], numbers[start + cells * TRUNK :]
        _grow_stale(board, layers)
        _narrow(board, tiles, is_stale, trunk, network.narrow[block], trunk, narrow)
        _pool_strings(board, inputs, layers, start + cells * TRUNK)
        _grow_stale(board, layers)
        start += cells * BLOCK_ROWS
        _widen(board, tiles, is_stale, narrow, network.widen[block], trunk, numbers[start:])
    _read_out(board, network, layers, start)
    _sum_up(board, inputs, layers)
