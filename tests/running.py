"""A real server in a process of its own."""

import re
import subprocess
import sys
import tempfile
import time

import httpx
import pytest

from kropki.server.network.site import Site


class RunningServer:
    """Started again after a stop or a kill, it has the same port and database."""

    def __init__(self, database, *options, prelude=""):
        """`prelude` is Python to run in the server first, such as to shorten a long wait."""
        self.database, self.options, self.prelude = database, options, prelude
        self.port = 0
        self.process = None
        self._log = tempfile.TemporaryFile("a+", encoding="utf-8")  # noqa: SIM115

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read()

    def start(self):
        program = f"{self.prelude}\nfrom kropki.cli import main\nmain()"
        command = [sys.executable, "-c", program, "serve", "--no-browser", *self.options]
        command += ["--port", str(self.port), "--database", self.database]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=self._log, encoding="utf-8"
        )
        address = re.search(r"http://\S+:(\d+)", self.process.stdout.readline())
        assert address, self.log
        self.port = int(address[1])
        httpx.get(f"{self.url}/api/health", timeout=60, trust_env=False).raise_for_status()
        return self

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=30)

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.stop()
        log = self.log
        self._log.close()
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
