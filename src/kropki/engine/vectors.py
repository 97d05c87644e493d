"""Arithmetic on short rows of float32, in vector instructions that Numba would not choose.

They are written in LLVM's portable vectors, which it fits to the processor at hand.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir  # type: ignore[import-untyped]
from numba import extending, types
from numba.core import cgutils as _cgutils

cgutils: Any = _cgutils
_FLOAT, _INT32, _INT64 = ir.FloatType(), ir.IntType(32), ir.IntType(64)


def _sums_at_once() -> int:
    """How many floats can be summed side by side without running out of registers."""
    try:
        has_wide_registers = binding.get_host_cpu_features().get("avx512f", False)
    except RuntimeError:
        has_wide_registers = False
    return 256 if has_wide_registers else 96


MOST_AT_ONCE = 8
"""A convolution may read this many entries past the end of its list of cells."""


def _pointers(context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
    return [
        context.make_array(kind)(context, builder, value).data
        if isinstance(kind, types.Array)
        else context.cast(builder, value, kind, types.int64)
        for kind, value in zip(signature.args, arguments, strict=True)
    ]


class _Rows:
    """Writes the instructions for rows of one width."""

    def __init__(self, builder: Any, width: int) -> None:
        self.builder, self.kind = builder, ir.VectorType(_FLOAT, width)

    def _place(self, array: Any, offset: Any) -> Any:
        return self.builder.bitcast(self.builder.gep(array, [offset]), self.kind.as_pointer())

    def load(self, array: Any, offset: Any) -> Any:
        return self.builder.load(self._place(array, offset), align=4)

    def store(self, row: Any, array: Any, offset: Any) -> None:
        self.builder.store(row, self._place(array, offset), align=4)

    def repeat(self, number: Any) -> Any:
        first = self.builder.insert_element(self.kind(None), number, _INT32(0))
        lanes = ir.VectorType(_INT32, self.kind.count)(None)
        return self.builder.shuffle_vector(first, first, lanes)

    def larger(self, one: Any, other: Any) -> Any:
        return self.builder.select(self.builder.fcmp_ordered(">", one, other), one, other)

    def add(self, one: Any, other: Any) -> Any:
        return self.builder.fadd(one, other, flags=["contract"])


def _row_update(width: int, combine: Callable[[_Rows, Any, Any], Any]) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        target, source = _pointers(context, builder, signature, arguments)
        rows, start = _Rows(builder, width), _INT64(0)
        rows.store(combine(rows, rows.load(target, start), rows.load(source, start)), target, start)

    def update(typing: Any, target: Any, source: Any) -> Any:
        return types.void(target, source), generate

    return extending.intrinsic(update)


def row_adder(width: int) -> Any:
    """`target[:width] += source[:width]`"""
    return _row_update(width, _Rows.add)


def row_raiser(width: int) -> Any:
    """`target[:width] = maximum(target[:width], source[:width])`"""
    return _row_update(width, _Rows.larger)


def row_copier(width: int) -> Any:
    """`target[:width] = source[:width]`"""
    return _row_update(width, lambda rows, old, new: new)


def convolution(inputs: int, outputs: int, side: int, *, is_last: bool, skips: bool) -> Any:
    """`convolve(source, kernel, skip, target, cells, count, stride)`, at the listed cells alone.

    The layers hold a row for each cell. The kernel is [side, side, inputs, outputs] and then a row
    of biases. With `skips`, the row of `skip` is added. Unless `is_last`, the sum is rectified.
    """
    group = min(MOST_AT_ONCE, _sums_at_once() // outputs)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointers = _pointers(context, builder, signature, arguments)
        source, kernel, skip, target, listed, count, stride = pointers
        rows = _Rows(builder, outputs)
        sums = [cgutils.alloca_once(builder, rows.kind) for _ in range(group)]

        def times(number: Any, factor: int) -> Any:
            return builder.mul(number, _INT64(factor))

        with cgutils.for_range_slice(builder, _INT64(0), count, _INT64(group)) as (first, _):
            places = (builder.gep(listed, [builder.add(first, _INT64(n))]) for n in range(group))
            cells = [builder.zext(builder.load(place), _INT64) for place in places]
            bias = rows.load(kernel, _INT64(side * side * inputs * outputs))
            for cell, total in zip(cells, sums, strict=True):
                kept = rows.add(bias, rows.load(skip, times(cell, outputs))) if skips else bias
                builder.store(kept, total)
            # The neighbours in one line of the sheet lie side by side, and so do their weights.
            with cgutils.for_range(builder, _INT64(side)) as line:
                above = builder.mul(builder.sub(line.index, _INT64(side // 2)), stride)
                shift = builder.sub(above, _INT64(side // 2))
                starts = [
                    builder.gep(source, [times(builder.add(cell, shift), inputs)]) for cell in cells
                ]
                weights = builder.gep(kernel, [times(line.index, side * inputs * outputs)])
                with cgutils.for_range(builder, _INT64(side * inputs // 4)) as quarter:
                    for part in range(4):
                        step = builder.add(times(quarter.index, 4), _INT64(part))
                        weight = rows.load(weights, times(step, outputs))
                        for start, total in zip(starts, sums, strict=True):
                            seen = rows.repeat(builder.load(builder.gep(start, [step])))
                            product = builder.fmul(seen, weight, flags=["contract"])
                            builder.store(rows.add(builder.load(total), product), total)
            for cell, total in zip(cells, sums, strict=True):
                row = builder.load(total)
                row = row if is_last else rows.larger(row, rows.kind(None))
                rows.store(row, target, times(cell, outputs))

    def convolve(
        typing: Any,
        source: Any,
        kernel: Any,
        skip: Any,
        target: Any,
        cells: Any,
        count: Any,
        stride: Any,
    ) -> Any:
        return types.void(source, kernel, skip, target, cells, count, stride), generate

    return extending.intrinsic(convolve)
