"""The app's `Engine`, in a pool of processes. It is compiled once, before its first job."""

import asyncio
import logging
import os
from collections.abc import Callable
from typing import Any

from kropki.app.errors import EngineError, Refusal, RefusedError
from kropki.app.fields import Json
from kropki.app.host import BAD_INPUT, Args, EngineTask, T
from kropki.app.tasks import BackgroundTasks
from kropki.coach.comparing import Analyser
from kropki.engine.compiling import is_compiled
from kropki.rules.move import Move
from kropki.server.workers import engine_jobs
from kropki.server.workers.pool import Pool

_MAX_PROCESSES = 4
_MAX_JOB_SECONDS = 600
"""Enough for the first compilation on a slow and busy machine."""
log = logging.getLogger(__name__)


class PooledEngine:
    def __init__(self, tasks: BackgroundTasks) -> None:
        self.capacity = min(max((os.cpu_count() or 1) - 1, 1), _MAX_PROCESSES)
        # Where the compiled engine could not be stored, it lives only in these processes.
        self._pool = Pool(self.capacity, _MAX_JOB_SECONDS, may_retire=is_compiled)
        self._tasks = tasks
        self._compiled = False
        self._compiling: asyncio.Task[object] | None = None

    @property
    def ready(self) -> bool:
        self._compiled = self._compiled or is_compiled()
        return self._compiled and self._pool.progress is None

    @property
    def progress(self) -> float | None:
        """How much of the engine is compiled, from 0 to 1, or None unless that is under way."""
        # Every page's ping asks this, so it reads no file.
        if self._compiling and not self._compiling.done():
            return self._pool.progress or 0.0
        return self._pool.progress

    def prepare(self) -> None:
        """Compile the engine, if it never was."""
        if not (self.ready or self._compiled or self._compiling):
            self._compiling = self._tasks.start(self._compile())

    def preload(self, caller: str) -> None:
        if self.ready:
            self._tasks.start(self._run(caller, engine_jobs.compile_engine))

    async def choose(
        self, caller: str, task: EngineTask, seconds: float, stop: asyncio.Event
    ) -> Move:
        return await self._run(caller, engine_jobs.choose, task, seconds, stop=stop)

    async def accepts_finish(self, caller: str, task: EngineTask, stop: asyncio.Event) -> bool:
        return await self._run(caller, engine_jobs.accepts_finish, task, stop=stop)

    async def analyse(self, caller: str, job: Callable[[Analyser, *Args], T], *args: *Args) -> T:
        result: T = await self._run(caller, engine_jobs.with_analyser, job, *args)
        return result

    async def analyse_live(
        self, caller: str, question: bytes, seconds: float, stop: asyncio.Event
    ) -> Json | None:
        # A caller's jobs run one at a time, and their game's move must not wait for this one.
        own_queue, job = f"{caller} analysing", engine_jobs.analyse_live
        try:
            return await self._run(own_queue, job, caller, question, seconds, stop=stop)
        except RefusedError:
            if stop.is_set():
                return None
            raise

    async def close(self) -> None:
        await self._pool.close()

    async def _run(
        self, caller: str, job: Callable[..., T], *args: Any, stop: asyncio.Event | None = None
    ) -> T:
        """A job that fails is tried once more, for which the pool starts a new process."""
        self.prepare()
        if self._compiling and not self._compiling.done():
            await asyncio.wait([self._compiling])
        for _ in range(2):
            try:
                return await self._pool.run(caller, job, *args, stop=stop)
            except BAD_INPUT:
                raise
            except Exception as error:
                is_stopped = stop is not None and stop.is_set()
                if isinstance(error, RefusedError) and (is_stopped or error.code != Refusal.BUSY):
                    raise
                log.debug("%s failed: %r", job.__name__, error)
                failure = error
        if isinstance(failure, RefusedError):
            raise failure
        raise EngineError(f"the engine failed in {job.__name__}") from failure

    async def _compile(self) -> None:
        try:
            await self._pool.run("", engine_jobs.compile_engine)
            if is_compiled():
                # The compiler holds much memory that a process which only loads never needs.
                await self._pool.close()
        finally:
            # After a failure, each job tries for itself, and its caller hears of the result.
            self._compiled = True
