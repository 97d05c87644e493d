"""The schema, the first release's data, and copies between databases."""

import json
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select

from kropki.server.storage import copying, schema
from kropki.server.storage.database import Database
from kropki.server.storage.migrating import migrate
from kropki.server.tables.table import Table
from tests.helpers import FIXTURES, run_kropki
from tests.server.helpers import Person, QuickServer, in_database, in_thread, ok, run_async, sql

FIRST_RELEASE = FIXTURES / "database-0001"
"""Never to be made anew: every later release must open it and give the same answers."""
EXPECTED = json.loads((FIRST_RELEASE / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture
def old(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript((FIRST_RELEASE / "dump.sql").read_text(encoding="utf-8"))
    return f"sqlite:///{tmp_path / 'old.db'}"


@pytest.fixture
def source(old):
    in_database(old, migrate)
    return old


def contents(url):
    def read(connection):
        return {
            name: sorted(map(repr, connection.execute(select(table))))
            for name, table in schema.metadata.tables.items()
        }

    return in_database(url, read)


def copy(source, target, progress=lambda table, rows: None):
    in_thread(copying.copy, Database(source), Database(target), progress)


def check_answers(server):
    ann = Person(server, EXPECTED["cookie"])
    assert ann.profile == EXPECTED["profile"]
    for game, expected in EXPECTED["games"].items():
        state = ann.state(game)
        assert {name: state[name] for name in expected["state"]} == expected["state"]
        assert ok(ann.get(f"/api/games/{game}/record"))["moves"] == expected["steps"]
        with ann.watching(game) as page:
            assert page.settled().chat == expected["chat"]
    assert {game["id"] for game in ok(ann.get("/api/games"))} == set(EXPECTED["games"])
    ok(Person(server).act(EXPECTED["open"], "join", invitation=EXPECTED["invitation"]))


def test_the_migrations_make_the_schema(database):
    def differences(connection):
        migrate(connection)
        return compare_metadata(MigrationContext.configure(connection), schema.metadata)

    assert in_database(database, differences) == []
    assert sql(database, "SELECT * FROM alembic_version") == [(schema.REVISION,)]


def test_the_first_releases_database_opens(old, tmp_path):
    with QuickServer(old, tmp_path) as server:
        check_answers(server)


def test_the_fixture_holds_every_kind_of_event(old):
    kinds = {json.loads(event)["kind"] for (event,) in sql(old, "SELECT event FROM events")}

    assert kinds == {name[4:] for name in vars(Table) if name.startswith("_on_")}


def test_a_copy_serves_the_same_games_and_copies_back(source, database, new_database, tmp_path):
    done = run_kropki("copy-database", source, database)
    restored = new_database("sqlite")
    copy(database, restored)

    assert (done.returncode, done.stderr) == (0, "")
    assert f"Games: {len(contents(source)['games'])}." in done.stdout
    assert contents(source) == contents(database) == contents(restored)
    with QuickServer(database, tmp_path) as server:
        check_answers(server)


def test_a_copy_shows_one_moment_of_a_database_in_use(source, database, new_database):
    copy(source, database)
    opened = Database(database)

    async def open_as_a_server_does():
        await opened.open()
        await opened.close()

    run_async(open_as_a_server_does())
    before, backup = contents(database), new_database("sqlite")

    copy(database, backup, lambda table, rows: sql(database, "DELETE FROM events"))

    assert contents(backup) == before != contents(database)


def test_a_copy_that_fails_leaves_nothing(source, database, tmp_path):
    files = set(tmp_path.iterdir())
    sql(source, "UPDATE events SET event = '{broken' WHERE number = 2")

    with pytest.raises(copying.CopyError, match=r"cannot read .*old\.db"):
        copy(source, database)

    assert set(tmp_path.iterdir()) == files
    assert in_database(database, copying.revision_of) is None


def test_a_copy_leaves_an_older_database_to_the_server(old, new_database):
    with pytest.raises(copying.CopyError, match="serve it once"):
        copy(old, new_database("sqlite"))


def test_a_copy_overwrites_nothing(source, tmp_path):
    before = contents(source)

    done = run_kropki("copy-database", source, source)

    assert done.returncode == 1
    assert done.stderr == f"kropki: cannot write {tmp_path / 'old.db'}: it is not empty\n"
    with pytest.raises(copying.CopyError, match="no such file"):
        copy(f"sqlite:///{tmp_path}/mistyped.db", source)
    assert contents(source) == before
