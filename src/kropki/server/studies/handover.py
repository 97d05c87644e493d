"""A file on its way from the desktop program to the page, which cannot read the disk itself.

A copy waits in the user's cache folder, so it reaches whichever of their servers is running.
"""

import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import fastapi
from platformdirs import user_cache_path

from kropki.app.tokens import ID_PATTERN, new_id
from kropki.records.files import naming, read_bytes
from kropki.server.people.callers import Known

_MAX_WAIT_SECONDS = 24 * 3600

router = fastapi.APIRouter(prefix="/page/handover")


def hand_over(file: Path) -> str:
    """The end of the address at which the page shows this file, once."""
    with naming(file):
        content = read_bytes(file)
    name = new_id()
    _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    # A copy stays if no browser has come for it.
    for copy in _folder().iterdir():
        with suppress(OSError):
            if time.time() - copy.stat().st_mtime > _MAX_WAIT_SECONDS:
                copy.unlink()
    (_folder() / name).write_bytes(content)
    return f"/#/open/{name}"


@router.post("/{name}")
def take(name: Annotated[str, fastapi.Path(pattern=ID_PATTERN)], _: Known) -> fastapi.Response:
    copy = _folder() / name
    try:
        content = copy.read_bytes()
        copy.unlink()
    except FileNotFoundError:
        raise fastapi.HTTPException(404, "this file has been opened already") from None
    return fastapi.Response(content, media_type="application/octet-stream")


def _folder() -> Path:
    return user_cache_path("kropki", appauthor=False) / "handover"
