"""One compiled function's place in the `cache`.

Numba's own cache raises when a disk is full or a file is cut short, and runs damaged machine code
unchecked.
"""

import hashlib
import inspect
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numba.core import caching, compiler, serialize

from kropki.engine import cache

_compiler: Any = compiler
_serialize: Any = serialize
files_in_use: set[str] = set()
"""All that this process has loaded or compiled."""


def name_of(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__qualname__}"


class FunctionCache(caching.NullCache):
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        data = cache.read(self._file_for(sig, target_context.codegen()))
        return data and _compiler.CompileResult._rebuild(target_context, *pickle.loads(data))

    def save_overload(self, sig: Any, cres: Any) -> None:
        # Such code holds addresses, which mean nothing to another process.
        if not cres.library.has_dynamic_globals:
            cache.write(self._file_for(sig, cres.codegen), _serialize.dumps(cres._reduce()))

    def _file_for(self, signature: Any, codegen: Any) -> str:
        """Each processor gets its own. The source counts, as it may lie outside the engine."""
        source = Path(inspect.getfile(self._function)).read_bytes()
        digest = hashlib.sha256(f"{signature} {codegen.magic_tuple()}".encode() + source)
        name = f"{name_of(self._function)}-{digest.hexdigest()[:16]}.nbc"
        files_in_use.add(name)
        return name
