"""The downloads' launcher, without its window. `downloads.py` has that, in the real downloads."""

import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack

import httpx
import pytest

from release.desktop.launcher.words import CATALOGUES, system_language, words_in
from tests.helpers import ROOT
from tests.test_words import PLURALS

RECORD = b"(;GM[40]SZ[9];B[cc])"
# A server changes settings of the whole process. The end of the input stands for the Quit button.
PROGRAM = """
import json, sys, threading, time, webbrowser
from pathlib import Path
from kropki.cli.commands import serve
from release.desktop.launcher.launch import Launch

serve.USUAL_PORT = 0
# As on Windows, the program has no output of its own.
output, sys.stdout = sys.stdout, None
webbrowser.open = lambda url: print(url, file=output, flush=True)
quitting = threading.Thread(target=lambda: sys.stdin.buffer.raw.read(), daemon=True)
quitting.start()
with Launch([Path(name) for name in sys.argv[1:]]) as launch:
    while quitting.is_alive() and not launch.ended:
        time.sleep(0.05)
print(json.dumps({"fault": launch.fault}), file=output)
"""
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it moves folders as Linux does")


@pytest.fixture
def start(tmp_path):
    folders = {f"XDG_{kind}_HOME": str(tmp_path / kind) for kind in ("DATA", "CACHE", "STATE")}
    with ExitStack() as stack:

        def start(*files, database=""):
            process = subprocess.Popen(
                [sys.executable, "-c", PROGRAM, *files],
                cwd=ROOT,
                env=os.environ | folders | {"KROPKI_DATABASE": database},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                encoding="utf-8",
            )
            return stack.enter_context(process)

        yield start


def next_line(process):
    """The next address that is opened, or the outcome."""
    return process.stdout.readline().strip()


def test_a_second_start_shows_its_file_in_the_first_which_serves_until_it_is_quit(start, tmp_path):
    (file := tmp_path / "партия 1.sgf").write_bytes(RECORD)
    first = start()
    url = next_line(first)

    with httpx.Client(base_url=url, trust_env=False, timeout=60) as page:
        page.post("/page/session", json={})
        # A second start then has addresses to print.
        assert page.post("/page/sharing", json={"on": True}).json()["shared"]
        second = start(file)
        name = re.fullmatch(re.escape(url) + r"/#/open/(\S+)", next_line(second))[1]
        assert json.loads(next_line(second)) == {"fault": None}
        assert page.post(f"/page/handover/{name}").content == RECORD
        assert page.post(f"/page/handover/{name}").status_code == 404
        assert page.post("/page/handover/..%5Ckropki.sqlite3").status_code == 422

    first.stdin.close()
    assert json.loads(next_line(first)) == {"fault": None}
    assert first.wait(60) == 0
    assert [path.name for path in (tmp_path / "DATA" / "kropki").iterdir()] == ["kropki.sqlite3"]


def test_a_file_that_is_gone_is_named(start, tmp_path):
    fault = json.loads(next_line(start(tmp_path / "gone.sgf")))["fault"]

    assert fault == f"{tmp_path / 'gone.sgf'}: No such file or directory"


def test_a_database_that_cannot_be_opened_is_named_and_logged(start, tmp_path):
    (file := tmp_path / "letter.txt").write_text("Dear Ann, " * 100)

    fault = json.loads(next_line(start(database=f"sqlite:///{file}")))["fault"]

    assert fault.startswith(f"cannot open the database {file}: ")
    assert fault in (tmp_path / "STATE" / "kropki" / "log" / "kropki.log").read_text()


@pytest.mark.parametrize(
    ("settings", "language"),
    [
        ({}, "en"),
        ({"LANG": "pl_PL.UTF-8"}, "pl"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "pl_PL.UTF-8", "LC_MESSAGES": "ru_RU", "LANGUAGE": ""}, "ru"),
        ({"LANG": "sk_SK.UTF-8", "LANGUAGE": "sk:cs:en"}, "cs"),
    ],
)
def test_the_window_speaks_the_first_preferred_language_that_it_has(
    settings, language, monkeypatch
):
    monkeypatch.setattr(os, "environ", settings)

    assert words_in(system_language()) == CATALOGUES[language]


def test_the_window_has_each_word_in_each_language_of_the_page():
    keys = {language: set(words) for language, words in CATALOGUES.items()}

    assert keys == dict.fromkeys(PLURALS, keys["en"])
