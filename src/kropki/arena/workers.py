"""Where games are played. `cluster` has the workers of other machines."""

import multiprocessing
import os
import signal
import threading
from abc import abstractmethod
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack
from functools import cached_property
from itertools import islice
from multiprocessing.connection import Connection
from typing import TypeVar

from kropki.arena.errors import MatchError
from kropki.arena.process import descendants, kill_all

Task = TypeVar("Task")
Output = TypeVar("Output")


class Workers(ExitStack):
    """Closing them, or leaving their `with` block, abandons whatever is under way."""

    @abstractmethod
    def run(
        self, job: Callable[[Task], Output], tasks: Iterable[Task], threads: int = 1
    ) -> Generator[Output, None, None]:
        """The output of each task, in the order in which they end. Each takes `threads` cores.

        A job may be run again if its worker is lost, so it must leave nothing behind.
        """


class LocalWorkers(Workers):
    """Runs jobs in this process, or in a pool that starts when it is first needed."""

    def __init__(self, count: int) -> None:
        super().__init__()
        self._count = count

    @cached_property
    def _pool(self) -> ProcessPoolExecutor:
        # Forking is unsafe beside threads, and Windows lacks it.
        context = multiprocessing.get_context("spawn")
        workers_end, parents_end = context.Pipe(duplex=False)
        pool = ProcessPoolExecutor(self._count, context, _start_worker, (workers_end,))
        for step in (workers_end.close, pool.shutdown, parents_end.close):
            self.callback(step)
        return pool

    def run(
        self, job: Callable[[Task], Output], tasks: Iterable[Task], threads: int = 1
    ) -> Generator[Output, None, None]:
        if self._count == 1:
            yield from map(job, tasks)
            return
        waiting = iter(tasks)
        running: set[Future[Output]] = set()
        try:
            while True:
                for task in islice(waiting, self._count - len(running)):
                    running.add(self._pool.submit(job, task))
                if not running:
                    return
                ended, running = wait(running, return_when=FIRST_COMPLETED)
                yield from (future.result() for future in ended)
        except BrokenProcessPool:
            raise MatchError("a process that played the games has died") from None


def _start_worker(pipe: Connection) -> None:
    # Ctrl+C reaches every process at the terminal, but only the parent should act on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_parent, args=(pipe,), daemon=True).start()


def _end_with_the_parent(pipe: Connection) -> None:
    """The pipe closes when the parent ends in any way, even by a kill."""
    try:
        pipe.recv()
    except (EOFError, OSError):
        kill_all(descendants(os.getpid()))
        os._exit(0)
