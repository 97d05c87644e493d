"""A real server in a process of its own."""

import gc
import multiprocessing
import os
import re
import sys
import tempfile
import time
from pathlib import Path

import httpx
import pytest

from kropki.server.network.site import Site

# Importing these takes most of a server's start, so it is done once, in a process that then forks.
# The server's own modules are left out, as a prelude may change them. Windows cannot fork.
PROCESSES = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
PROCESSES.set_forkserver_preload(
    [
        *("alembic.command", "fastapi", "pydantic.v1", "sqlalchemy.dialects.sqlite", "uvicorn"),
        *("httpx", "kropki", "pytest", "typer", "websockets.server"),
    ]
)


def _serve(prelude, arguments, environment, folder):
    os.environ.clear()
    os.environ.update(environment)
    for stream, name in ((sys.stdout, "output"), (sys.stderr, "log")):
        with (folder / name).open("ab") as file:
            os.dup2(file.fileno(), stream.fileno())
        stream.reconfigure(encoding="utf-8")
    sys.argv = ["kropki", "serve", "--no-browser", *arguments]
    try:
        exec(f"{prelude}\nfrom kropki.cli import main\nmain()", {})
    finally:
        # As Python does when it exits, which a fork does not. SQLite waits for its last cursor.
        gc.collect()


class RunningServer:
    """Started again after a stop or a kill, it has the same port and database."""

    def __init__(self, database, *options, prelude=""):
        """`prelude` is Python to run in the server first, such as to shorten a long wait."""
        self.database, self.options, self.prelude = database, options, prelude
        self.port = 0
        self.process = None
        self._files = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._streams = Path(self._files.name)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return (self._streams / "log").read_text(encoding="utf-8", errors="replace")

    @property
    def output(self):
        """Since the last start."""
        return (self._streams / "output").read_text(encoding="utf-8", errors="replace")

    def start(self):
        (self._streams / "output").write_bytes(b"")
        arguments = [*self.options, "--port", str(self.port), "--database", self.database]
        job = self.prelude, arguments, dict(os.environ), self._streams
        self.process = PROCESSES.Process(target=_serve, args=job, daemon=True)
        self.process.start()
        eventually(lambda: "\n" in self.output or not self.process.is_alive(), 120)
        address = re.search(r"http://\S+:(\d+)", self.output)
        assert address, self.log
        self.port = int(address[1])
        httpx.get(f"{self.url}/api/health", timeout=60, trust_env=False).raise_for_status()
        return self

    def stop(self):
        self.process.terminate()
        self.process.join(30)
        assert not self.process.is_alive()

    def kill(self):
        self.process.kill()
        self.process.join()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        if self.process.is_alive():
            self.stop()
        log = self.log
        self._files.cleanup()
        assert "Traceback" not in log, log


def eventually(check, seconds=30):
    """Wait for something that must happen. The limit only ends a failing test."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def network_address():
    """This computer's own, from which a test is to the server as another device is."""
    urls = Site("0.0.0.0", 1).shared_urls()
    if not urls:
        pytest.skip("this computer is on no network")
    return httpx.URL(urls[0]).host
