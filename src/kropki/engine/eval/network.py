"""The compiled network. It works out again only the points that a change of position can reach."""

from typing import Any, TypeAlias

import numpy as np

from kropki.engine.board.maps import SCORES, Floats, map_of, points_at
from kropki.engine.board.neighbours import FIRST_DIRECTION
from kropki.engine.board.state import CELLS, Board
from kropki.engine.eval.convolution import OVERHANG, SPECTRUM, TILES, convolution, prepared
from kropki.engine.eval.planes import SETTLED, Scan
from kropki.engine.eval.shape import (
    DOUBT,
    INERTIA,
    LEAST_VARIANCE,
    MAX_BLOCKS,
    MIDDLE,
    MOST_PERIL,
    OUTPUTS,
    PERIL_SCALE,
    PERILS,
    PLANES,
    POINTS,
    RISK,
    SHARED,
    TRUNK,
    Parameters,
)
from kropki.engine.eval.vectors import MOST_AT_ONCE, multiplier, row_adder, row_copier, row_raiser
from kropki.engine.jit import at, compiled, inlined, layout, new_record, whole

Network: TypeAlias = Any
Layers: TypeAlias = Any

NETWORK = layout(
    embedding=(np.float32, (PLANES, TRUNK)),
    perils=(np.float32, (PERILS, MOST_PERIL + 1, TRUNK)),
    narrow=(np.float32, (MAX_BLOCKS, (SPECTRUM * TRUNK + 1) * MIDDLE)),
    widen=(np.float32, (MAX_BLOCKS, (SPECTRUM * MIDDLE + 1) * TRUNK)),
    head=(np.float32, TRUNK * OUTPUTS),
    head_bias=(np.float32, OUTPUTS),
    blocks=np.int64,
)
BLOCK_ROWS = MIDDLE + SHARED + TRUNK
# A record of this kind must be used with one network only.
LAYERS = layout(
    # For each player, all layers for the last position in which they were to move: the outputs,
    # the first trunk, and then each block's middle, its part before sharing, and its trunk.
    numbers=(np.float32, (2, (CELLS + OVERHANG) * (OUTPUTS + TRUNK + MAX_BLOCKS * BLOCK_ROWS))),
    tiles=TILES,
    string_tops=(np.float32, (CELLS, SHARED)),
    shown=(np.int64, (2, CELLS)),
    shown_perils=(np.uint32, (2, CELLS)),
    sheet=(np.int64, 2),  # Which size of sheet the layers are laid out for.
    # The points to work out again. The list grows by a step with each convolution.
    stale=(np.uint16, CELLS + MOST_AT_ONCE + 1),
    is_stale=(np.uint8, CELLS + OVERHANG),
    is_inside=(np.uint8, CELLS),
    stale_count=np.int64,
    spread_from=np.int64,
    leanings=(np.float32, (CELLS, 2)),  # Added to the logits of POINTS, by player.
    # The last verdict, less the present scores. Pairs are the mover's first.
    gains=(np.float64, 2),
    doubt=np.float64,
    risk=np.float64,
)

_narrow = convolution(TRUNK, MIDDLE, skips=False)
_widen = convolution(MIDDLE, TRUNK, skips=True)
_head = multiplier(TRUNK, OUTPUTS)
_add_trunk, _add_outputs = row_adder(TRUNK), row_adder(OUTPUTS)
_copy_shared, _raise_shared = row_copier(SHARED), row_raiser(SHARED)


def network_of(parameters: Parameters) -> Network:
    network, blocks = new_record(NETWORK), len(parameters["narrow"])
    network.blocks, network.embedding[:] = blocks, parameters["embedding"]
    levels = np.arange(MOST_PERIL + 1) * PERIL_SCALE
    network.perils[:] = levels[:, None] * parameters["perils"][:, None]
    for name in ("narrow", "widen"):
        kernels = [prepared(kernel) for kernel in parameters[name]]
        network[name][:blocks] = np.hstack([kernels, parameters[f"{name}_bias"]])
    network.head[:], network.head_bias[:] = parameters["head"].ravel(), parameters["head_bias"]
    return network


