"""Kropki is started again while it runs."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from kropki.server.network import instance
from kropki.server.network.instance import InstanceLock
from kropki.server.network.site import Site
from tests.running import eventually
from tests.server.helpers import Person, QuickServer, ok

PLAIN = """
import webbrowser; webbrowser.open = lambda url: print('opened', url, flush=True)
from kropki.cli.commands import serve; serve.USUAL_PORT = 0
from kropki.cli import main; main()
"""


@pytest.fixture
def start():
    with ExitStack() as stack:

        def start(database, *options):
            process = subprocess.Popen(
                [sys.executable, "-c", PLAIN, *options],
                env=os.environ | {"KROPKI_DATABASE": database, "PYTHONIOENCODING": "utf-8"},
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
            )
            stack.enter_context(process)
            stack.callback(process.terminate)
            return process

        yield start


def outcome(process):
    said = process.communicate(timeout=120)[0]
    return process.returncode, said


def test_a_second_start_opens_the_first_and_may_share_it(own_server, start):
    url, ann = own_server.url, Person(own_server)

    plain = outcome(start(own_server.database))
    assert plain == (0, f"Kropki is already running at {url}\nopened {url}\n")
    assert not ok(ann.post("/page/session"))["shared"]

    status, said = outcome(start(own_server.database, "--share", "--no-browser"))
    assert (status, "opened" in said) == (0, False)
    assert ok(ann.post("/page/session"))["shared"]


def test_a_second_start_does_not_share_a_server_whose_address_was_chosen(
    new_database, tmp_path, start
):
    with QuickServer(new_database("sqlite"), tmp_path, "--host", "127.0.0.1") as server:
        status, said = outcome(start(server.database, "--share"))

    assert status == 1
    assert "cannot be shared from here" in said


def test_two_starts_at_once_after_a_crash_make_one_server(own_server, start):
    own_server.kill()

    both = [start(own_server.database) for _ in range(2)]

    lines = sorted(process.stdout.readline() for process in both)
    url = re.search(r"http://\S+", lines[0])[0]
    assert lines == [
        f"Kropki is already running at {url}\n",
        f"Kropki is at {url} (Ctrl+C stops it)\n",
    ]
    assert eventually(lambda: [process for process in both if process.poll() == 0])


def test_a_server_with_other_games_is_not_taken_for_the_first(own_server, tmp_path, monkeypatch):
    monkeypatch.setattr(instance, "TIMEOUT", 0)
    file = tmp_path / "mine.db"

    with closing(InstanceLock(file)) as first, closing(InstanceLock(file)) as second:
        assert first.acquire_or_find() is None
        first.publish(Site("127.0.0.1", own_server.port))
        with pytest.raises(TimeoutError):
            second.acquire_or_find()


def test_two_servers_on_one_file_pass_on_a_move_unasked(own_server, tmp_path):
    with QuickServer(own_server.database, tmp_path) as second:
        ann = Person(own_server)
        game = ann.create()

        with Person(second).watching(game) as spectator:
            for number in range(3):
                ok(ann.move(game, number, number, 0))
                spectator.until(lambda count=number + 1: len(spectator.moves) == count)

        assert [move["point"] for move in spectator.moves] == [[0, 0], [1, 0], [2, 0]]
