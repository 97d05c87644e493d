"""`kropki serve`, and `kropki` alone."""

import os
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import httpx
import pytest

from kropki.server.network.port import open_port
from tests.app.helpers import points_of
from tests.helpers import run_kropki
from tests.running import RunningServer
from tests.server.helpers import Person, QuickServer, ok, refusal

ONE_ADDRESS = (
    "from kropki.server.network import site; site._network_addresses = lambda: ['192.0.2.7']"
)


def complaint(*arguments):
    done = run_kropki("serve", "--no-browser", "--port", 0, *arguments)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("kropki: ")
    assert "Traceback" not in done.stderr
    return done.stderr


def test_the_bare_command_takes_the_next_free_port_and_opens_the_browser(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        program = (
            "import webbrowser; webbrowser.open = lambda url: print('opened', url, flush=True)\n"
            f"from kropki.cli.commands import serve; serve.USUAL_PORT = {port}\n"
            "from kropki.cli import main; main()"
        )
        file = tmp_path / "new folder" / "żółć 100%20.db"
        environment = os.environ | {"KROPKI_DATABASE": f"sqlite:///{file}"}
        command = [sys.executable, "-c", program]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as run:
            try:
                announced, url = run.stdout.readline(), run.stdout.readline().split()[1]
                assert url in announced
                assert port < httpx.URL(url).port < port + 100
                assert httpx.get(url, trust_env=False, timeout=60).is_success
            finally:
                run.terminate()
    assert file.exists()


def test_a_port_that_was_asked_for_is_not_swapped():
    with open_port("127.0.0.1", 0, or_next=False) as busy:
        port = busy.getsockname()[1]
        assert f"cannot listen on 127.0.0.1, port {port}" in complaint("--port", port)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signal that asks politely")
def test_a_stopped_server_leaves_one_whole_file_and_resumes_from_it(own_server):
    ann = Person(own_server)
    game = ann.create()
    ok(ann.move(game, 0, 1, 2))

    with ann.watching(game):
        own_server.stop()

    assert own_server.process.exitcode == 0
    assert len(list(own_server.folder.iterdir())) == 1
    own_server.start()
    assert [listed["id"] for listed in ok(ann.get("/api/games"))] == [game]
    assert points_of(ann.state(game)) == [(1, 2)]


def test_share_prints_the_address_and_its_qr_code(new_database):
    with RunningServer(new_database("sqlite"), "--share", prelude=ONE_ADDRESS) as server:
        address = f"http://192.0.2.7:{server.port}"
        guest = Person(server, "no-cookie")

        session = ok(guest.post("/page/session", headers={"host": f"192.0.2.7:{server.port}"}))

        assert server.output.splitlines()[1] == f"Other devices: {address}"
        assert "█" in server.output.splitlines()[2]
        assert (session["shared"], session["address"]) == (True, address)


def test_a_public_url_is_answered_to_behind_a_proxy(new_database, tmp_path):
    public = "https://dots.example.org"
    options = ("--public-url", "https://Dots.Example.org:443/")
    with QuickServer(new_database("sqlite"), tmp_path, *options) as server:
        ann = Person(server)

        for headers in ({"host": "dots.example.org", "origin": public}, {"origin": public}):
            answer = ann.post("/page/session", headers=headers)
            assert ok(answer)["address"] == public
            assert "Secure" in answer.headers["set-cookie"]
        assert refusal(ann.get("/", headers={"host": "other.example"})) == (400, "foreign_host")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--public-url", "dots.example.org/game"], "--public-url must be like"),
        (["--share", "--host", "127.0.0.1"], "only this computer"),
        (["--database", "games.db"], "sqlite:///FILE"),
    ],
)
def test_bad_options_get_one_message(arguments, words):
    assert words in complaint(*arguments)


def test_an_unreachable_database_is_named_without_its_password():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{ours.getsockname()[1]}/games"
        message = complaint("--database", f"postgresql://me:hunter2@{place}?password=hunter2")

    assert place in message
    assert "hunter2" not in message


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("CREATE TABLE recipes (name)", "another program's tables"),
        (
            "CREATE TABLE games (a); CREATE TABLE events (a); CREATE TABLE pulse (a);"
            "CREATE TABLE alembic_version AS SELECT '9999' AS version_num",
            "a newer Kropki",
        ),
        (None, "not a database"),
    ],
    ids=["foreign", "newer", "corrupt"],
)
def test_a_database_that_is_not_ours_is_left_as_it_was(tmp_path, script, words):
    file = tmp_path / "other.db"
    if script:
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript(script)
    else:
        file.write_bytes(b"not SQLite at all\n" * 500)
    before = file.read_bytes()

    message = complaint("--database", f"sqlite:///{file}")

    assert words in message
    assert str(file) in message
    assert file.read_bytes() == before
