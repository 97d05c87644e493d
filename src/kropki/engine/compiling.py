"""Getting the compiled engine ready. Importing this does not load Numba."""

import threading
from collections.abc import Callable

from kropki.engine import cache

INDEX = "ready"
"""The cache file that lists all the others that the engine needs."""
_warming, _warm = threading.Lock(), threading.Event()


def is_compiled() -> bool:
    """Whether `warm_up` only has to load the engine."""
    index = cache.read(INDEX)
    return index is not None and all(map(cache.read, index.decode().split()))


def warm_up(progress: Callable[[float], None] = lambda share: None) -> None:
    """Compile or load all that a move or an analysis needs, in any kind of game.

    While it compiles, `progress` gets the share of the engine's functions that is done, 0 to 1.
    """
    with _warming:
        if _warm.is_set():
            return
        cache.prune()
        if is_compiled():
            from kropki.engine import warmup

            warmup.warm_up_levels()
        else:
            _compile(progress)
        _warm.set()


def warm_up_aloud(say: Callable[[str], None]) -> None:
    """`warm_up` for a terminal, with a line for each tenth of a compilation."""
    said = -1

    def progress(share: float) -> None:
        nonlocal said
        if (tenths := int(10 * share)) > said:
            said = tenths
            say(f"Compiling the engine, which is needed only once: {10 * tenths}%")

    warm_up(progress)


def _compile(progress: Callable[[float], None]) -> None:
    progress(0)
    from kropki.engine import jit, warmup

    due, done = {name for name in jit.defined if ".classic." not in name}, set[str]()

    def count(name: str) -> None:
        done.add(name)
        # Writing the index counts as a last step, so that 1 means ready.
        progress(len(done) / (len(due) + 1))

    with jit.watching_compiler(count):
        warmup.warm_up_levels()
    cache.write(INDEX, " ".join(jit.files_in_use).encode())
    progress(1)
