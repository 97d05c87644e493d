"""An outside engine's process, which may crash, hang or flood at any moment."""

import os
import shlex
import subprocess
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO

import psutil  # type: ignore[import-untyped, unused-ignore]

from kropki.arena.errors import ForfeitError, MatchError

MAX_REPLY_BYTES = 4_000_000
EXIT_SECONDS = 1


class EngineProcess:
    def __init__(self, command: str) -> None:
        # A file takes any amount of chatter without a reader, and keeps a crash's last words.
        self._log = tempfile.TemporaryFile("a+b")  # noqa: SIM115
        try:
            self._process = subprocess.Popen(
                command if os.name == "nt" else shlex.split(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
            )
        except (OSError, ValueError) as error:
            self._log.close()
            cause = getattr(error, "strerror", None) or error
            raise MatchError(f"cannot start {command!r}: {cause}") from None
        self._talker: threading.Thread | None = None
        self._family: list[psutil.Process] = []

    def ask(self, request: str, is_last: Callable[[str], bool], timeout: float) -> list[str]:
        """Send a line, and return the lines of the reply up to the one that `is_last`."""
        replies: SimpleQueue[list[str] | ForfeitError | None] = SimpleQueue()
        # Writing can block as well as reading, and Windows has no timeout for either on a pipe.
        self._talker = threading.Thread(
            target=lambda: replies.put(self._talk(request, is_last)), daemon=True
        )
        self._talker.start()
        try:
            reply = replies.get(timeout=timeout)
        except Empty:
            raise ForfeitError(f"gave no answer in {timeout:g} s") from None
        if reply is None:
            raise ForfeitError(self._describe_crash())
        if isinstance(reply, ForfeitError):
            raise reply
        self._talker.join()
        self._log.truncate(0)
        return reply

    def cpu_seconds(self) -> float:
        """The time used so far, with that of its children, since a command may be a launcher."""
        self._family = _descendants(self._process.pid) or self._family
        total = 0.0
        for pid in (self._process.pid, *(member.pid for member in self._family)):
            with suppress(psutil.Error):
                times = psutil.Process(pid).cpu_times()
                total += times.user + times.system + times.children_user + times.children_system
        return total

    def close(self, farewell: str | None = None) -> None:
        """End the process and all that it started, after a chance to leave by itself."""
        process = self._process
        family = self._family + (_descendants(process.pid) if process.poll() is None else [])
        if not (self._talker and self._talker.is_alive()):
            with suppress(OSError, subprocess.TimeoutExpired):
                assert process.stdin
                with process.stdin:
                    if farewell:
                        _send(process.stdin, farewell)
                process.wait(EXIT_SECONDS)
        _kill(family)
        process.kill()
        process.wait()
        if self._talker:
            self._talker.join(EXIT_SECONDS)
        # Closing a pipe would wait for a thread that is still stuck in it.
        if not (self._talker and self._talker.is_alive()):
            for pipe in (process.stdin, process.stdout):
                with suppress(OSError):
                    assert pipe
                    pipe.close()
        self._log.close()

    def _talk(
        self, request: str, is_last: Callable[[str], bool]
    ) -> list[str] | ForfeitError | None:
        """The reply, or None if the engine is gone."""
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin
        assert stdout
        lines: list[str] = []
        room = MAX_REPLY_BYTES
        with suppress(OSError):
            _send(stdin, request)
            while data := stdout.readline(room):
                room -= len(data)
                if not room:
                    return ForfeitError(f"wrote {MAX_REPLY_BYTES:,} bytes without an answer")
                line = data.decode(errors="replace").strip()
                if line or lines:
                    lines.append(line)
                    if is_last(line):
                        return lines
        return None

    def _describe_crash(self) -> str:
        try:
            what = f"exited with status {self._process.wait(EXIT_SECONDS)}"
        except subprocess.TimeoutExpired:
            what = "closed its connection"
        self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - 1000))
        said = self._log.read().decode(errors="replace").strip().splitlines()
        return f"{what}: {said[-1].strip():.200}" if said else what


def kill_descendants(pid: int) -> None:
    _kill(_descendants(pid))


def _descendants(pid: int) -> list[psutil.Process]:
    try:
        return list(psutil.Process(pid).children(recursive=True))
    except psutil.Error:
        return []


def _kill(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()


def _send(pipe: IO[bytes], line: str) -> None:
    pipe.write(f"{line}\n".encode())
    pipe.flush()
