"""Where the compiled engine is kept."""

import hashlib
import os
import sys
import tempfile
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path


@cache
def cache_folder() -> Path:
    """Numba misses a change to a callee in another file, so each state of the sources gets one."""
    here = Path(__file__).parent
    digest = hashlib.sha256(f"{here} {sys.version} {version('numba')}".encode())
    for source in sorted(here.rglob("*.py")):
        digest.update(source.read_bytes())
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    folder = Path(chosen or user_cache_path("kropki")) / f"engine-{digest.hexdigest()[:16]}"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    # The cache holds code, so a folder that others could have filled is no substitute.
    return folder if os.access(folder, os.W_OK) else _private_folder()


def _private_folder() -> Path:
    import atexit
    import shutil

    folder = tempfile.mkdtemp(prefix="kropki-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)
