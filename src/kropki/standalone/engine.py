"""The app's `Engine`. It has a worker of its own, so that the app answers while it thinks."""

import asyncio
import pickle
import traceback
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import Any, Protocol

from kropki import engine_jobs
from kropki.app.errors import EngineError, RefusedError
from kropki.app.fields import Json
from kropki.app.host import BAD_INPUT, Args, EngineTask, T
from kropki.coach.comparing import Analyser
from kropki.rules.move import Move

Send = Callable[[bytes, asyncio.Event], Awaitable[bytes]]
"""Has `run_job` called in the engine's worker, and passes the stop on. May raise EngineError."""
_POLL_SECONDS = {engine_jobs.choose: 0.1, engine_jobs.analyse_live: 0.02}
"""The jobs that can be stopped, and how often each looks whether it has been."""


class Buffer(Protocol):
    """A Uint8Array."""

    def to_bytes(self) -> bytes: ...


class WorkerEngine:
    capacity = 1

    def __init__(self, send: Send) -> None:
        self._send = send

    async def choose(
        self, caller: str, task: EngineTask, seconds: float, stop: asyncio.Event
    ) -> Move:
        return await self._run(stop, engine_jobs.choose, task, seconds)

    async def accepts_finish(self, caller: str, task: EngineTask, stop: asyncio.Event) -> bool:
        return await self._run(stop, engine_jobs.accepts_finish, task)

    async def analyse(self, caller: str, job: Callable[[Analyser, *Args], T], *args: *Args) -> T:
        result: T = await self._run(asyncio.Event(), engine_jobs.with_analyser, job, *args)
        return result

    async def analyse_live(
        self, caller: str, question: bytes, seconds: float, stop: asyncio.Event
    ) -> Json | None:
        return await self._run(stop, engine_jobs.analyse_live, caller, question, seconds)

    async def _run(self, stop: asyncio.Event, job: Callable[..., T], *args: Any) -> T:
        result: T | Exception = pickle.loads(await self._send(pickle.dumps((job, args)), stop))
        if isinstance(result, Exception):
            raise result
        return result


def run_job(pickled: Buffer, is_stopped: Callable[[], bool]) -> bytes:
    """What `worker.js` calls in the engine's worker. It answers with a result or an exception."""
    job, args = pickle.loads(pickled.to_bytes())
    stop = [_Stop(is_stopped, _POLL_SECONDS[job])] if job in _POLL_SECONDS else []
    try:
        result = job(*args, *stop)
    except (RefusedError, *BAD_INPUT) as error:
        result = error
    except Exception:
        result = EngineError(traceback.format_exc())
    return pickle.dumps(result)


class _Stop:
    """Asking the browser takes a millisecond or so, and a search asks far too often for that."""

    def __init__(self, is_stopped: Callable[[], bool], interval: float) -> None:
        self._is_stopped, self._interval = is_stopped, interval
        self._stopped, self._next = False, 0.0

    def is_set(self) -> bool:
        if not self._stopped and monotonic() >= self._next:
            self._stopped, self._next = self._is_stopped(), monotonic() + self._interval
        return self._stopped
