"""Getting the compiled engine ready. Importing this does not load Numba."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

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

            warmup.run_classic()
            warmup.run_learned()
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
    done: set[str] = set()
    lock = threading.Lock()

    def count(name: str) -> None:
        with lock:
            done.add(name)
            # Writing the index counts as a last step, so that 1 means ready.
            progress(len(done) / (len(jit.defined) + 1))

    from kropki.engine import jit, warmup

    with jit.watching_compiler(count):
        with _helper_process(count):
            warmup.run_classic()
        warmup.run_learned()
    cache.write(INDEX, " ".join(jit.files_in_use).encode())
    progress(1)


@contextmanager
def _helper_process(on_compiled: Callable[[str], None]) -> Iterator[None]:
    """Compiles the learned search into the cache meanwhile. If it fails, the wait is longer."""
    helper = None
    if (os.cpu_count() or 1) > 1 and sys.executable:
        with suppress(OSError):
            helper = subprocess.Popen(
                # Without -P, a file in the folder where the user stands could shadow a module.
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                text=True,
            )
    if helper is None:
        yield
        return

    def listen(names: Iterable[str]) -> None:
        for name in names:
            on_compiled(name.strip())

    listener = threading.Thread(target=listen, args=(helper.stdout,), daemon=True)
    listener.start()
    with helper:
        try:
            yield
            helper.wait()
        finally:
            helper.kill()
            listener.join()


def _run_helper() -> None:
    # The pipe that closes with the parent is moved off standard input, because on Windows some
    # libraries hang as they load while that is being read.
    parent_pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=_end_with_parent, args=(parent_pipe,), daemon=True).start()

    from kropki.engine import jit, warmup

    with jit.watching_compiler(lambda name: print(name, flush=True)):
        warmup.run_learned()


def _end_with_parent(parent_pipe: int) -> None:
    os.read(parent_pipe, 1)
    os._exit(1)


if __name__ == "__main__":
    _run_helper()
