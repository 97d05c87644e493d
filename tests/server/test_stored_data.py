"""The schema, the first release's data, and copies between databases."""

import json
import sqlite3
from contextlib import closing
from operator import itemgetter
from typing import get_args

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select

from kropki.app.games.table.events import Event
from kropki.app.games.table.loading import load_table
from kropki.app.tokens import digest
from kropki.engine.compiling import warm_up
from kropki.server.storage import copying, schema
from kropki.server.storage.database import Database
from kropki.server.storage.migrating import migrate
from tests.app.collection.helpers import batch, sgf
from tests.compatibility.helpers import assert_holds
from tests.helpers import FIXTURES, run_kropki
from tests.running import eventually
from tests.server.helpers import (
    Person,
    QuickServer,
    in_database,
    in_thread,
    ok,
    refusal,
    run_async,
    sql,
)

FIRST_RELEASE = FIXTURES / "database-0001"
"""Never to be made anew: every later release must open it and give the same answers."""
EXPECTED = json.loads((FIRST_RELEASE / "expected.json").read_text(encoding="utf-8"))
PRESENCE = FIXTURES / "database-0002-presence"
"""Games that were called off, paused, or rated with the change kept."""
MODERATED = json.loads((FIXTURES / "moderated-game-1.json").read_text(encoding="utf-8"))


def restore(fixture, file):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript((fixture / "dump.sql").read_text(encoding="utf-8"))
    return f"sqlite:///{file}"


@pytest.fixture
def old(tmp_path):
    return restore(FIRST_RELEASE, tmp_path / "old.db")


@pytest.fixture
def source(old):
    in_database(old, migrate)
    return old


def add_study(url, study, record):
    row = {
        "id": study,
        "owner": EXPECTED["profile"]["id"],
        "record": record,
        "listing": '{"moves": 0}',
    }
    sql(
        url,
        """INSERT INTO studies (id, owner, name, versions, updated, size, listing, record)
        VALUES (:id, :owner, 'Żaneta', 'a.1', 1.5, 2, :listing, :record)""",
        **row,
    )


def contents(url):
    def read(connection):
        return {
            name: sorted(map(repr, connection.execute(select(table))))
            for name, table in schema.metadata.tables.items()
        }

    return in_database(url, read)


def copy(source, target, progress=lambda table, rows: None):
    in_thread(copying.copy, Database(source), Database(target), progress, pytest.fail)


def corrupt_page(url, name):
    """Overwrite the first page of an SQLite table or index."""
    ((page,),) = sql(url, "SELECT rootpage FROM sqlite_master WHERE name = :name", name=name)
    ((size,),) = sql(url, "PRAGMA page_size")
    with Database(url).file.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def check_answers(server):
    ann = Person(server, EXPECTED["cookie"])
    assert ann.profile.items() >= EXPECTED["profile"].items()
    for game, expected in EXPECTED["games"].items():
        state = ann.state(game)
        assert {name: state[name] for name in expected["state"]} == expected["state"]
        assert ok(ann.get(f"/api/games/{game}/record"))["moves"] == expected["steps"]
        with ann.watching(game) as page:
            assert page.settled().chat == expected["chat"]
    assert {game["id"] for game in ok(ann.get("/api/games"))} == set(EXPECTED["games"])
    study = ok(ann.post("/api/studies", content="(;GM[40]SZ[5];B[aa])"))["id"]
    assert ok(ann.get("/page/studies"))[0]["id"] == study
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

        ann = Person(server, EXPECTED["cookie"]).sign_up(EXPECTED["profile"]["name"])
        assert ann.profile.items() >= EXPECTED["profile"].items()
        assert {game["id"] for game in ok(ann.get("/api/games"))} == set(EXPECTED["games"])
        assert len(server.sql("SELECT * FROM speakers")) == 2


def test_called_off_paused_and_rated_games_open(tmp_path):
    expected = json.loads((PRESENCE / "expected.json").read_bytes())

    with QuickServer(restore(PRESENCE, tmp_path / "old.db"), tmp_path) as server:
        ann = Person(server, expected["cookie"])
        for game, state in expected["games"].items():
            assert ann.state(game).items() >= state.items()
        for game, ratings in expected["ratings"].items():
            with ann.watching(game) as page:
                assert page.view["ratings"] == ratings


