"""Sharing the server's one interpreter, so that nobody's work keeps the others waiting."""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from time import thread_time
from typing import TypeVar
from weakref import WeakValueDictionary

from kropki.server.limits import JUDGING, Throttle
from kropki.server.refusals import RefusedError

T = TypeVar("T")

_THREADS = 4


class Queues:
    """A queue for each key. Whoever passes their own first takes one place in a common one."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def of(self, key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())


class Pacer:
    """Runs the referee's work, and charges its processor time to whoever asked for it."""

    def __init__(self, throttle: Throttle) -> None:
        self._throttle = throttle
        self._threads = ThreadPoolExecutor(_THREADS)
        self._queues = Queues()

    async def run(self, caller: str | None, work: Callable[[], T], *, aside: bool) -> T:
        """Work that may be long goes `aside`, to a thread, which the interpreter interrupts."""
        seconds = 0.0

        def timed() -> T:
            nonlocal seconds
            started = thread_time()
            try:
                return work()
            finally:
                seconds = thread_time() - started

        async with self._queues.of(caller) if caller and aside else nullcontext():
            if caller and self._throttle.charge(JUDGING, caller, 0) < 0:
                raise RefusedError("too_much_work")
            try:
                return await asyncio.wrap_future(self._threads.submit(timed)) if aside else timed()
            finally:
                if caller:
                    self._throttle.charge(JUDGING, caller, seconds)
