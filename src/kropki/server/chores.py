"""Work that no request waits for."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from kropki.server.refusals import RefusedError
from kropki.server.storage.errors import DatabaseError

log = logging.getLogger(__name__)


class Chores:
    """Tasks whose failures are logged. All that matters is tried again by the steward."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[object]] = set()

    def start(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[object]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    async def stop(self) -> None:
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._tasks.remove(task)
        error = None if task.cancelled() else task.exception()
        # The steward reports the database once, and a refusal means that the table has moved on.
        if error and not isinstance(error, DatabaseError | RefusedError):
            log.error("a background task failed", exc_info=error)
