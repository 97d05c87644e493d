"""Getting the compiled engine ready. Importing this is cheap."""

from contextlib import suppress
from functools import cache

from kropki.engine.cache import cache_folder

READY = "ready"


def is_compiled() -> bool:
    """Whether `warm_up` only has to load the engine."""
    return (cache_folder() / READY).exists()


@cache
def warm_up() -> None:
    """Compile or load all that a move or an analysis needs."""
    from kropki.engine.rehearsal import rehearse

    rehearse()
    with suppress(OSError):
        (cache_folder() / READY).touch()
