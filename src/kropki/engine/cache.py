"""The files in which the compiled engine is kept. Whatever goes wrong here only costs time."""

import hashlib
import os
import re
import shutil
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from stat import S_ISDIR

from platformdirs import user_cache_path

MAX_UNUSED_SECONDS = 30 * 24 * 3600
"""Several installations may share a cache, so only age tells that a folder is of no more use."""
_FOLDER_NAME = re.compile("engine-[0-9a-f]{16}")
_CHECKSUM_BYTES = hashlib.sha256().digest_size


def read(name: str) -> bytes | None:
    """What was written under this name, unless it is missing or damaged."""
    for root in _roots():
        with suppress(OSError):
            stored = (root / _folder_name() / name).read_bytes()
            checksum, data = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if checksum == hashlib.sha256(data).digest():
                return data
    return None


def write(name: str, data: bytes) -> None:
    """Keep the data in the first folder that takes it, if any does."""
    for root in _roots(create=True):
        folder = root / _folder_name()
        draft = folder / f"{uuid.uuid4().hex}.tmp"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(hashlib.sha256(data).digest() + data)
            draft.replace(folder / name)
            return
        except OSError:
            with suppress(OSError):
                draft.unlink()


def prune() -> None:
    """Note that this installation's folders are in use, and delete those that nothing has used."""
    for root in _roots():
        with suppress(OSError):
            os.utime(root / _folder_name())
        with suppress(OSError):
            for folder in root.iterdir():
                if _FOLDER_NAME.fullmatch(folder.name) and _is_abandoned(folder):
                    shutil.rmtree(folder, ignore_errors=True)


def _is_abandoned(folder: Path) -> bool:
    # Release 0.1 marks a use by touching the file `ready`, not the folder.
    last_use = max(path.stat().st_mtime for path in (folder, *folder.glob("ready")))
    return folder.name != _folder_name() and time.time() - last_use > MAX_UNUSED_SECONDS


@cache
def _folder_name() -> str:
    """Compiled code includes its callees from other files, so any change needs a new folder."""
    here = Path(__file__).parent
    digest = hashlib.sha256(f"{here} {sys.version} {version('numba')}".encode())
    for source in sorted(here.rglob("*.py")):
        digest.update(source.read_bytes())
    return f"engine-{digest.hexdigest()[:16]}"


def _roots(*, create: bool = False) -> Iterator[Path]:
    """The usual cache, and then one among the temporary files for when that takes no more."""
    yield Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("kropki"))
    # On Windows each user has a temporary folder of their own.
    owner = "" if sys.platform == "win32" else f"-{os.getuid()}"
    with suppress(OSError):
        spare = Path(tempfile.gettempdir(), f"kropki-cache{owner}")
        if create:
            spare.mkdir(mode=0o700, exist_ok=True)
        if _is_private(spare.lstat()):
            yield spare


def _is_private(folder: os.stat_result) -> bool:
    """The cache holds code, so a folder that other users can write to must not be used."""
    if sys.platform == "win32":
        return True
    return folder.st_uid == os.getuid() and folder.st_mode & 0o077 == 0 and S_ISDIR(folder.st_mode)
