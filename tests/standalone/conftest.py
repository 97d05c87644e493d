import inspect
from functools import partial

import pytest

from tests.app.conftest import portal
from tests.browser.conftest import browser, visit

__all__ = ["browser", "portal", "visit"]


@pytest.fixture
def host():
    return "web-app"


@pytest.hookimpl(wrapper=True)
def pytest_pyfunc_call(pyfuncitem):
    """An async test runs in the portal's loop, since the main thread may have the browser's."""
    test = pyfuncitem.obj
    if inspect.iscoroutinefunction(test):
        portal = pyfuncitem.funcargs["portal"]
        pyfuncitem.obj = lambda **fixtures: portal.call(partial(test, **fixtures))
    return (yield)
