"""PostgreSQL's URLs, and a database that stops answering."""

import socket
from urllib.parse import quote

import pytest
from sqlalchemy import make_url
from sqlalchemy.exc import OperationalError

from kropki.app.errors import StoreError
from kropki.server.storage import postgres
from kropki.server.storage.database import Database
from kropki.server.storage.postgres_url import URL_PARTS, PostgresUrl
from tests.running import eventually
from tests.server.helpers import run_async, sql


@pytest.mark.parametrize(
    ("url", "parameters"),
    [
        ("postgres://a:1,[::1]:2/club", {"host": "a,::1", "port": "1,2", "dbname": "club"}),
        ("postgresql://a,b?port=7", {"host": "a,b", "port": "7"}),
        ("postgresql://?host=a:1,b:2&database=c", {"host": "a,b", "port": "1,2", "dbname": "c"}),
        ("postgresql://?host=::1", {"host": "::1"}),
        ("postgresql://%2Frun%2Fpg", {"host": "/run/pg"}),
        ("postgresql:///c?host=/run/pg", {"host": "/run/pg", "dbname": "c"}),
        ("postgresql+asyncpg://me:a/b?%@db", {"host": "db", "user": "me", "password": "a/b?%"}),
    ],
)
def test_a_url_names_hosts_in_any_of_the_usual_ways(url, parameters):
    assert PostgresUrl(URL_PARTS.fullmatch(url)).options() == (parameters, {})


def test_libpqs_options_and_the_servers_settings_are_taken(new_database):
    options = (
        "connect_timeout=9&channel_binding=prefer&keepalives=1&keepalives_idle=30&sslmode=prefer"
        f"&application_name=club&options={quote('-c work_mem=7MB')}&statement_timeout=77s"
    )
    names = ("application_name", "work_mem", "statement_timeout")
    query = "SELECT " + ", ".join(f"current_setting('{name}')" for name in names)

    assert sql(f"{new_database('postgres')}?{options}", query) == [("club", "7MB", "77s")]


def test_the_next_host_is_tried_when_one_is_down(new_database):
    url = new_database("postgres")
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        both = url.replace("@", f"@127.0.0.1:{silent.getsockname()[1]},")

        found = sql(f"{both}?target_session_attrs=read-write", "SELECT current_database()")

    assert found == [(make_url(url).database,)]


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ("sslmod=require", 'unrecognized configuration parameter "sslmod"'),
        ("sslmode=always", 'invalid sslmode value: "always"'),
        ("connect_timeout=soon", "bad value for connect_timeout"),
        ("target_session_attrs=standby", "not in hot standby mode"),
    ],
)
def test_an_option_that_cannot_be_honoured_is_named(new_database, option, words):
    with pytest.raises(StoreError, match=words):
        sql(f"{new_database('postgres')}?{option}", "SELECT 1")


def test_a_database_that_does_not_answer_is_given_up_and_lets_the_server_end(
    new_database, monkeypatch
):
    database = Database(f"{new_database('postgres')}?statement_timeout=0")

    async def hang():
        await database.open()
        monkeypatch.setattr(postgres, "_MAX_JOB_SECONDS", 2)
        with pytest.raises(StoreError, match="has not answered"):
            await database.read(sleep)
        await database.close()

    def sleep(connection):
        try:
            connection.exec_driver_sql("SELECT pg_sleep(100)")
        except OperationalError as error:
            woken.append(error)

    woken = []
    run_async(hang())

    assert eventually(lambda: woken)
