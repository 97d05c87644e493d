"""Layout in Safari's engine, which shows faults that Chromium does not."""

import os
import shutil
import signal
import socket
import subprocess
from contextlib import suppress

import httpx
import pytest

from tests.helpers import lacking
from tests.running import RunningServer, eventually

DIAGRAMS_FIT = """return [...document.querySelectorAll(".diagram")].map((diagram) => {
  const own = diagram.getBoundingClientRect();
  const outer = diagram.parentNode.getBoundingClientRect();
  const text = diagram.parentNode.querySelector("div").getBoundingClientRect();
  const apart = own.right <= text.left || own.left >= text.right;
  return apart && own.right <= outer.right + 8 && own.bottom <= outer.bottom + 8;
})"""
DIALOG_SHARE_OF_WINDOW = """const dialog = document.querySelector("dialog[open]");
return dialog && dialog.getBoundingClientRect().height / innerHeight"""


@pytest.fixture(scope="module")
def driver():
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        lacking("the WebKit tests need WebKitWebDriver and xvfb-run on the PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1000x24"]
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False)

    def is_ready():
        with suppress(httpx.ConnectError):
            return client.get("status").is_success

    command = [*screen, "WebKitWebDriver", f"--port={port}"]
    with subprocess.Popen(command, start_new_session=True) as process, client:
        try:
            eventually(is_ready)
            yield client
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@pytest.fixture(scope="module")
def run(driver, tmp_path_factory):
    """Runs a script in the page."""

    def post(path, **body):
        return driver.post(path, json=body).raise_for_status().json()["value"]

    with RunningServer(f"sqlite:///{tmp_path_factory.mktemp('home') / 'games.db'}") as server:
        session = "session/" + post("session", capabilities={})["sessionId"]
        post(f"{session}/window/rect", width=1200, height=950)
        post(f"{session}/url", url=server.url)
        yield lambda script: post(f"{session}/execute/sync", script=script, args=[])
        driver.delete(session)


@pytest.mark.parametrize(("screen", "diagrams"), [("", 1), ("rules", 7)])
def test_diagrams_keep_to_their_place(run, screen, diagrams):
    run(f"location.hash = '#/{screen}'")
    eventually(lambda: len(run(DIAGRAMS_FIT)) == diagrams)
    assert run(DIAGRAMS_FIT) == [True] * diagrams


def test_a_dialog_is_no_higher_than_its_content(run):
    eventually(lambda: run("return document.querySelector('.links button')"))
    run("document.querySelector('.links button').click()")
    assert eventually(lambda: run(DIALOG_SHARE_OF_WINDOW)) < 0.7
