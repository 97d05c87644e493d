"""An external engine's process, which may crash, hang or flood at any moment."""

import os
import shlex
import subprocess
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, cast

import psutil  # type: ignore[import-untyped, unused-ignore]

from kropki.arena.errors import ForfeitError, MatchError

MAX_REPLY_BYTES = 4_000_000
EXIT_SECONDS = 1


class EngineProcess:
    def __init__(self, command: str, timeout: float) -> None:
        self.timeout = timeout
        # Unlike a pipe, a file never fills up and blocks. Its last line explains a crash.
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
        self._stdin = cast(IO[bytes], self._process.stdin)
        self._stdout = cast(IO[bytes], self._process.stdout)
        self._io_thread = threading.Thread()
        self._children: list[psutil.Process] = []

    def ask(self, request: str, is_last: Callable[[str], bool]) -> list[str]:
        """Send a line, and return the lines of the reply up to the one that `is_last`."""
        replies: SimpleQueue[list[str] | ForfeitError] = SimpleQueue()
        # Writing can block as well as reading, and Windows has no timeout for either on a pipe.
        self._io_thread = threading.Thread(
            target=lambda: replies.put(self._exchange(request, is_last)), daemon=True
        )
        self._io_thread.start()
        try:
            reply = replies.get(timeout=self.timeout)
        except Empty:
            raise ForfeitError(f"gave no answer in {self.timeout:g} s") from None
        if isinstance(reply, ForfeitError):
            raise reply
        if not reply:
            raise ForfeitError(self._describe_crash())
        self._io_thread.join()
        self._log.truncate(0)
        return reply

    def cpu_seconds(self) -> float:
        """The time used so far, with that of its children, since a command may be a launcher."""
        self._children = descendants(self._process.pid) or self._children
        total = 0.0
        for pid in (self._process.pid, *(member.pid for member in self._children)):
            with suppress(psutil.Error):
                times = psutil.Process(pid).cpu_times()
                total += times.user + times.system + times.children_user + times.children_system
        return total

    def close(self, quit_command: str | None = None) -> None:
        """End the process and all that it started, after a chance to leave by itself."""
        process = self._process
        children = self._children + (descendants(process.pid) if process.poll() is None else [])
        if not self._io_thread.is_alive():
            with suppress(OSError, subprocess.TimeoutExpired):
                with self._stdin:
                    if quit_command:
                        self._send(quit_command)
                process.wait(EXIT_SECONDS)
        kill_all(children)
        process.kill()
        process.wait()
        if self._io_thread.is_alive():
            self._io_thread.join(EXIT_SECONDS)
        # Closing a pipe would wait for a thread that is still stuck in it.
        for pipe in () if self._io_thread.is_alive() else (self._stdin, self._stdout):
            with suppress(OSError):
                pipe.close()
        self._log.close()

    def _exchange(self, request: str, is_last: Callable[[str], bool]) -> list[str] | ForfeitError:
        """The reply, which is empty if the engine is gone."""
        lines: list[str] = []
        room = MAX_REPLY_BYTES
        with suppress(OSError):
            self._send(request)
            while data := self._stdout.readline(room):
                room -= len(data)
                if not room:
                    return ForfeitError(f"wrote {MAX_REPLY_BYTES:,} bytes without an answer")
                line = data.decode(errors="replace").strip()
                if line or lines:
                    lines.append(line)
                    if is_last(line):
                        return lines
        return []

    def _send(self, line: str) -> None:
        self._stdin.write(f"{line}\n".encode())
        self._stdin.flush()

    def _describe_crash(self) -> str:
        try:
            what = f"exited with status {self._process.wait(EXIT_SECONDS)}"
        except subprocess.TimeoutExpired:
            what = "closed its connection"
        self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - 1000))
        said = self._log.read().decode(errors="replace").strip().splitlines()
        return f"{what}: {said[-1].strip():.200}" if said else what


def descendants(pid: int) -> list[psutil.Process]:
    try:
        return list(psutil.Process(pid).children(recursive=True))
    except psutil.Error:
        return []


def kill_all(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
