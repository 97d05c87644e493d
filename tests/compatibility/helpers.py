"""Running commands and servers from outside, and comparing their answers."""

import json
import os
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from importlib.util import find_spec
from pathlib import Path

import httpx
import pytest

RELEASE = Path(__file__).parent.parent / "fixtures" / "release-1ebfadd"
CAPTURE = [(1, 0), (1, 1), (0, 1), (4, 0), (2, 1), (4, 2), (1, 2)]
"""With the last of these dots, the first player encloses the dot on (1, 1)."""
RING = [(1, 0), (2, 1), (1, 2), (0, 1)]
"""The circuit that does it."""


def stored(name):
    return json.loads((RELEASE / name).read_bytes())


def need(module):
    """A user may lack an extra, but CI must have them all."""
    if not find_spec(module):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{module} is not installed")


def run(*arguments, module="kropki", status=0, **options):
    command = [sys.executable, "-m", module, *map(str, arguments)]
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"}
    done = subprocess.run(
        command, capture_output=True, encoding="utf-8", env=environment, timeout=900, **options
    )
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done


def run_json(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def assert_holds(actual, promised, place="the answer"):
    """Equal, except that an object may have gained fields. `...` stands for any value."""
    if isinstance(promised, dict):
        for name, value in promised.items():
            assert name in actual, f"{place} lacks {name}"
            assert_holds(actual[name], value, f"{place}, {name}")
    elif isinstance(promised, list):
        assert len(actual) == len(promised), f"{place} is {actual}, not {promised}"
        for index, value in enumerate(promised):
            assert_holds(actual[index], value, f"{place}, item {index}")
    elif promised is not ...:
        assert actual == promised, f"{place} is {actual!r}, not {promised!r}"


def fields(names):
    """For `assert_holds`: these fields, whatever their values."""
    return dict.fromkeys(names.split(), ...)


def eventually(check):
    """Wait for something that must happen. The limit only ends a failing test."""
    deadline = time.monotonic() + 600
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return result


def released_database(folder):
    """The URL of a copy of the release's database."""
    with closing(sqlite3.connect(folder / "released.db")) as connection:
        connection.executescript((RELEASE / "database.sql").read_text(encoding="utf-8"))
    return f"sqlite:///{folder / 'released.db'}"


@contextmanager
def server(*arguments, **environment):
    """Run a command that serves, and give a function that makes callers of its server."""
    command = [sys.executable, "-m", "kropki", *arguments, "--no-browser"]
    with ExitStack() as stack:
        process = stack.enter_context(
            subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | environment)
        )
        stack.callback(process.terminate)
        port = int(re.search(rb"http://\S+:(\d+)", process.stdout.readline())[1])

        def caller(cookie=None):
            return stack.enter_context(Caller(f"http://127.0.0.1:{port}", cookie))

        yield caller


class Caller(httpx.Client):
    def __init__(self, url, cookie):
        cookies = cookie and {"kropki": cookie}
        super().__init__(base_url=url, cookies=cookies, trust_env=False, timeout=600)

    def open(self, *guests, **terms):
        """The id of a new table, at which the guests have taken the other seats."""
        if guests:
            terms["seats"] = [{"kind": "here"}] + [{"kind": "invited"}] * len(guests)
        game = ok(self.post("/api/games", json={"width": 7, "height": 6} | terms), 201)["id"]
        for guest in guests:
            ok(guest.act(game, "join", invitation=ok(self.act(game, "invite"))["invitation"]))
        return game

    def state(self, game):
        return ok(self.get(f"/api/games/{game}"))

    def move(self, game, number, point, **more):
        body = {"number": number, "x": point[0], "y": point[1]} | more
        return self.post(f"/api/games/{game}/moves", json=body)

    def act(self, game, action, **more):
        return self.post(f"/api/games/{game}/actions", json={"action": action} | more)


def ok(answer, status=200):
    assert answer.status_code == status, answer.text
    return answer.json()


def refusal(answer):
    assert isinstance(answer.json()["detail"], str)
    return answer.status_code, answer.json()["code"]
