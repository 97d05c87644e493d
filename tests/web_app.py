"""The web app: one build for a whole run of the tests, and a plain file server for it."""

import os
import shutil
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from filelock import FileLock

from tests.helpers import ROOT, lacking

SUBFOLDER = "/games/kropki"


def build_once(folder):
    """The first of the test processes that share `folder` builds there, and the others wait."""
    if ready := os.environ.get("KROPKI_TEST_WEB_APP"):
        return Path(ready).resolve()
    if not (ROOT / "node_modules" / "pyodide").is_dir() or not shutil.which("wasm-ld"):
        lacking("building the web app needs `npm ci`, and wasm-ld on the PATH")
    app, failure = folder / "web-app", folder / "web-app.failure"
    with FileLock(folder / "web-app.lock"):
        if not app.exists() and not failure.exists():
            command = [sys.executable, "-m", "release", "web", "--out", app]
            run = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
            if run.returncode:
                failure.write_text(run.stdout + run.stderr, encoding="utf-8")
    assert not failure.exists(), failure.read_text(encoding="utf-8")
    return app


class FileServer:
    """Serves `folder` from a subfolder of its site. Started again, it has the same port."""

    def __init__(self, folder):
        self.folder, self.port = folder, 0
        self.requests = []
        """Every path that was asked for."""
        self.before_answering = lambda path: None
        """It may wait, or return an error's status to answer with."""
        self._server = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}{SUBFOLDER}"

    def start(self):
        self._server = _Server(("127.0.0.1", self.port), _Handler)
        self._server.site = self
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request, client_address):
        # A browser that reloads or closes hangs up in the middle of a file.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, request, client_address, server):
        super().__init__(request, client_address, server, directory=server.site.folder)

    def send_head(self):
        site = self.server.site
        site.requests.append(self.path)
        inside = self.path.startswith(f"{SUBFOLDER}/")
        if status := site.before_answering(self.path) if inside else 404:
            return self.send_error(status)
        self.path = self.path.removeprefix(SUBFOLDER)
        return super().send_head()

    def log_message(self, *_):
        pass
