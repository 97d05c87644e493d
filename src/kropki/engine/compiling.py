"""Getting the compiled engine ready. Importing this is cheap."""

from contextlib import suppress
from functools import cache

from kropki.engine.cache import cache_folder

READY = "ready"


def is_compiled() -> bool:
    """Whether `warm_up` only has to load the engine."""
    return (cache_folder() / READY).exists()


def warm_up(*, learned: bool = False) -> None:
    """Compile or load all that a move or an analysis needs. No level needs the learned search."""
    _warm_up_classic()
    if learned:
        _warm_up_learned()


@cache
def _warm_up_learned() -> None:
    from kropki.engine.rehearsal import rehearse_learned

    rehearse_learned()


@cache
def _warm_up_classic() -> None:
    from kropki.engine.rehearsal import rehearse

    rehearse()
    with suppress(OSError):
        (cache_folder() / READY).touch()
