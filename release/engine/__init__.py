"""Compiles the engine ahead of time, so that a copy of the package plays with only NumPy.

`front_end` takes the LLVM IR from Numba, and `back_end` makes a library of it. The files in
`overlay` then replace the engine's modules that need Numba.
"""

import hashlib
import os
import shutil
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import version
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from release.engine import back_end
from release.tools import cache_folder, run

HERE = Path(__file__).parent
_NO_BYTECODE = shutil.ignore_patterns("__pycache__")
_DESKTOP_SIZES = {"FIXED_LANES": 8}
SIZES = {
    # WebAssembly pays for all the memory of a record, and not only for the pages that it uses.
    "wasm": {"FIXED_LANES": 4, "NODES": 120_000},
    "linux": _DESKTOP_SIZES,
    "windows": _DESKTOP_SIZES,
}
"""What each target changes in `kropki.engine.target`."""


def build_engine(target: Literal["wasm", "linux", "windows"], package: Path) -> None:
    """Change this copy of the package in place."""
    engine = package / "engine"
    back_end.linker_for(target)  # Better to find it missing now than after a minute.
    with (engine / "target.py").open("a", encoding="utf-8") as file:
        file.writelines(f"{name} = {size}\n" for name, size in SIZES[target].items())
    sources = [*sorted(engine.rglob("*.py")), *sorted((package / "rules").glob("*.py"))]
    code = _cached("ir", [*sources, HERE / "front_end.py"], lambda out: _write_ir(package, out))
    sources += sorted(HERE.glob("*.py"))
    libraries = _cached(target, sources, lambda out: _link(target, code, out))
    for folder in (libraries, HERE / "overlay"):
        shutil.copytree(folder, engine, ignore=_NO_BYTECODE, dirs_exist_ok=True)
    (engine / "cache.py").unlink()


def _write_ir(package: Path, out: Path) -> None:
    # The wheels that lie beside the package are for another system, so it is imported elsewhere.
    with TemporaryDirectory() as folder:
        shutil.copytree(package, Path(folder, "kropki"), ignore=_NO_BYTECODE)
        environment = os.environ | {"PYTHONPATH": folder}
        run(sys.executable, "-P", HERE / "front_end.py", out / "engine.json", env=environment)


def _link(target: str, code: Path, out: Path) -> None:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        process.submit(back_end.link, target, code, out).result()


def _cached(name: str, sources: list[Path], make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills, now or in an earlier build from the same sources."""
    digest = hashlib.sha256(f"{version('numba')} {version('llvmlite')}".encode())
    for source in sources:
        digest.update(source.read_bytes())
    kept = cache_folder("engine") / f"{name}-{digest.hexdigest()[:16]}"
    if not kept.exists():
        with TemporaryDirectory(dir=kept.parent) as folder:
            draft = Path(folder, name)
            draft.mkdir()
            make(draft)
            if not kept.exists():  # Another build may have made it meanwhile.
                draft.rename(kept)
    return kept
