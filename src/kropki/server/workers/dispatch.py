"""The app's `Workers`: files go to other processes, and slow work on a table to a thread."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from time import perf_counter, thread_time

from kropki.app.errors import Refusal, RefusedError
from kropki.app.host import T
from kropki.app.tasks import KeyedLocks
from kropki.server.rates import MAX_FILE_SECONDS, REFEREE_SECONDS, Throttle
from kropki.server.workers.pool import Pool

_PROCESSES, _THREADS = 2, 4


class Dispatcher(Pool):
    def __init__(self, throttle: Throttle) -> None:
        super().__init__(_PROCESSES, MAX_FILE_SECONDS)
        self._throttle = throttle
        self._threads = ThreadPoolExecutor(_THREADS)
        self._thread_locks = KeyedLocks()
        """A caller has at most one thread, so the others stay free."""

    async def run_on_table(self, caller: str | None, work: Callable[[], T], *, slow: bool) -> T:
        """The processor time is charged to the caller, who is refused while in debt."""
        if not (caller or slow):
            return work()
        # Only a thread needs the clock that leaves out waiting, which costs a system call.
        clock, seconds = thread_time if slow else perf_counter, 0.0

        def timed() -> T:
            nonlocal seconds
            started = clock()
            try:
                return work()
            finally:
                seconds = clock() - started

        async with self._thread_locks.of(caller) if caller and slow else nullcontext():
            if caller and self._throttle.charge(REFEREE_SECONDS, caller, 0) < 0:
                raise RefusedError(Refusal.TOO_MUCH_WORK)
            try:
                return await asyncio.wrap_future(self._threads.submit(timed)) if slow else timed()
            finally:
                if caller:
                    self._throttle.charge(REFEREE_SECONDS, caller, seconds)
