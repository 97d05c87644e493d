"""Background tasks and locks, for one event loop."""

import asyncio
import logging
from collections.abc import Coroutine, Hashable
from typing import Any
from weakref import WeakValueDictionary

from kropki.app.errors import RefusedError, StoreError

log = logging.getLogger(__name__)


class BackgroundTasks:
    """Work that no request waits for. Failures are logged, and the scheduler tries again."""

    def __init__(self) -> None:
        self.running: set[asyncio.Task[object]] = set()

    def start(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[object]:
        task = asyncio.create_task(work)
        self.running.add(task)
        task.add_done_callback(self._finished)
        return task

    async def stop(self) -> None:
        while self.running:
            for task in self.running:
                task.cancel()
            await asyncio.wait(self.running)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self.running.remove(task)
        error = None if task.cancelled() else task.exception()
        # The host reports a failing store once, and a refusal only means that a table has changed.
        if error and not isinstance(error, StoreError | RefusedError):
            log.error("a background task failed", exc_info=error)


class KeyedLocks:
    """A lock for each key, which is forgotten when nobody holds it or waits for it.

    Taking a caller's own lock before a shared one is fair: each has one place in the shared queue.
    """

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def of(self, key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())
