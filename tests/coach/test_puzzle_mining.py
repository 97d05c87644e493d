"""The command that makes and proves puzzles."""

import json

import pytest
from typer.testing import CliRunner

from kropki.coach.puzzles.goal import Goal
from kropki.coach.puzzles.mining import __main__ as mining
from kropki.coach.puzzles.mining.selection import Category, good_puzzle
from kropki.coach.puzzles.puzzle import COLLECTION, read_collection
from kropki.rules.game import referee_of
from kropki.rules.point import Point
from tests.helpers import find, from_diagram


def run(*arguments):
    return CliRunner().invoke(mining.app, list(map(str, arguments)))


@pytest.fixture
def mine(tmp_path, monkeypatch):
    """Mine only quick categories of puzzle, into files named after the run."""
    quick = {Category("capture", 1): 9, Category("save", 1): 9}
    monkeypatch.setattr(mining, "QUOTAS", {"paper": quick, "sport": quick})
    return lambda name, *options: run(
        "mine", tmp_path / f"{name}.progress", "--out", tmp_path / f"{name}.json", *options
    )


def test_a_resumed_run_finds_the_same_proved_puzzles_as_an_unbroken_one(mine, tmp_path):
    mine("whole", "--games", 4)
    mine("resumed", "--games", 2)
    mine("resumed", "--games", 4)

    assert read_collection(tmp_path / "whole.json")
    assert (tmp_path / "resumed.json").read_text() == (tmp_path / "whole.json").read_text()
    assert run("prove", tmp_path / "whole.json").exit_code == 0


def test_a_run_is_not_resumed_with_another_seed(mine):
    assert mine("run", "--games", 1).exit_code == 0

    assert mine("run", "--games", 2, "--seed", 1).exit_code == 2


def test_another_file_is_not_overwritten_with_progress(mine, tmp_path):
    (tmp_path / "notes.progress").write_text("notes")

    assert mine("notes", "--games", 1).exit_code == 2
    assert (tmp_path / "notes.progress").read_text() == "notes"


def test_proving_fails_on_a_wrong_answer(tmp_path):
    easiest = json.loads(COLLECTION.read_bytes())[0]
    easiest["answers"]["0,0"] = {"reply": None, "answers": {}}
    (tmp_path / "wrong.json").write_text(json.dumps([easiest]))

    result = run("prove", tmp_path / "wrong.json")

    assert result.exit_code == 1
    assert f"{easiest['id']} FAILS" in result.output


def test_a_goal_with_many_answers_is_no_puzzle():
    referee = referee_of(from_diagram(". . . . .\n. . A . .\n. . . . .\n. . . . .", "sport"))

    assert good_puzzle(referee, Goal("save", 1, 1, (Point(2, 1),))) is None


def test_a_capture_that_the_rival_answers_with_another_is_no_puzzle():
    picture = """
        . . . . . . . .
        . . A . . . B .
        . A B * . B ? B
        . . A . . . . .
    """
    clean, traded = (referee_of(from_diagram(picture.replace("?", dot), "sport")) for dot in ".A")

    assert list(good_puzzle(clean, Goal("capture", 1, 1)).answers) == [find(picture, "*")]
    assert good_puzzle(traded, Goal("capture", 1, 1)) is None
