"""The network's forward pass. `shape` describes the network."""

from typing import Annotated

import numpy as np

from kropki.engine.board.state import Board
from kropki.engine.eval import shape
from kropki.engine.eval.convolution import GROUP, ROWS, Kernels, Scratch, convolution, fill_kernel
from kropki.engine.eval.planes import SETTLED, Inputs
from kropki.engine.eval.pooling import Pools, pool_paths, pool_strings
from kropki.engine.eval.shape import BOTTLENECK, OUTPUTS, POINTS, TRUNK
from kropki.engine.eval.vectors import LANES, Value, instruction
from kropki.engine.jit import at, compiled, entry, i64, inlined
from kropki.engine.record import Float32s, Float64s, Record

PLANE_BYTES = shape.PLANES // 8
MAX_LOGIT, STEPS_PER_LOGIT = 12, 64
_LOGITS = np.arange(-MAX_LOGIT * STEPS_PER_LOGIT, MAX_LOGIT * STEPS_PER_LOGIT + 1) / STEPS_PER_LOGIT
_SIGMOID = (1 / (1 + np.exp(-_LOGITS))).astype(np.float32)

_narrow = convolution(3, TRUNK, BOTTLENECK, skips=False, rectifies=True)
_widen = convolution(3, BOTTLENECK, TRUNK, skips=True, rectifies=True)
_head = convolution(1, TRUNK, OUTPUTS, skips=False, rectifies=False)


class Network(Record):
    # For each byte of a point's planes and enclosure features: what each of its values adds.
    embedding: Annotated[Float32s, PLANE_BYTES + shape.ENCLOSURE_FEATURES, 256, TRUNK]
    facts: Annotated[Float32s, shape.FACTS, TRUNK]
    kernels: Kernels  # Two for each block, and then the head.
    blocks: int


class Activations(Record):
    trunk: Annotated[Float32s, ROWS * TRUNK]
    narrow: Annotated[Float32s, ROWS * BOTTLENECK]
    # In place of the logits of POINTS, `evaluate` leaves what the point is expected to score.
    outputs: Annotated[Float32s, ROWS, OUTPUTS]
    facts: Annotated[Float32s, TRUNK]  # What they add to every point.
    scratch: Scratch
    pools: Pools
    # What the viewer and the rivals will still score, and how unsure the margin is.
    gains: Annotated[Float64s, 2]
    short_stdev: float
    final_stdev: float


def network_of(parameters: shape.Parameters) -> Network:
    network, blocks = Network(), len(parameters["narrow"])
    bits = np.arange(256)[:, None] >> np.arange(8) & 1
    network.embedding[:PLANE_BYTES] = bits @ parameters["embedding"].reshape(PLANE_BYTES, 8, TRUNK)
    levels = np.arange(256)[:, None] * shape.ENCLOSURE_SCALE
    network.embedding[PLANE_BYTES:] = levels * parameters[shape.ENCLOSURE_KEY][:, None]
    network.blocks, network.facts[:] = blocks, parameters["facts"]
    for block in range(blocks):
        for half, name in enumerate(("narrow", "widen")):
            weights, biases = parameters[name][block], parameters[f"{name}_bias"][block]
            fill_kernel(network.kernels, 2 * block + half, weights, biases)
    fill_kernel(
        network.kernels, 2 * blocks, parameters["head"][None, None], parameters["head_bias"]
    )
    return network


@instruction
def _embed_point(
    tables: Value, facts: Value, trunk: Value, peaks: Value, cell: Value, planes: Value, more: Value
) -> None:
    values = [planes >> 8 * byte & 255 for byte in range(PLANE_BYTES)]
    values += [more >> 8 * byte & 255 for byte in range(shape.ENCLOSURE_FEATURES)]
    for lane in range(0, TRUNK, LANES):
        row = (facts + lane).row(LANES)
        for table, value in enumerate(values):
            row += (tables + (value + 256 * table) * TRUNK + lane).row(LANES)
        (trunk + cell * TRUNK + lane).store(row.larger(0))
        peaks.store(peaks.row(LANES).larger(row))


@compiled
def _embed(board: Board, inputs: Inputs, network: Network, layers: Activations) -> None:
    facts, trunk, scratch = layers.facts, layers.trunk, layers.scratch
    for unit in range(TRUNK):
        facts[unit] = 0
        for fact in range(shape.FACTS):
            facts[unit] += inputs.facts[fact] * network.facts[fact, unit]
    for cell in range(board.cells + GROUP):
        planes = inputs.planes[at(cell)] if cell < board.cells else 0
        scratch.inside[at(cell)] = planes != 0
        if planes:
            enclosure = inputs.enclosure[at(cell)]
            _embed_point(network.embedding, facts, trunk, scratch.peaks, cell, planes, enclosure)
        else:
            for unit in range(TRUNK):
                trunk[at(cell * TRUNK + unit)] = 0


@inlined
def sigmoid(logit: float) -> float:
    bounded = min(max(np.float32(logit), np.float32(-MAX_LOGIT)), np.float32(MAX_LOGIT))
    place = bounded * np.float32(STEPS_PER_LOGIT) + np.float32(MAX_LOGIT * STEPS_PER_LOGIT + 0.5)
    chance: float = _SIGMOID[at(i64(np.int32(place)))]
    return chance


@compiled
def _sum_up(board: Board, inputs: Inputs, layers: Activations) -> None:
    outputs, bias, half = layers.outputs, np.float32(shape.PRESENT_BIAS), np.float32(0.5)
    ours = theirs = short = final = np.float32(0)
    for cell in range(board.cells):
        row, now = outputs[at(cell)], inputs.points[at(cell)]
        if not inputs.planes[at(cell)] or inputs.planes[at(cell)] >> SETTLED & 1:
            row[POINTS], row[POINTS + 1] = now[0], now[1]
            continue
        for side in range(2):
            row[POINTS + side] = sigmoid(row[POINTS + side] + bias * (now[side] - half))
        ours, theirs = ours + (row[POINTS] - now[0]), theirs + (row[POINTS + 1] - now[1])
        short += row[shape.SHORT_STDEV] * row[shape.SHORT_STDEV]
        final += row[shape.FINAL_STDEV] * row[shape.FINAL_STDEV]
    layers.gains[0], layers.gains[1] = ours, theirs
    layers.short_stdev = np.sqrt(short + shape.MIN_VARIANCE)
    layers.final_stdev = np.sqrt(final + shape.MIN_VARIANCE)


@entry
def evaluate(board: Board, inputs: Inputs, network: Network, layers: Activations) -> None:
    """After `encode_view`."""
    trunk, narrow, scratch, kernels = layers.trunk, layers.narrow, layers.scratch, network.kernels
    _embed(board, inputs, network, layers)
    for block in range(network.blocks):
        _narrow(board, scratch, kernels, 2 * block, trunk, narrow)
        if (block + 1) % shape.PATH_PERIOD:
            pool_strings(inputs, narrow)
        else:
            pool_paths(board, inputs, layers.pools, narrow)
        _widen(board, scratch, kernels, 2 * block + 1, narrow, trunk)
    _head(board, scratch, kernels, 2 * network.blocks, trunk, layers.outputs)
    _sum_up(board, inputs, layers)
