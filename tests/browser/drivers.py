"""Firefox and WebKit as a system has them, which Playwright cannot drive.

Both give the same few commands: `go`, `resize`, `run` and `click`.
"""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress
from itertools import count

import httpx
from websockets.sync.client import connect

from tests.helpers import lacking
from tests.running import eventually

# With no names and no proxy, Firefox's own background requests go nowhere.
FIREFOX_PREFERENCES = """user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);"""


@contextmanager
def running(command, **options):
    """A program, which is ended together with the processes that it has started."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def click_at(x, y):
    steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
    steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


class WebKit:
    """By the W3C's WebDriver protocol."""

    def __init__(self, client):
        self._client, self._session = client, "session"
        self._session += "/" + self._post("", capabilities={})["sessionId"]

    def _post(self, path, **body):
        answer = self._client.post(self._session + path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def go(self, url):
        self._post("/url", url=url)

    def resize(self, width, height):
        self._post("/window/rect", width=width, height=height)

    def run(self, script):
        return self._post("/execute/sync", script=script, args=[])

    def click(self, x, y):
        self._post("/actions", actions=click_at(x, y))


@contextmanager
def webkit():
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        lacking("the WebKit tests need WebKitWebDriver and xvfb-run on the PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1000x24"]
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False)

    def is_ready():
        with suppress(httpx.ConnectError):
            return client.get("status").is_success

    with running([*screen, "WebKitWebDriver", f"--port={port}"]), client:
        eventually(is_ready)
        yield WebKit(client)


class Firefox:
    """By WebDriver BiDi, which Firefox speaks itself. Debian has no geckodriver."""

    def __init__(self, connection):
        self._connection, self._numbers = connection, count()
        self._send("session.new", capabilities={})
        self._tab = self._send("browsingContext.getTree")["contexts"][0]["context"]

    def _send(self, method, **params):
        self._connection.send(
            json.dumps({"id": next(self._numbers), "method": method, "params": params})
        )
        answer = json.loads(self._connection.recv(timeout=60))
        assert answer["type"] == "success", answer
        return answer["result"]

    def go(self, url):
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def resize(self, width, height):
        size = {"width": width, "height": height}
        self._send("browsingContext.setViewport", context=self._tab, viewport=size)

    def run(self, script):
        expression = f"JSON.stringify((() => {{ {script} }})() ?? null)"
        target = {"context": self._tab}
        ran = self._send(
            "script.evaluate", expression=expression, target=target, awaitPromise=False
        )
        assert ran["type"] == "success", ran
        return json.loads(ran["result"]["value"])

    def click(self, x, y):
        self._send("input.performActions", context=self._tab, actions=click_at(x, y))


@contextmanager
def firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        lacking("the Firefox tests need firefox-esr or firefox on the PATH")
    (profile / "user.js").write_text(FIREFOX_PREFERENCES)
    log = profile / "log"
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with log.open("w") as output, running(command, stdout=output, stderr=output):
        address = eventually(lambda: re.search(r"ws://\S+(?=\n)", log.read_text()), seconds=60)
        with connect(f"{address[0]}/session", proxy=None) as connection:
            yield Firefox(connection)
