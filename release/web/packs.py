"""Python for the browser: the interpreter, and a pack of files for the app and for the engine."""

import gzip
import hashlib
import json
import shutil
import sysconfig
from collections.abc import Iterable
from fnmatch import fnmatch
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from release.engine import build_engine
from release.licences import write_licences
from release.tools import cache_folder, copy_package, install_wheels, run
from release.web.scripts import MODULES

HERE = Path(__file__).parent
PYODIDE = MODULES / "pyodide"
_PYTHON, _PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"
"""Those of the Pyodide in package.json."""
_LOCKED = "annotated-types chardet pydantic pydantic-core typing-extensions typing-inspection"
_NUMPY = "numpy==2.6.0rc1"
"""No final release of NumPy has a wheel for Pyodide yet."""
_UNUSED = {
    "": "_pydecimal.py _pyio.py _pyrepl bdb.py dbm doctest.py ftplib.py http imaplib.py mailbox.py "
    "multiprocessing optparse.py pdb.py pickletools.py poplib.py pydoc.py smtplib.py sqlite3 "
    "tomllib unittest wsgiref xml xmlrpc *.dist-info bin",
    "pydantic": "mypy.py v1",
    "numpy": "**/*.a **/*.pyi **/tests _core/*_tests.* _core/include _core/_simd.* "
    "f2py fft polynomial random/_examples testing",
    "kropki": "app/inbox app/moderation app/tournaments arena bot cli records/pictures/font server "
    "standalone/browser training",
}
"""The large parts that nothing in the browser imports, by their folder in the library."""
_PAGE_DATA = ("pens.json", "learn/puzzles.json")
"""The page's files that Python reads too."""
_ENGINE = ("numpy/*", "kropki/engine/*.so", "*.npz")


def write_packs(folder: Path) -> dict[str, int]:
    """Write them and the licences. The answer is the size of each pack, by its name."""
    cached = _libraries()
    _write_licences(folder / "licences.txt", cached / "wheels")
    with TemporaryDirectory() as scratch:
        library = shutil.copytree(cached / "compiled", Path(scratch, "library"))
        _add_kropki(library)
        files = {path for path in library.rglob("*") if path.is_file()}
        engine = {path for path in files if _is_for_engine(path.relative_to(library))}
        contents = {
            "python.bin": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
            "app.bin": _pack(library, files - engine),
            "engine.bin": _pack(library, engine),
        }
    return {
        name: (folder / name).write_bytes(gzip.compress(content, mtime=0))
        for name, content in contents.items()
    }


def _libraries() -> Path:
    """A folder with the `wheels`, and those and Python's library `compiled`, which takes long."""
    pins = [_NUMPY, *(f"{name}=={version(name)}" for name in _LOCKED.split())]
    recipe = [str(pins).encode(), (PYODIDE / "package.json").read_bytes()]
    recipe += [(HERE / name).read_bytes() for name in ("packs.py", "compile.js")]
    cached = cache_folder("web") / hashlib.sha256(b"".join(recipe)).hexdigest()[:16]
    if not cached.exists():
        with TemporaryDirectory(dir=cached.parent) as scratch:
            draft = Path(scratch, "draft")
            install_wheels(draft / "wheels", pins, _PYTHON, _PLATFORM)
            shutil.copytree(draft / "wheels", draft / "compiled")
            shutil.unpack_archive(PYODIDE / "python_stdlib.zip", draft / "compiled")
            _compile(draft / "compiled")
            draft.rename(cached)
    return cached


def _add_kropki(library: Path) -> None:
    package = copy_package(library)
    build_engine("wasm", package)
    for path in (package / "web").rglob("*.*"):
        if path.relative_to(package / "web").as_posix() not in _PAGE_DATA:
            path.unlink()
    _compile(library)
    # A saved SGF file names the version that wrote it.
    metadata = package.with_name(f"kropki-{version('kropki')}.dist-info") / "METADATA"
    metadata.parent.mkdir()
    metadata.write_text(f"Name: kropki\nVersion: {version('kropki')}\n", encoding="utf-8")


def _compile(library: Path) -> None:
    """Replace the source by bytecode, since compiling at each start would take many seconds."""
    for folder, patterns in _UNUSED.items():
        for path in [path for glob in patterns.split() for path in (library / folder).glob(glob)]:
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
    run("node", HERE / "compile.js", library)


def _is_for_engine(path: Path) -> bool:
    return any(fnmatch(path.as_posix(), pattern) for pattern in _ENGINE)


def _pack(library: Path, files: Iterable[Path]) -> bytes:
    """As `filesOf` in python.js reads it."""
    contents = {path.relative_to(library).as_posix(): path.read_bytes() for path in sorted(files)}
    sizes = {name: len(content) for name, content in contents.items()}
    return b"".join(
        [*contents.values(), json.dumps(sizes).encode(), sum(sizes.values()).to_bytes(4)]
    )


def _write_licences(file: Path, wheels: Path) -> None:
    others = {
        "Pyodide": [HERE / "pyodide-notice.txt"],
        "Python": [Path(sysconfig.get_path("stdlib"), "LICENSE.txt")],
        "Comlink": [MODULES / "comlink" / "LICENSE"],
        "idb": [MODULES / "idb" / "LICENSE"],
    }
    write_licences(file, wheels, others)
