from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect, sync_playwright

from kropki.engine.compiling import warm_up
from tests.browser.visitor import DESKTOP, Visitor, WebAppVisitor, chromium_path, launch
from tests.helpers import lacking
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
def server(compiled_engine, tmp_path_factory):
    with RunningServer(f"sqlite:///{tmp_path_factory.mktemp('home') / 'games.db'}") as server:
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
