"""Flood fills in several channels at once, which carry facts across a sheet of any size."""

from collections.abc import Callable
from typing import Annotated, Any

from kropki.engine.board.state import Board
from kropki.engine.eval.vectors import Value, Variable, instruction
from kropki.engine.jit import at, compiled
from kropki.engine.record import Record, Uint8s
from kropki.rules.settings import MAX_SIDE

MAX_SWEEPS = 32
"""A way that turns between up and down more often than this is not followed to its end."""
Operation = Callable[[Value, Value], Value]


class Lines(Record):
    is_due: Annotated[Uint8s, MAX_SIDE + 2]  # Whether a neighbouring line has changed.


def flood_fill(channels: int, join: Operation, enter: Operation) -> Any:
    """A function that joins to each point's row what enters it from its four neighbours.

    `enter` takes a neighbour's row and the point's own row of `terrain`. Rows are of integers.
    """

    @instruction
    def fill_line(
        rows: Value, terrain: Value, changes: Value, first: Value, width: Value, stride: Value
    ) -> None:
        """Along the line and back. `changes` is left with the bits that changed."""

        def row(array: Value, cell: Value) -> Value:
            return (array + cell * channels).row(channels)

        def update(cell: Value, beside: Value) -> None:
            old = row(rows, cell)
            last.value = join(old, enter(beside, row(terrain, cell)))
            changed.value |= old ^ last.value
            (rows + cell * channels).store(last.value)

        last = Variable(row(rows, first - 1))
        changed = Variable(last.value & 0)
        with width.loop() as x:
            cell = first + x
            update(cell, join(join(row(rows, cell - stride), row(rows, cell + stride)), last.value))
        last.value = row(rows, first + width)
        with width.loop() as x:
            update(first + width - 1 - x, last.value)
        changes.store(changed.value)

    @compiled
    def fill(board: Board, lines: Lines, rows: Any, terrain: Any, changes: Any) -> None:
        """`changes` is room for one row."""
        is_due, height = lines.is_due, board.height
        for y in range(height + 2):
            is_due[y] = True
        for sweep in range(MAX_SWEEPS):
            is_done = True
            for step in range(height):
                y = height - step if sweep & 1 else 1 + step
                if is_due[at(y)]:
                    fill_line(
                        rows, terrain, changes, y * board.stride + 1, board.width, board.stride
                    )
                    bits = is_due[at(y)] = 0
                    for channel in range(channels):
                        bits |= changes[channel]
                    if bits:
                        is_due[at(y - 1)] = is_due[at(y + 1)] = True
                        is_done = False
            if is_done:
                return

    return fill
