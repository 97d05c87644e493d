"""Runs the page's unit tests, the `*.test.js` files beside this one, in Node's test runner."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.helpers import ROOT, lacking

HERE = Path(__file__).parent
WEB = ROOT / "src" / "kropki" / "web"
MIN_NODE = (20, 11)


@pytest.fixture(scope="module")
def node():
    path = shutil.which("node")
    version = subprocess.check_output([path, "--version"], text=True) if path else ""
    if tuple(map(int, re.findall(r"\d+", version))) < MIN_NODE:
        lacking("the page's unit tests need Node {}.{} or newer on the PATH".format(*MIN_NODE))
    return path


@pytest.mark.parametrize("name", sorted(path.name for path in HERE.glob("*.test.js")))
def test_module(node, name):
    command = [node, "--import", "./support/setup.js", "--test-reporter", "spec", name]
    run = subprocess.run(command, cwd=HERE, capture_output=True, encoding="utf-8", timeout=120)

    assert run.returncode == 0, run.stdout + run.stderr
    assert re.search(r" pass [1-9]", run.stdout), run.stdout


def test_only_the_host_module_knows_the_transport():
    """Biome refuses the bare globals. This also finds `window.fetch` and a link to a route."""
    transport = re.compile(
        r"\bfetch\(|new WebSocket|sendBeacon|(href|src)\b.{0,4}[`\"]/(api|page)/"
    )
    found = [path for path in WEB.rglob("*.js") if transport.search(path.read_text("utf-8"))]

    assert found == [WEB / "lib" / "host.js"]


def test_an_old_browser_is_told_so_in_every_language():
    startup = (WEB / "startup.js").read_text(encoding="utf-8")
    languages = re.findall(r'^  (\w+): ".+",$', startup, re.MULTILINE)

    assert set(languages) == {path.stem for path in WEB.glob("words/*.json")}
