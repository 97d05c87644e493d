"""How the engine's functions are compiled, and the records that they work on.

Compiled code takes records, never arrays: a record is a bare pointer, while an array's reference
count costs more than a small function's work.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event

from kropki.engine.function_cache import FunctionCache, name_of

Function = TypeVar("Function", bound=Callable[..., Any])
CACHE_LINE = 64
"""Records start on one, as a vector that lies across two takes twice as long to read."""
_numba: Any = numba
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
defined: set[str] = set()
"""The names of the functions for the compiler, in the modules imported so far."""

at = cast(Callable[[int], Any], np.uint64)
"""Marks an index that cannot be negative, which spares Numba a test."""
whole = cast(Callable[[Any], int], np.int64)
"""Gives a number the one type for which a function is compiled, so that it is compiled once."""


def compiled(function: Function) -> Function:
    """For a function that only compiled code may call."""
    return cast(Function, _njit(function, no_cpython_wrapper=True))


def inlined(function: Function) -> Function:
    """For a small, hot function that only compiled code may call."""
    return cast(Function, _njit(function, no_cpython_wrapper=True, forceinline=True))


def entry(function: Function) -> Function:
    """For a function that Python calls. It is cached with all that it calls."""
    dispatcher = _njit(function)
    # Numba has no public way to give a function another cache.
    dispatcher._cache = FunctionCache(function)
    return cast(Function, dispatcher)


def _njit(function: Function, **options: bool) -> Any:
    defined.add(name_of(function))
    return _numba.njit(**_OPTIONS, **options)(function)


@contextmanager
def watching_compiler(on_compiled: Callable[[str], None]) -> Iterator[None]:
    """Pass on the name of each function of ours as it is compiled."""

    class Listener(event.Listener):
        def on_start(self, _: Any) -> None:
            pass

        def on_end(self, ended: Any) -> None:
            if (name := name_of(ended.data["dispatcher"].py_func)) in defined:
                on_compiled(name)

    with _numba.core.event.install_listener("numba:compile", Listener()):
        yield


def layout(**fields: Any) -> np.dtype[Any]:
    """A record type. A field is a scalar type, or a pair of a type and a shape."""
    return np.dtype(list(fields.items()), align=True)


def new_record(kind: np.dtype[Any]) -> Any:
    """A record of zeros. Its pages cost no memory until they are written."""
    memory = np.zeros(kind.itemsize + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return memory[start : start + kind.itemsize].view(kind).view(np.recarray)[0]
