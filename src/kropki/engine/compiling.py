"""Getting the compiled engine ready. Importing this is cheap."""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

from kropki.engine.cache import cache_folder

READY = "ready"


def is_compiled() -> bool:
    """Whether `warm_up` only has to load the engine."""
    return (cache_folder() / READY).exists()


@cache
def warm_up() -> None:
    """Compile or load all that a move or an analysis needs, in any kind of game."""
    with _learned_search_compiled_aside():
        from kropki.engine.rehearsal import rehearse_classic, rehearse_learned

        rehearse_classic()
    rehearse_learned()
    with suppress(OSError):
        (cache_folder() / READY).touch()


@contextmanager
def _learned_search_compiled_aside() -> Iterator[None]:
    """A second process fills the cache meanwhile. If it fails, the wait is only longer."""
    helper = None
    if not is_compiled() and (os.cpu_count() or 1) > 1 and sys.executable:
        # Without -P, a file in the folder where the user stands could shadow a module.
        command = [sys.executable, "-P", "-m", __name__]
        with suppress(OSError):
            helper = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
    if helper is None:
        yield
        return
    with helper:
        yield
        helper.wait()


def _help() -> None:
    """On Windows, some libraries hang as they load if standard input is being read."""
    lifeline = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=_end_with_parent, args=(lifeline,), daemon=True).start()

    from kropki.engine.rehearsal import rehearse_learned

    rehearse_learned()


def _end_with_parent(lifeline: int) -> None:
    os.read(lifeline, 1)
    os._exit(1)


if __name__ == "__main__":
    _help()
