import shutil
import subprocess
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect, sync_playwright

from kropki.engine.compiling import warm_up
from tests.browser.visitor import DESKTOP, Visitor, WebAppVisitor, chromium_path, launch
from tests.helpers import ROOT, lacking
from tests.running import RunningServer

expect.set_options(timeout=30_000)


def pytest_generate_tests(metafunc):
    if "host" in metafunc.fixturenames:
        usual = ["server", "web-app"] if metafunc.config.getoption("all_hosts") else ["server"]
        mark = metafunc.definition.get_closest_marker("hosts")
        metafunc.parametrize("host", mark.args if mark else usual)


@pytest.fixture(scope="package")
def browser():
    if not chromium_path():
        lacking("the browser tests need Chromium or Chrome on the PATH")
    with sync_playwright() as playwright, closing(launch(playwright)) as browser:
        yield browser


@pytest.fixture(scope="package")
def compiled_engine():
    """Without it each server would start to compile, and be stopped before it is done."""
    warm_up()


@pytest.fixture(scope="package")
def make_server(compiled_engine, tmp_path_factory):
    """Makes servers whose page is bundled, if `npm ci` has brought esbuild.

    Fetching a hundred modules is most of what a short test costs. The servers of test_sharing.py
    have the page as it is.
    """
    web = shutil.copytree(ROOT / "src/kropki/web", tmp_path_factory.mktemp("page") / "web")
    if esbuild := shutil.which("esbuild", path=ROOT / "node_modules" / ".bin"):
        # Some tests replace the host's module, or reach Preact's own options.
        apart = ["--external:./lib/host.js", "--external:preact"]
        in_place = ["--outfile=main.js", "--allow-overwrite"]
        command = [esbuild, "main.js", "--bundle", "--format=esm", *apart, *in_place]
        subprocess.run(command, cwd=web, check=True)
    use_it = f"import pathlib, kropki.server.web as web; web.WEB = pathlib.Path({str(web)!r})"

    def make(*options, prelude=""):
        database = f"sqlite:///{tmp_path_factory.mktemp('home') / 'games.db'}"
        return RunningServer(database, *options, prelude=f"{use_it}\n{prelude}")

    return make


@pytest.fixture(scope="package")
def server(make_server):
    with make_server() as server:
        yield server


@pytest.fixture
def visit(browser, host, request):
    """Makes visitors. At the end, none may have logged an error or contacted another host."""
    kind, site = (Visitor, "server") if host == "server" else (WebAppVisitor, "file_server")
    url = request.getfixturevalue(site).url
    with ExitStack() as stack:

        def make(device=DESKTOP, **options):
            return stack.enter_context(closing(kind(browser, url, device, **options)))

        yield make