def test_the_first_stored_reviews_and_progress_open(tmp_path):
    """The fixture is never to be made anew."""
    fixture = FIXTURES / "database-0002"
    expected = json.loads((fixture / "expected.json").read_bytes())
    warm_up()

    with QuickServer(restore(fixture, tmp_path / "old.db"), tmp_path) as server:
        ann = Person(server, expected["cookie"])

        def advance(name):
            return ok(ann.post(f"/page/reviews/{expected[name]}", json={"seats": []}))

        assert ok(ann.get("/page/progress")) == expected["progress"]
        assert advance("done") == expected["report"]
        while not (report := advance("begun"))["done"]:
            pass
        assert len(report["curve"]) == 8


def test_the_first_clubs_database_opens_whole(tmp_path):
    """The fixture is never to be made anew."""
    fixture = FIXTURES / "database-0005"
    expected = json.loads((fixture / "expected.json").read_bytes())

    with QuickServer(restore(fixture, tmp_path / "old.db"), tmp_path) as server:
        people = {role: Person(server, cookie) for role, cookie in expected["cookies"].items()}
        for role, answers in expected["answers"].items():
            for path, answer in answers.items():
                assert_holds(ok(people[role].get(path)), answer, path)
        token = {"authorization": f"Bearer {expected['token']}"}
        assert ok(Person(server).get("/api/inbox", headers=token))["visitor"] == expected["bot"]
        muted, challenge = people["muted"], expected["challenge"]
        assert refusal(people["banned"].post("/api/games", json={})) == (403, "banned")
        assert refusal(muted.act(challenge, "chat", text="hello")) == (403, "muted")
        assert ok(muted.act(challenge, "join"))["status"] == "live"

        game, player, seat = itemgetter("game", "player", "seat")(expected["round"])
        assert game in {table["id"] for table in ok(people[player].get("/api/inbox"))["games"]}
        ok(people[player].act(game, "resign", seat=seat))
        eventually(lambda: len(ok(muted.get(expected["swiss"]))["rounds"]) == 2)

        claim = {"name": "Фёкла", "password": expected["password"]}
        assert ok(Person(server).post("/api/sessions", json=claim))["rated_games"] == 1
        claim = {"code": expected["recovery_code"], "password": "another good one"}
        assert ok(Person(server).post("/page/account/recover", json=claim))["name"] == "Cat"


def test_a_stored_game_keeps_what_a_moderator_did():
    table = load_table("", MODERATED["settings"], MODERATED["events"])

    assert [(line["name"], line["text"]) for line in table.chat] == [("Player 7", "good game")]
    assert set(table.referee.settings.names) == {"Ann", "Player 7"}
    assert (table.tournament.name, table.voided) == ("Spring cup", True)


def test_the_fixtures_hold_every_kind_of_event(old, tmp_path):
    urls = old, restore(PRESENCE, tmp_path / "presence.db")
    events = [event for url in urls for (event,) in sql(url, "SELECT event FROM events")]
    kinds = {event["kind"] for event in (*map(json.loads, events), *MODERATED["events"])}

    assert kinds == {event.model_fields["kind"].default for event in get_args(Event)}


def test_a_copy_serves_the_same_games_and_copies_back(source, database, new_database, tmp_path):
    add_study(source, "a", '{"comment": "Фёкла"}')
    done = run_kropki("copy-database", source, database)
    restored = new_database("sqlite")
    copy(database, restored)

    assert (done.returncode, done.stderr) == (0, "")
    assert f"Games: {len(contents(source)['games'])}." in done.stdout
    assert contents(source) == contents(database) == contents(restored)
    with QuickServer(database, tmp_path) as server:
        check_answers(server)


def test_a_collection_is_copied_whole_and_stays_its_owners(old, new_database, tmp_path):
    database = new_database("postgres")
    question = {"shape": {"rows": ["A.", ".B"], "edges": [False] * 4}}
    with QuickServer(old, tmp_path) as server:
        ann = Person(server, EXPECTED["cookie"])
        ok(ann.post("/page/collection/import", content=batch({"a.sgf": sgf(blue="Żółć")})))
    copy(old, database)
    copy(database, restored := new_database("sqlite"))

    assert contents(old) == contents(database) == contents(restored)
    with QuickServer(database, tmp_path) as server:
        ann, stranger = Person(server, EXPECTED["cookie"]), Person(server)
        (game,) = ok(ann.post("/page/collection/search", json=question))["games"]
        address = f"/page/collection/games/{game['id']}"
        assert ok(stranger.post("/page/collection/search", json={}))["total"] == 0
        assert refusal(stranger.get(address)) == (404, "not_collected")
        del stranger.http.headers["cookie"]
        assert refusal(stranger.post("/page/collection/search", json={})) == (401, "no_identity")
        assert ok(ann.get(address))["record"]["players"][0]["name"] == "Żółć"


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
    corrupt_page(source, "events")

    with pytest.raises(
        copying.CopyError, match=r"cannot read .*old\.db: table events: it is damaged"
    ):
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


