"""How the engine's functions are compiled, and the records that they work on.

Compiled code takes records, never arrays: a record is a bare pointer, while an array's reference
count costs more than a small function's work.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from kropki.engine.cache import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])
CACHE_LINE = 64
"""Records start on one, as a vector that lies across two takes twice as long to read."""
_numba: Any = numba
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}

at = cast(Callable[[int], Any], np.uint64)
"""Marks an index that cannot be negative, which spares Numba a test."""
whole = cast(Callable[[Any], int], np.int64)
"""Gives a number the one type for which a function is compiled, so that it is compiled once."""


def compiled(function: Function) -> Function:
    """For a function that only compiled code may call."""
    return cast(Function, _numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """For a small, hot function that only compiled code may call."""
    options = {"no_cpython_wrapper": True, "forceinline": True, **_OPTIONS}
    return cast(Function, _numba.njit(**options)(function))


def entry(function: Function) -> Function:
    """For a function that Python calls. It is cached with all that it calls."""
    usual = _numba.config.CACHE_DIR
    _numba.config.CACHE_DIR = str(cache_folder())
    try:
        return cast(Function, _numba.njit(cache=True, **_OPTIONS)(function))
    finally:
        _numba.config.CACHE_DIR = usual


def layout(**fields: Any) -> np.dtype[Any]:
    """A record type. A field is a scalar type, or a pair of a type and a shape."""
    return np.dtype(list(fields.items()), align=True)


def new_record(kind: np.dtype[Any]) -> Any:
    """A record of zeros. Its pages cost no memory until they are written."""
    memory = np.zeros(kind.itemsize + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return memory[start : start + kind.itemsize].view(kind).view(np.recarray)[0]
