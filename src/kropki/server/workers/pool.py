"""Processes that start when they are needed and end when they are idle."""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from kropki.app.errors import Refusal, RefusedError
from kropki.app.host import BAD_INPUT, Args, T
from kropki.app.tasks import KeyedLocks
from kropki.server.workers.worker import HEADER, framed

_IDLE_SECONDS = 120
log = logging.getLogger(__name__)


class _Worker:
    def __init__(self, may_retire: Callable[[], bool]) -> None:
        self.progress: float | None = None
        self.caller: str | None = None
        """Of its last job."""
        self._may_retire = may_retire
        self._process: asyncio.subprocess.Process | None = None
        self._retirement: asyncio.TimerHandle | None = None

    async def run(self, call: bytes, stop: asyncio.Event, seconds: float) -> tuple[bool, Any]:
        if self._retirement:
            self._retirement.cancel()
        if not self._process or self._process.returncode is not None:
            self._process = await _start()
        process = self._process
        assert process.stdin
        assert process.stdout
        interruption = asyncio.create_task(_interrupt(process.stdin, stop))
        try:
            async with asyncio.timeout(seconds):
                process.stdin.write(framed(call))
                while (reply := await _read_reply(process.stdout))[0] is None:
                    self.progress = reply[1] if reply[1] < 1 else None
        except BaseException:
            self.end()
            raise
        finally:
            self.progress = None
            interruption.cancel()
        succeeded, result = reply
        if succeeded or isinstance(result, BAD_INPUT):
            self._retirement = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self.retire)
        else:
            # The fault may have left the process in a state that the next job should not meet.
            self.end()
            await process.wait()
        return bool(succeeded), result

    def retire(self) -> None:
        if self._may_retire():
            self.end()

    def end(self) -> asyncio.subprocess.Process | None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
        return process


class Pool:
    """Callers take turns: each has at most one job running or next in line.

    An idle process ends only if `may_retire` says that another could cheaply take its place.
    """

    def __init__(
        self, size: int, max_seconds: float, may_retire: Callable[[], bool] = lambda: True
    ) -> None:
        self._max_seconds = max_seconds
        self._workers = [_Worker(may_retire) for _ in range(size)]
        self._idle = list(self._workers)
        """The last used last."""
        self._vacancies = asyncio.Semaphore(size)
        self._caller_locks = KeyedLocks()

    @property
    def progress(self) -> float | None:
        """The least that a running job has reported, short of 1."""
        return min((w.progress for w in self._workers if w.progress is not None), default=None)

    async def run(
        self,
        caller: str,
        job: Callable[[*Args], T],
        *args: *Args,
        stop: asyncio.Event | None = None,
    ) -> T:
        """Return or raise what the job does. Setting `stop` sets `worker.interrupted`."""
        stop = stop or asyncio.Event()
        async with self._caller_locks.of(caller), self._worker_for(caller, stop) as worker:
            try:
                call = pickle.dumps((job, args))
                succeeded, result = await worker.run(call, stop, self._max_seconds)
            except TimeoutError:
                log.warning("%s was stopped after %g s", job.__name__, self._max_seconds)
                raise RefusedError(Refusal.TOO_MUCH_WORK) from None
            except (EOFError, OSError) as error:
                log.error("a process died during %s: %r", job.__name__, error)
                raise RefusedError(Refusal.BUSY) from None
        if not succeeded:
            raise result
        value: T = result
        return value

    async def close(self) -> None:
        for worker in self._workers:
            if process := worker.end():
                await process.wait()

    @asynccontextmanager
    async def _worker_for(self, caller: str, stop: asyncio.Event) -> AsyncIterator[_Worker]:
        """The caller's last may still hold their search tree. Otherwise the last used is warm."""
        # A stopped job must not queue, as its caller's next job waits behind it.
        _check_wanted(stop)
        async with self._vacancies:
            _check_wanted(stop)
            worker = next((w for w in reversed(self._idle) if w.caller == caller), self._idle[-1])
            self._idle.remove(worker)
            worker.caller = caller
            try:
                yield worker
            finally:
                self._idle.append(worker)


def _check_wanted(stop: asyncio.Event) -> None:
    if stop.is_set():
        raise RefusedError(Refusal.BUSY)


async def _read_reply(pipe: asyncio.StreamReader) -> tuple[bool | None, Any]:
    (size,) = HEADER.unpack(await pipe.readexactly(HEADER.size))
    reply: tuple[bool | None, Any] = pickle.loads(await pipe.readexactly(size))
    return reply


async def _start() -> asyncio.subprocess.Process:
    return await asyncio.create_subprocess_exec(
        sys.executable,
        # Without -P, a file in the folder where the user stands could shadow a module.
        *("-P", "-c", "from kropki.server.workers.worker import main; main()"),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        # Ctrl+C at the terminal is for the server, which ends its workers itself. A new session
        # would do that too, but Linux gives each session an equal share, whatever its priority.
        # uvloop does not know `process_group`.
        preexec_fn=getattr(os, "setpgrp", None),
    )


async def _interrupt(pipe: asyncio.StreamWriter, stop: asyncio.Event) -> None:
    await stop.wait()
    pipe.write(framed(b""))