def outputs_of(layers: Layers, mark: int, cells: int) -> Any:
    """A row for each cell, from the last `evaluate` with this player on turn.

    In place of the logits of POINTS stand the gains that they mean.
    """
    return layers.numbers[mark - 1, : cells * OUTPUTS].reshape(cells, OUTPUTS)


def expected_scores(board: Board, layers: Layers) -> Floats:
    """What each cell will score for each player, after `evaluate` on this position."""
    gains = outputs_of(layers, board.turn, board.cells)[:, POINTS : POINTS + 2]
    scores: Floats = map_of(board)[:, SCORES] + gains[:, :: 1 if board.turn == 1 else -1]
    return scores


def lean(layers: Layers, leanings: Floats) -> None:
    """Shift those scores from now on, by these logits."""
    cells = len(leanings)
    if (layers.leanings[:cells] != leanings).any():
        layers.leanings[:cells], layers.shown[:, :cells] = leanings, 0


@inlined
def output(layers: Layers, board: Board, cell: int, which: int) -> float:
    number: float = layers.numbers[at(board.turn - 1), at(cell * OUTPUTS + which)]
    return number


@inlined
def _add_stale(layers: Layers, cell: int, count: int) -> int:
    layers.stale[at(count)] = cell
    is_new: bool = (layers.is_stale[at(cell)] == 0) & (layers.is_inside[at(cell)] != 0)
    layers.is_stale[at(cell)] |= is_new
    return count + is_new


@compiled
def _spread(board: Board, layers: Layers) -> None:
    count = before = layers.stale_count
    for index in range(layers.spread_from, before):
        for direction in range(8):
            count = _add_stale(layers, layers.stale[at(index)] + board.steps[direction], count)
    layers.stale_count, layers.spread_from = count, before


@compiled
def _fit_sheet(board: Board, network: Network, layers: Layers) -> None:
    """On a sheet of another size nothing can be kept, and the border must read as zeros."""
    side, sheet = board.turn - 1, board.cells * CELLS + board.stride
    if layers.sheet[side] != sheet:
        layers.sheet[side] = sheet
        for index in range(board.cells * (OUTPUTS + TRUNK + network.blocks * BLOCK_ROWS)):
            layers.numbers[side, index] = 0
        for cell in range(board.cells):
            layers.shown[side, cell] = 0


@compiled
def _embed(board: Board, scan: Scan, network: Network, layers: Layers) -> None:
    shown, shown_perils = layers.shown[board.turn - 1], layers.shown_perils[board.turn - 1]
    trunk, count = layers.numbers[board.turn - 1, board.cells * OUTPUTS :], 0
    for index in range(layers.stale_count):
        layers.is_stale[layers.stale[at(index)]] = 0
    for cell in range(board.cells):
        planes, perils = scan.planes[at(cell)], scan.perils[at(cell)]
        layers.is_inside[at(cell)] = planes != 0
        if not planes or (planes == shown[at(cell)] and perils == shown_perils[at(cell)]):
            continue
        shown[at(cell)], shown_perils[at(cell)] = planes, perils
        count = _add_stale(layers, cell, count)
        row = trunk[cell * TRUNK :]
        for unit in range(TRUNK):
            row[unit] = 0
        for peril in range(PERILS):
            _add_trunk(row, network.perils[peril, at(perils >> 8 * peril & 255)])
        for first in range(0, PLANES, 8):
            byte = planes >> first & 255
            while byte:
                _add_trunk(row, network.embedding[at(first + FIRST_DIRECTION[at(byte)])])
                byte &= byte - 1
        for unit in range(TRUNK):
            row[unit] = max(row[unit], np.float32(0))
    layers.stale_count, layers.spread_from = count, 0


