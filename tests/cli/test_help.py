"""What the commands show to people."""

import pkgutil
import re

import pytest
from typer.testing import CliRunner

import kropki
from kropki.cli import _build_app, commands
from tests.helpers import from_diagram, run_kropki

NAMES = [module.name.replace("_", "-") for module in pkgutil.iter_modules(commands.__path__)]


def help_of(*command):
    done = CliRunner().invoke(_build_app(), [*command, "--help"], prog_name="kropki")
    assert done.exit_code == 0
    return " ".join(done.output.split())


@pytest.mark.parametrize("command", [(), *zip(NAMES)], ids=" ".join)
def test_help_shows_no_python_types(command):
    assert not re.search(r"[<>{}]|\[\]|None", help_of(*command))


def test_help_gives_each_option_its_value_range_and_default():
    assert "Usage: kropki best [OPTIONS] FILE " in help_of("best")
    assert "--threads N Threads to search with. [1 to 64; default: 1] --json Print" in help_of(
        "best"
    )
    assert "[default: gtp]" in help_of("engine")
    assert "-model" not in help_of("engine")


def test_best_names_every_point_as_the_board_does(tmp_path):
    sheet = ". . . . . . \n . . A . . . \n . A B A . . \n . . . . . . \n . . . . . B"
    kropki.save(from_diagram(sheet, "paper-captures", lines="by-hand"), tmp_path / "game.json")

    shown = run_kropki("best", tmp_path / "game.json", "--time", 0.3).stdout

    move, ring, *_ = shown.splitlines()
    assert move == "Blue plays 3-2"
    assert sorted(ring.split()[2:]) == ["2-3", "3-2", "3-4", "4-3"]
    assert "(" not in shown