GAME = next(iter(EXPECTED["games"]))
SECOND_EVENT = f"WHERE game = '{GAME}' AND number = 2"
OFF_THE_SHEET = '{"kind": "move", "step": {"player": 0, "point": [500, 500]}, "at": 1}'
DAMAGE = {
    f"UPDATE events SET event = '{{broken' {SECOND_EVENT}": "event 2 is damaged",
    f"UPDATE events SET event = '{{}}' {SECOND_EVENT}": "event 2 is damaged",
    f"UPDATE events SET event = '{OFF_THE_SHEET}' {SECOND_EVENT}": "event 2 is damaged",
    f"DELETE FROM events {SECOND_EVENT}": "event 2 is missing",
    f"DELETE FROM events WHERE game = '{GAME}' AND number > 1": "it has 1 events, but",
    f"UPDATE games SET terms = '[]' WHERE id = '{GAME}'": "its settings are damaged",
    f"UPDATE games SET listing = 'x' WHERE id = '{GAME}'": "its listing is damaged",
    f"DELETE FROM games WHERE id = '{GAME}'": "it is missing, but has rows in events",
}


def harm(url, script):
    with closing(sqlite3.connect(Database(url).file)) as connection:
        connection.executescript(script)


def faults_in_copy(source, target):
    faults = []
    copying.copy(Database(source), Database(target), lambda table, rows: None, faults.append)
    copying.check(Database(target), faults.append)
    return faults


@pytest.mark.parametrize(("script", "words"), DAMAGE.items(), ids=range(len(DAMAGE)))
def test_a_copy_names_a_damaged_game_and_keeps_every_row(source, new_database, script, words):
    harm(source, script)
    target = new_database("sqlite")

    faults = faults_in_copy(source, target)

    assert faults[0].startswith(f"game {GAME}: {words}")
    assert all(GAME in fault for fault in faults)
    for count in ("SELECT count(*) FROM events", "SELECT count(*) FROM games"):
        assert sql(target, count) == sql(source, count)


def test_a_copy_names_other_damaged_rows(source, database):
    player = EXPECTED["profile"]["id"]
    add_study(source, "a", "{")
    harm(
        source,
        f"""UPDATE visitors SET name = CAST(x'41ff' AS TEXT) WHERE id = '{player}';
        INSERT INTO reviews VALUES ('a', 'changed', 'null'), ('{digest("b")}', 'b', '{{');
        INSERT INTO exercises VALUES ('{player}', 'mistake', 0, '{{', 0)""",
    )

    assert faults_in_copy(source, database) == [
        f"table visitors, id {player}: its name is not UTF-8",
        "review a: its record is damaged",
        f"review {digest('b')}: its state is damaged",
        f"exercise mistake of player {player}: its details are damaged",
        "study a: its record is damaged",
    ]
    assert sql(database, "SELECT name FROM visitors WHERE id = :id", id=player) == [("A\\xff",)]


def test_the_command_copies_damage_with_a_warning_and_its_own_status(source, database):
    harm(source, next(iter(DAMAGE)))

    done = run_kropki("copy-database", source, database)

    assert done.returncode == 3
    assert f"game {GAME}: event 2 is damaged" in done.stderr
    assert sql(database, f"SELECT CAST(event AS TEXT) FROM events {SECOND_EVENT}") == [
        ('"{broken"',)
    ]


def test_a_copy_mends_a_corrupt_index(source, new_database):
    before, target = contents(source), new_database("sqlite")
    corrupt_page(source, "sqlite_autoindex_events_1")

    assert faults_in_copy(source, target) == []
    assert contents(target) == before


def test_a_corrupt_page_is_not_a_reason_to_try_again(source, tmp_path):
    corrupt_page(source, "keys")

    with QuickServer(source, tmp_path) as server:
        answer = Person(server, EXPECTED["cookie"]).get("/api/games")

        assert refusal(answer) == (500, "damaged_database")
        assert "try again" not in answer.text
        assert "malformed" in server.log
