"""Processes that start when they are needed and end when they are idle."""

import asyncio
import logging
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from kropki.server.jobs.worker import HEADER, framed
from kropki.server.pacing import Queues
from kropki.server.refusals import RefusedError

T = TypeVar("T")

_IDLE_SECONDS = 120
log = logging.getLogger(__name__)


class _Worker:
    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None
        self._retirement: asyncio.TimerHandle | None = None

    async def run(self, job: bytes, stop: asyncio.Event, seconds: float) -> tuple[bool, Any]:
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
                process.stdin.write(framed(job))
                (size,) = HEADER.unpack(await process.stdout.readexactly(HEADER.size))
                result: tuple[bool, Any] = pickle.loads(await process.stdout.readexactly(size))
        except BaseException:
            self.end()
            raise
        finally:
            interruption.cancel()
        self._retirement = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self.end)
        return result

    def end(self) -> asyncio.subprocess.Process | None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
        return process


class Pool:
    """Callers take turns: each has at most one job running or next in line."""

    def __init__(self, size: int, longest_job: float) -> None:
        self.size, self._longest_job = size, longest_job
        self._workers = [_Worker() for _ in range(size)]
        # The last one used is warm, and may still hold the search tree of the same game.
        self._idle: asyncio.LifoQueue[_Worker] = asyncio.LifoQueue()
        for worker in self._workers:
            self._idle.put_nowait(worker)
        self._queues = Queues()

    async def run(
        self, caller: str, function: Callable[..., T], *args: Any, stop: asyncio.Event | None = None
    ) -> T:
        """Return or raise what the function does. Setting `stop` sets `worker.interrupted`."""
        stop = stop or asyncio.Event()
        async with self._queues.of(caller):
            worker = await self._idle.get()
            try:
                if stop.is_set():
                    raise RefusedError("busy")
                job = pickle.dumps((function, args))
                succeeded, result = await worker.run(job, stop, self._longest_job)
            except TimeoutError:
                log.warning("%s was stopped after %g s", function.__name__, self._longest_job)
                raise RefusedError("too_much_work") from None
            except (EOFError, OSError) as error:
                log.error("a process died during %s: %r", function.__name__, error)
                raise RefusedError("busy") from None
            finally:
                self._idle.put_nowait(worker)
        if not succeeded:
            raise result
        value: T = result
        return value

    async def close(self) -> None:
        for worker in self._workers:
            if process := worker.end():
                await process.wait()


async def _start() -> asyncio.subprocess.Process:
    return await asyncio.create_subprocess_exec(
        sys.executable,
        # Without -P, a file in the folder where the user stands could shadow a module.
        *("-P", "-c", "from kropki.server.jobs.worker import main; main()"),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        # Ctrl+C at the terminal is for the server, which ends its workers itself. A new session
        # would do that too, but Linux gives each session an equal share, whatever its priority.
        process_group=0,
    )


async def _interrupt(pipe: asyncio.StreamWriter, stop: asyncio.Event) -> None:
    await stop.wait()
    pipe.write(framed(b""))
