"""Arithmetic on short rows of float32, in vector instructions that Numba would not choose.

They are written in LLVM's portable vectors, which it fits to the processor at hand.
"""

from collections.abc import Callable
from inspect import signature
from typing import Any

from llvmlite import binding, ir  # type: ignore[import-untyped]
from numba import extending, types
from numba.core import cgutils as _cgutils

from kropki.engine.eval.shape import MAX_ROWS_AT_ONCE
from kropki.engine.target import FIXED_LANES

cgutils: Any = _cgutils
_FLOAT, _INT32, _INT64 = ir.FloatType(), ir.IntType(32), ir.IntType(64)


def _has_wide_registers() -> bool:
    try:
        return bool(binding.get_host_cpu_features().get("avx512f", False))
    except RuntimeError:
        return False


LANES = FIXED_LANES or (16 if _has_wide_registers() else 8)
"""The floats in one register."""
MAX_SUMS_AT_ONCE = 8 * LANES


class Value:
    """A number, a row or an address in the code being written. Its operators write instructions."""

    def __init__(self, builder: Any, raw: Any) -> None:
        self.builder, self.raw = builder, raw

    def _apply(self, operation: str, other: "Value | int") -> "Value":
        builder, kind = self.builder, self.raw.type
        is_row = isinstance(kind, ir.VectorType)
        if isinstance(other, Value):
            raw = other.raw
        else:
            raw = kind([float(other)] * kind.count) if is_row else _INT64(other)
        if is_row:
            result = getattr(builder, f"f{operation}")(self.raw, raw, flags=["contract"])
        elif kind.is_pointer:
            result = builder.gep(self.raw, [raw])
        else:
            result = getattr(builder, operation)(self.raw, raw)
        return Value(builder, result)

    def __add__(self, other: "Value | int") -> "Value":
        return self._apply("add", other)

    def __sub__(self, other: "Value") -> "Value":
        return self._apply("sub", other)

    def __mul__(self, other: "Value | int") -> "Value":
        return self._apply("mul", other)

    def larger(self, other: "Value | None" = None) -> "Value":
        """Of two rows, or of this one and zeros."""
        builder, raw = self.builder, other.raw if other else self.raw.type(None)
        return Value(
            builder, builder.select(builder.fcmp_ordered(">", self.raw, raw), self.raw, raw)
        )

    def choose(self, yes: "Value", no: "Value") -> "Value":
        is_set = cgutils.is_true(self.builder, self.raw)
        return Value(self.builder, self.builder.select(is_set, yes.raw, no.raw))

    def unsigned(self) -> "Value":
        """The unsigned number at this address."""
        return Value(self.builder, self.builder.zext(self.builder.load(self.raw), _INT64))

    def row(self, width: int) -> "Value":
        """The floats from this address on."""
        place = self.builder.bitcast(self.raw, ir.VectorType(_FLOAT, width).as_pointer())
        return Value(self.builder, self.builder.load(place, align=4))

    def repeated(self, width: int) -> "Value":
        """The float at this address, all along a row."""
        builder, empty = self.builder, ir.VectorType(_FLOAT, width)(None)
        first = builder.insert_element(empty, builder.load(self.raw), _INT32(0))
        lanes = ir.VectorType(_INT32, width)(None)
        return Value(builder, builder.shuffle_vector(first, first, lanes))

    def store(self, row: "Value") -> None:
        place = self.builder.bitcast(self.raw, row.raw.type.as_pointer())
        self.builder.store(row.raw, place, align=4)


def instruction(write: Callable[..., None]) -> Any:
    """Make a function of Values callable from compiled code, with arrays and whole numbers."""

    def generate(context: Any, builder: Any, called: Any, arguments: Any) -> None:
        raws = (
            context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Array)
            else context.cast(builder, value, kind, types.int64)
            for kind, value in zip(called.args, arguments, strict=True)
        )
        write(*(Value(builder, raw) for raw in raws))

    def typer(context: Any, *kinds: Any) -> Any:
        return types.void(*kinds), generate

    # Numba counts the arguments by the signature, whose first is its own.
    own, shown = signature(typer), signature(write).parameters.values()
    setattr(typer, "__signature__", own.replace(parameters=[own.parameters["context"], *shown]))  # noqa: B010
    return extending.intrinsic(typer)


def row_updater(width: int, combine: Callable[[Value, Value], Value]) -> Any:
    """`target[:width] = combine(target[:width], row[:width])`"""
    return instruction(lambda target, row: target.store(combine(target.row(width), row.row(width))))


def multiplier(inputs: int, outputs: int) -> Any:
    """`target[rows] = source[rows] @ matrix`, for the first `count` of the listed rows."""
    group = min(MAX_ROWS_AT_ONCE, MAX_SUMS_AT_ONCE // outputs)
    kind, unrolled = ir.VectorType(_FLOAT, outputs), 4

    def multiply(source: Value, matrix: Value, target: Value, listed: Value, count: Value) -> None:
        builder = source.builder
        sums = [cgutils.alloca_once(builder, kind) for _ in range(group)]
        with cgutils.for_range_slice(builder, _INT64(0), count.raw, _INT64(group)) as (first, _):
            rows = [(listed + Value(builder, first) + n).unsigned() for n in range(group)]
            starts = [source + row * inputs for row in rows]
            for total in sums:
                builder.store(kind(None), total)
            with cgutils.for_range(builder, _INT64(inputs // unrolled)) as loop:
                for part in range(unrolled):
                    step = Value(builder, loop.index) * unrolled + part
                    weights = (matrix + step * outputs).row(outputs)
                    for start, total in zip(starts, sums, strict=True):
                        product = (start + step).repeated(outputs) * weights
                        builder.store((product + Value(builder, builder.load(total))).raw, total)
            for row, total in zip(rows, sums, strict=True):
                (target + row * outputs).store(Value(builder, builder.load(total)))

    return instruction(multiply)
