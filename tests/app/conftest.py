"""Each test runs on the web app's stores, and again on the server's, which must behave alike."""

import pytest
from anyio.from_thread import start_blocking_portal

from kropki.app.games import computers
from kropki.app.learning import reviews
from kropki.server.collection.store import SqlCollectionStore
from kropki.server.games.store import SqlGameStore
from kropki.server.learning.store import SqlLearningStore
from kropki.server.people.credentials import Credentials
from kropki.server.people.store import SqlPeopleStore
from kropki.server.storage.database import Database
from kropki.server.storage.schema import metadata
from kropki.server.studies.store import SqlStudyStore
from tests.app.helpers import Person
from tests.app.host import FakeHost
from tests.app.memory import memory_stores
from tests.databases import KINDS, empty_database

SQL_STORES = SqlGameStore, SqlPeopleStore, SqlLearningStore, SqlStudyStore, SqlCollectionStore


@pytest.fixture(scope="package")
def portal():
    """The app's event loop. The main thread may have the browser tests' own."""
    with start_blocking_portal() as portal:
        yield portal


@pytest.fixture(scope="module", params=["memory", *KINDS])
def database(request, portal, tmp_path_factory):
    if request.param == "memory":
        yield None
        return
    with empty_database(request.param, tmp_path_factory.mktemp("app")) as url:
        database = Database(url)
        portal.call(database.open)
        yield database
        portal.call(database.close)


@pytest.fixture
def host(portal, database, monkeypatch):
    monkeypatch.setattr(computers, "_MIN_REPLY_SECONDS", 0)
    monkeypatch.setattr(computers, "_RETRY_SECONDS", 0)
    monkeypatch.setattr(reviews, "_UNWATCHED_AFTER", 0)
    if database:
        tables = metadata.sorted_tables[::-1]
        portal.call(database.write, lambda link: [link.execute(t.delete()) for t in tables])
        stores = [store(database) for store in SQL_STORES]

        async def register(secret):
            return (await Credentials(database).register(secret)).visitor

        host = FakeHost(portal, *stores, register)
    else:
        games, people, *others = memory_stores()
        host = FakeHost(portal, games, people, *others, people.add)
    yield host
    host.stop()


@pytest.fixture
def ann(host):
    return Person(host)


@pytest.fixture
def bob(host):
    return Person(host)


@pytest.fixture
def cat(host):
    return Person(host)
