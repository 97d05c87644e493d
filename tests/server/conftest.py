import os
from contextlib import ExitStack, contextmanager
from uuid import uuid4

import psycopg
import pytest
from sqlalchemy import make_url

from tests.helpers import lacking
from tests.server.helpers import Person, QuickServer

KINDS = ["sqlite", "postgres"]


@contextmanager
def empty_database(kind, folder):
    name = f"kropki_test_{uuid4().hex}"
    if kind == "sqlite":
        yield f"sqlite:///{folder / name}.sqlite3"
        return
    if not os.environ.get("KROPKI_TEST_POSTGRES"):
        lacking("KROPKI_TEST_POSTGRES names no PostgreSQL")
    url = os.environ["KROPKI_TEST_POSTGRES"]

    def administer(statement):
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(statement)

    administer(f"CREATE DATABASE {name}")
    try:
        yield make_url(url).set(database=name).render_as_string(hide_password=False)
    finally:
        administer(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def new_database(tmp_path):
    with ExitStack() as stack:
        yield lambda kind: stack.enter_context(empty_database(kind, tmp_path))


@pytest.fixture(params=KINDS)
def database(request, new_database):
    return new_database(request.param)


@pytest.fixture(scope="package", params=KINDS)
def server(request, tmp_path_factory):
    """Shared by all the tests that do it no harm."""
    folder = tmp_path_factory.mktemp("server")
    with empty_database(request.param, folder) as url, QuickServer(url, folder) as running:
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
