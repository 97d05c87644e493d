"""The decorators that compile the engine's functions.

Python calls compiled code only through the few functions marked `@entry`. Those of the engine take
and return nothing but records and numbers, so each is a plain C function of pointers and scalars.
Inner functions prefer records too: counting an array's references costs more than their work.
"""

import hashlib
import inspect
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import caching, codegen, compiler, event, serialize

from kropki.engine import cache

Function = TypeVar("Function", bound=Callable[..., Any])
_numba: Any = numba
_compiler: Any = compiler
_serialize: Any = serialize
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
defined: set[str] = set()
"""The names of all functions that are to be compiled, in the modules imported so far."""
entries: dict[str, Any] = {}
"""Likewise, the entry points."""
files_in_use: set[str] = set()
"""The cache files that this process has looked for or written."""

at = cast(Callable[[int], Any], np.uint64)
"""Makes an index unsigned, so that Numba need not test whether it counts from the end."""
i64 = cast(Callable[[Any], int], np.int64)
"""Numba compiles a function again for each integer type and literal it gets. This avoids that."""


class InnerLibrary(codegen.JITCodeLibrary):
    """Holds an inner function's LLVM code as it is, for an entry point to optimise.

    Numba's own would optimise it and make machine code, again for each function that leads to it.
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    @property
    def codegen(self) -> Any:
        return SimpleNamespace(set_env=lambda name, environment: None)


class _InnerCompiler(compiler.Compiler):
    def compile_extra(self, func: Any) -> Any:
        library: Any = InnerLibrary
        self.state.library = library(self.state.targetctx.codegen(), func.__qualname__)
        return _compiler.Compiler.compile_extra(self, func)


_INNER = {"no_cpython_wrapper": True, "pipeline_class": _InnerCompiler}


def compiled(function: Function) -> Function:
    """For a function that only compiled code may call."""
    return cast(Function, _njit(function, **_INNER))


def inlined(function: Function) -> Function:
    """For a small, hot function that only compiled code may call."""
    return cast(Function, _njit(function, **_INNER, forceinline=True))


def entry(function: Function) -> Function:
    """For a function that Python calls. It is cached with all that it calls."""
    dispatcher = entries[name_of(function)] = _njit(function)
    # Numba has no public way to give a function another cache.
    dispatcher._cache = FunctionCache(function)
    return cast(Function, dispatcher)


def _njit(function: Function, **options: Any) -> Any:
    defined.add(name_of(function))
    return _numba.njit(**_OPTIONS, **options)(function)


def name_of(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__qualname__}"


class FunctionCache(caching.NullCache):
    """Numba's own cache raises on a full disk or a cut file, and runs damaged code unchecked."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        data = cache.read(self._file_for(sig, target_context.codegen()))
        return data and _compiler.CompileResult._rebuild(target_context, *pickle.loads(data))

    def save_overload(self, sig: Any, cres: Any) -> None:
        # Code with dynamic globals holds addresses, which mean nothing to another process.
        if not cres.library.has_dynamic_globals:
            cache.write(self._file_for(sig, cres.codegen), _serialize.dumps(cres._reduce()))

    def _file_for(self, signature: Any, codegen: Any) -> str:
        """One for each processor. The source counts too, as it may lie outside the engine."""
        source = Path(inspect.getfile(self._function)).read_bytes()
        digest = hashlib.sha256(f"{signature} {codegen.magic_tuple()}".encode() + source)
        name = f"{name_of(self._function)}-{digest.hexdigest()[:16]}.nbc"
        files_in_use.add(name)
        return name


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
