"""`python front_end.py FILE` writes the engine's LLVM IR, as Numba first makes it.

Numba would go on to optimise it for this processor. Left unoptimised, the IR suits any target.
This changes Numba for the whole process, so it runs in one of its own.
"""

import json
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from typing import Any, get_type_hints

import numba
from numba.core import caching, codegen, registry

import kropki.engine
from kropki.engine import jit

_numba: Any = numba
_NUMBERS = {int: numba.int64, float: numba.float64, type(None): numba.none}


def _collect_modules() -> list[str]:
    """From now on, Numba adds its modules to this list, and makes no machine code."""
    modules: list[str] = []

    class Collector(codegen.JITCodeLibrary):
        def add_ir_module(self, module: Any) -> None:
            modules.append(str(module))

        def finalize(self) -> None:
            self._finalized = True

    context: Any = registry.cpu_target.target_context
    context.refresh()
    context.codegen()._library_class = Collector
    setattr(jit, "InnerLibrary", Collector)  # noqa: B010
    context.codegen().set_env = lambda name, environment: None
    return modules


def _compile(name: str, entry: Any) -> str:
    """For the types that it is annotated with. Returns the name that Numba gave it in the IR."""
    types = {
        parameter: _NUMBERS.get(hint) or _numba.from_dtype(hint.dtype)
        for parameter, hint in get_type_hints(entry.py_func).items()
    }
    returned, arguments = types.pop("return"), tuple(types.values())
    entry.compile(arguments)
    result = entry.overloads[arguments]
    if result.signature.return_type != returned:
        raise TypeError(f"{name} returns {result.signature.return_type}, not {returned}")
    return str(result.fndesc.llvm_func_name)


def main(file: Path) -> None:
    modules = _collect_modules()
    for module in walk_packages(kropki.engine.__path__, "kropki.engine."):
        import_module(module.name)
    entries = {name: e for name, e in jit.entries.items() if name.startswith("kropki.engine.")}
    for entry in entries.values():
        entry._cache = caching.NullCache()
    symbols = {name: _compile(name, entry) for name, entry in entries.items()}
    file.write_text(json.dumps({"entries": symbols, "modules": modules}), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
