"""Arithmetic on short rows of numbers, in vector instructions that Numba would not choose.

They are written in LLVM's portable vectors, which it fits to the processor at hand. Only the
product of bytes names an instruction, VNNI's, as LLVM does not find that one by itself.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from inspect import signature
from typing import Any

import numba
from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, types
from numba.core import cgutils as _cgutils
from numba.core import codegen

from kropki.engine.target import FIXED_LANES

cgutils: Any = _cgutils
_FLOAT, _INT32, _INT64 = ir.FloatType(), ir.IntType(32), ir.IntType(64)


def _has(feature: str) -> bool:
    """Whether Numba compiles for a processor with it. A build for other machines assumes none."""
    chosen = getattr(numba.config, "CPU_FEATURES")  # noqa: B009
    features = getattr(codegen, "get_host_cpu_features")() if chosen is None else chosen  # noqa: B009
    return not FIXED_LANES and f"+{feature}" in features.split(",")


LANES = FIXED_LANES or (16 if _has("avx512f") else 8)
"""The 32-bit numbers in one register."""
PACKED = 4 if _has("avx512vnni") else 2
"""How many factors of `add_products` share a lane: bytes, or else 16-bit numbers."""


class Value:
    """A number, a row or an address in the code being written. Its operators write instructions."""

    def __init__(self, builder: Any, raw: Any) -> None:
        self.builder, self.raw = builder, raw

    def _new(self, raw: Any) -> "Value":
        return Value(self.builder, raw)

    @property
    def _is_float(self) -> bool:
        return bool(getattr(self.raw.type, "element", self.raw.type) == _FLOAT)

    def _operand(self, other: "Operand") -> Any:
        if isinstance(other, Value):
            return other.raw
        kind = self.raw.type
        return kind([other] * kind.count) if isinstance(kind, ir.VectorType) else _INT64(other)

    def _apply(self, operation: str, other: "Operand") -> "Value":
        builder, raw = self.builder, self._operand(other)
        if self._is_float:
            return self._new(getattr(builder, f"f{operation}")(self.raw, raw, flags=["contract"]))
        if self.raw.type.is_pointer:
            return self._new(builder.gep(self.raw, [raw]))
        return self._new(getattr(builder, operation)(self.raw, raw))

    def __add__(self, other: "Operand") -> "Value":
        return self._apply("add", other)

    def __sub__(self, other: "Operand") -> "Value":
        return self._apply("sub", other)

    def __mul__(self, other: "Operand") -> "Value":
        return self._apply("mul", other)

    def __and__(self, other: "Operand") -> "Value":
        return self._apply("and_", other)

    def __or__(self, other: "Operand") -> "Value":
        return self._apply("or_", other)

    def __xor__(self, other: "Operand") -> "Value":
        return self._apply("xor", other)

    def __rshift__(self, other: "Operand") -> "Value":
        return self._apply("lshr", other)

    def larger(self, other: "Operand") -> "Value":
        builder, raw = self.builder, self._operand(other)
        compare = builder.fcmp_ordered if self._is_float else builder.icmp_signed
        return self._new(builder.select(compare(">", self.raw, raw), self.raw, raw))

    def as_floats(self) -> "Value":
        return self._new(self.builder.sitofp(self.raw, ir.VectorType(_FLOAT, self.raw.type.count)))

    def rounded(self) -> "Value":
        """Floats that are not negative, as 32-bit integers."""
        kind = ir.VectorType(_INT32, self.raw.type.count)
        return self._new(self.builder.fptosi((self + 0.5).raw, kind))

    def add_products(self, levels: "Value", weights: "Value") -> "Value":
        """Add to each lane the products of PACKED levels, the same for all, and its own weights.

        Both are addresses. Levels are from 0 to 255, and weights from -127 to 127.
        """
        builder, kind = self.builder, self.raw.type
        right = weights.row(kind.count * PACKED).raw
        word = levels._new(builder.bitcast(levels.raw, _INT32.as_pointer()))
        left = builder.bitcast(word.repeated(kind.count).raw, right.type)
        if PACKED == 4:
            # Older versions of LLVM take the bytes as 32-bit lanes, and newer ones accept that too.
            left, right = builder.bitcast(left, kind), builder.bitcast(right, kind)
            form = ir.FunctionType(kind, [kind, kind, kind])
            name = f"llvm.x86.avx512.vpdpbusd.{32 * kind.count}"
            function = cgutils.get_or_insert_function(builder.module, form, name)
            return self._new(builder.call(function, [self.raw, left, right]))
        # LLVM knows this pattern as one instruction: pmaddwd, or WebAssembly's dot.
        wide = ir.VectorType(_INT32, 2 * kind.count)
        products = builder.mul(builder.sext(left, wide), builder.sext(right, wide))
        even, odd = (
            self._new(builder.shuffle_vector(products, products, kind(list(lanes))))
            for lanes in (range(0, wide.count, 2), range(1, wide.count, 2))
        )
        return self + (even + odd)

    def row(self, width: int) -> "Value":
        """The numbers from this address on."""
        kind = ir.VectorType(self.raw.type.pointee, width)
        place = self.builder.bitcast(self.raw, kind.as_pointer())
        return self._new(self.builder.load(place, align=1))

    def repeated(self, width: int) -> "Value":
        """The number at this address, all along a row."""
        one, lanes = self.row(1).raw, ir.VectorType(_INT32, width)(None)
        return self._new(self.builder.shuffle_vector(one, one, lanes))

    def store(self, row: "Value") -> None:
        """Integers are cut to the size of those at this address."""
        kind = ir.VectorType(self.raw.type.pointee, row.raw.type.count)
        raw = self.builder.trunc(row.raw, kind)
        self.builder.store(raw, self.builder.bitcast(self.raw, kind.as_pointer()), align=1)

    def zeros(self, width: int) -> "Value":
        """A row of 32-bit integers."""
        return self._new(ir.VectorType(_INT32, width)(None))

    @contextmanager
    def loop(self, times: int | None = None) -> Iterator["Value"]:
        """What is written inside runs this number of times, or else `times`, and gets its index."""
        with cgutils.for_range(self.builder, self.raw if times is None else _INT64(times)) as loop:
            yield self._new(loop.index)


Operand = Value | float


class Variable:
    """A value that changes within a loop."""

    def __init__(self, first: Value) -> None:
        self._builder = first.builder
        self._place = cgutils.alloca_once_value(first.builder, first.raw)

    @property
    def value(self) -> Value:
        return Value(self._builder, self._builder.load(self._place))

    @value.setter
    def value(self, new: Value) -> None:
        self._builder.store(new.raw, self._place)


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
