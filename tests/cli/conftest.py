import sys
from typing import NamedTuple

import pytest

from kropki.cli import main


class Run(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def kropki(capsys, monkeypatch, tmp_path):
    """The command, run in this process and in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["kropki", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Run(stop.value.code, *capsys.readouterr())

    return run
