"""The engine from the command line and in a new process."""

import json
import subprocess
import sys

import pytest

import kropki
from kropki.engine import bench, compiling
from tests.engine.positions import CAPTURE
from tests.helpers import find, from_diagram, run_kropki


@pytest.fixture
def record(tmp_path):
    compiling.warm_up()
    game = from_diagram(CAPTURE, "sport")
    game.play(0, 0)
    game.resign()
    kropki.save(game, tmp_path / "game.json")
    return tmp_path / "game.json"


def test_best_names_the_move_and_its_reasons(record):
    result = json.loads(run_kropki("best", record, "--after", 0, "--time", 0.2, "--json").stdout)

    assert result["move"] == result["choices"][0]["move"] == list(find(CAPTURE, "*"))
    assert sum(result["win"]) == pytest.approx(1)
    assert min(result["win"][0], result["choices"][0]["win"]) > 0.5
    assert (len(result["owners"]), len(result["owners"][0])) == (7, 9)
    assert "Blue plays 7-4" in run_kropki("best", record, "--after", 0, "--time", 0.2).stdout


@pytest.mark.parametrize(
    ("options", "message"),
    [(("--after", 9), "game.json"), (("--time", "nan"), "--time")],
)
def test_best_refuses_in_one_line(record, options, message):
    done = run_kropki("best", record, *options)

    assert done.returncode == 1
    assert message in done.stderr
    assert len(done.stderr.splitlines()) == 1


def test_best_looks_behind_a_resignation_but_not_at_a_full_sheet(record):
    assert json.loads(run_kropki("best", record, "--time", 0.05, "--json").stdout)["player"] == 1

    game = kropki.Game(3, 3)
    while not game.over:
        game.play(game.legal_moves()[0])
    kropki.save(game, record)
    assert "the game is over" in run_kropki("best", record).stderr


def test_bench_gives_its_figures_and_a_signature_that_no_option_or_process_changes(monkeypatch):
    """With short searches. tests/compatibility runs the command as it is."""
    program = (
        "from kropki.engine import bench; bench.EFFORT = 6\n"
        "bench.OPENING_MOVES = 10; from kropki.cli import main; main()"
    )
    monkeypatch.setattr(bench, "EFFORT", 6)
    options = ["bench", "--time", "0.05", "--threads", "2", "--json"]

    figures = json.loads(subprocess.check_output([sys.executable, "-c", program, *options]))

    assert figures["random_games_per_second"] > 0
    assert figures["playouts_per_second"] > 0
    assert figures["evaluations_per_second"] > 0
    assert figures["signature"] == bench.signature()


def test_asking_about_the_engine_loads_no_heavy_library():
    compiling.warm_up()
    code = (
        "import sys;"
        "from kropki.engine import analysis, compiling, errors, levels, public;"
        "print(compiling.is_compiled(), {'numba', 'numpy'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)

    assert done.stdout.split() == ["True", "set()"]
