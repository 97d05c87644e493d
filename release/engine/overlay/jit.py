"""The engine's decorators in a build without Numba: an entry point calls the compiled library."""

import ctypes
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_type_hints

import numpy as np
from numpy._core._multiarray_umath import __cpu_features__  # type: ignore[import-not-found]

_NUMBERS: dict[type, Any] = {int: ctypes.c_int64, float: ctypes.c_double}
_RETURNED, _RETURNED_NONE = 0, -2
_SUFFIX = ".dll" if sys.platform == "win32" else ".so"
_VARIANT = "-avx2" if __cpu_features__.get("AVX2") and __cpu_features__.get("FMA3") else ""
library = ctypes.CDLL(str(Path(__file__).with_name(f"engine{_VARIANT}{_SUFFIX}")))

at, i64 = np.uint64, np.int64


def compiled(function: Callable[..., Any]) -> None:
    """Only compiled code may call such a function, so Python needs nothing of it."""


inlined = compiled


def entry(function: Callable[..., Any]) -> Callable[..., Any]:
    """ctypes lets other threads run during the call."""
    name, hints = f"{function.__module__}.{function.__name__}", get_type_hints(function)
    returned, kinds = _NUMBERS.get(hints.pop("return")), list(hints.values())
    native = library[name]
    native.argtypes = [ctypes.c_void_p] * 2 + [_NUMBERS.get(k, ctypes.c_void_p) for k in kinds]

    def call(*arguments: Any) -> Any:
        result, exception = (returned or ctypes.c_void_p)(), ctypes.c_void_p()
        values = (_to_c(kind, value) for kind, value in zip(kinds, arguments, strict=True))
        status = native(ctypes.byref(result), ctypes.byref(exception), *values)
        if status not in (_RETURNED, _RETURNED_NONE):
            raise RuntimeError(f"{name} raised an exception")
        return result.value if returned else None

    return call


def _to_c(kind: Any, value: Any) -> Any:
    if kind in _NUMBERS:
        return kind(value)
    if type(value) is not kind.dtype.type:
        raise TypeError(f"expected a {kind.__name__}, not a {type(value).__name__}")
    # The array is a view of the record, and not a copy.
    return np.asarray(value).ctypes.data