@compiled
def _share(board: Board, scan: Scan, layers: Layers, start: int) -> None:
    """Give the points of each loose string the largest of their numbers."""
    middle = layers.numbers[board.turn - 1, start:]
    own, tops, count = middle[board.cells * MIDDLE :], layers.string_tops, layers.stale_count
    for index in range(count):
        cell = whole(layers.stale[at(index)])
        _copy_shared(own[cell * SHARED :], middle[cell * MIDDLE :])
    for index in range(scan.loose_count):
        cell = whole(scan.loose[at(index)])
        if scan.string[at(cell)] == cell:
            _copy_shared(tops[at(cell)], own[cell * SHARED :])
        else:
            _raise_shared(tops[scan.string[at(cell)]], own[cell * SHARED :])
    for index in range(scan.loose_count):
        cell = whole(scan.loose[at(index)])
        top, row, differs = tops[scan.string[at(cell)]], middle[cell * MIDDLE :], False
        for unit in range(SHARED):
            differs |= row[unit] != top[unit]
        if differs:
            _copy_shared(row, top)
            count = _add_stale(layers, cell, count)
    layers.stale_count = count


@compiled
def _read_out(board: Board, network: Network, layers: Layers, start: int) -> None:
    """Apply the head, and turn the logits of what points will score into what they will gain."""
    outputs, one, count = layers.numbers[board.turn - 1], np.float32(1), layers.stale_count
    for index in range(count, count + MOST_AT_ONCE):
        layers.stale[at(index)] = layers.stale[0]
    _head(outputs[start:], network.head, outputs, layers.stale, count)
    for index in range(count):
        cell = whole(layers.stale[at(index)])
        _add_outputs(outputs[cell * OUTPUTS :], network.head_bias)
        for side in range(2):
            now = np.float32(points_at(board, cell, 3 - board.turn if side else board.turn))
            place = at(cell * OUTPUTS + POINTS + side)
            logit = outputs[place] + np.float32(INERTIA * (now - 0.5))
            logit += layers.leanings[at(cell), at((board.turn - 1) ^ side)]
            outputs[place] = one / (one + np.exp(-logit)) - now


@compiled
def _sum_up(board: Board, scan: Scan, layers: Layers) -> None:
    outputs = layers.numbers[board.turn - 1]
    ours = theirs = doubt = risk = np.float32(0)
    for cell in range(board.cells):
        if scan.planes[at(cell)] and not scan.planes[at(cell)] >> SETTLED & 1:
            row = outputs[cell * OUTPUTS :]
            ours, theirs = ours + row[POINTS], theirs + row[POINTS + 1]
            doubt, risk = doubt + row[DOUBT] * row[DOUBT], risk + row[RISK] * row[RISK]
    layers.gains[0], layers.gains[1] = ours, theirs
    layers.doubt, layers.risk = np.sqrt(doubt + LEAST_VARIANCE), np.sqrt(risk + LEAST_VARIANCE)


@inlined
def evaluate(board: Board, scan: Scan, network: Network, layers: Layers) -> None:
    """After `scan_position`."""
    numbers, cells = layers.numbers[board.turn - 1], board.cells
    tiles, is_stale = layers.tiles, layers.is_stale
    _fit_sheet(board, network, layers)
    _embed(board, scan, network, layers)
    start = cells * OUTPUTS
    for block in range(network.blocks):
        trunk, middle = numbers[start:], numbers[start + cells * TRUNK :]
        _spread(board, layers)
        _narrow(board, tiles, is_stale, trunk, network.narrow[block], trunk, middle)
        _share(board, scan, layers, start + cells * TRUNK)
        _spread(board, layers)
        start += cells * BLOCK_ROWS
        _widen(board, tiles, is_stale, middle, network.widen[block], trunk, numbers[start:])
    _read_out(board, network, layers, start)
    _sum_up(board, scan, layers)
