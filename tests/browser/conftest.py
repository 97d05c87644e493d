from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect, sync_playwright

from kropki.engine.compiling import warm_up
from tests.browser.visitor import DESKTOP, Visitor, chromium_path, launch
from tests.helpers import lacking
from tests.running import RunningServer

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    if not chromium_path():
        lacking("the browser tests need Chromium or Chrome on the PATH")
    # Compile once here. Otherwise each server would start to, and be stopped before it is done.
    warm_up()
    with sync_playwright() as playwright, closing(launch(playwright)) as browser:
        yield browser


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with RunningServer(f"sqlite:///{tmp_path_factory.mktemp('home') / 'games.db'}") as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """Makes visitors. At the end, none may have logged an error or contacted another host."""
    with ExitStack() as stack:

        def make(device=DESKTOP, **options):
            return stack.enter_context(closing(Visitor(browser, server.url, device, **options)))

        yield make
