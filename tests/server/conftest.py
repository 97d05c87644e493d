from contextlib import ExitStack

import pytest

from tests.databases import KINDS, empty_database
from tests.server.helpers import Person, QuickServer


@pytest.fixture
def new_database(tmp_path):
    with ExitStack() as stack:
        yield lambda kind: stack.enter_context(empty_database(kind, tmp_path))


@pytest.fixture(params=KINDS)
def database(request, new_database):
    return new_database(request.param)


@pytest.fixture(scope="package")
def server(request, tmp_path_factory):
    """Shared by all the tests that do it no harm. It is on SQLite, unless a test asks otherwise."""
    folder, kind = tmp_path_factory.mktemp("server"), getattr(request, "param", "sqlite")
    with empty_database(kind, folder) as url, QuickServer(url, folder) as running:
        yield running


@pytest.fixture
def own_server(new_database, tmp_path):
    with QuickServer(new_database("sqlite"), tmp_path) as running:
        yield running


@pytest.fixture
def ann(server):
    return Person(server)


@pytest.fixture
def bob(server):
    return Person(server)


@pytest.fixture
def cat(server):
    return Person(server)
