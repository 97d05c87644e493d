import json
from functools import partial

import pytest

from kropki.cli.commands import review
from kropki.records.files import read_record, write_record
from kropki.records.record import Address
from tests.cli.conftest import kropki  # noqa: F401
from tests.coach.test_review import GAP, record_of


@pytest.fixture
def run(kropki, monkeypatch):  # noqa: F811
    monkeypatch.setattr(review, "advance", partial(review.advance, effort=600))
    record = record_of([(0, 0), GAP], turn=1)
    record.main_line[0].comment = "Mine."
    write_record(record, "game.json")
    return partial(kropki, "review", "game.json")


def test_json_lists_every_move_and_progress_goes_to_standard_error(run):
    code, out, err = run("--time", 0.1, "--json")

    first, second = json.loads(out)["moves"]
    assert code == 0
    assert list(first) == ["number", "player", "move", "best", "loss", "line", "scores", "reason"]
    assert (first["number"], first["player"], first["move"], first["best"]) == (1, 1, [0, 0], GAP)
    assert first["loss"] > second["loss"] == 0
    assert err.endswith("Reviewing: 100%\n")


def test_the_table_names_points_as_players_do_and_says_why(run):
    heading, row = (line.split(maxsplit=5) for line in run().out.splitlines())

    assert heading == ["Move", "Player", "Played", "Loss", "Better", "Why"]
    assert row[:3] == ["1", "Red", "1-7"]
    assert row[4:] == ["8-4", "leaves 5 dots to be enclosed in 1 move"]


def test_the_saved_record_keeps_its_comments_and_gains_the_better_line(run):
    run("--save", "noted.json")

    noted = read_record("noted.json")
    assert noted.main_line[0].comment.startswith("Mine.\n\nLoses ")
    assert noted.main_line[0].comment.endswith("in 1 move. Better is 8-4.")
    assert noted.lines[1].start == Address(0, 0)
    assert list(noted.lines[1].steps[0].move.point) == GAP


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--time", 0), "--time must be above 0"),
        (("--time", 601), "at most 600 seconds"),
        (("--time", "nan"), "--time must be above 0"),
        (("--game", 2), "game.json: there is no game 2"),
        (("--save", "noted.png"), "noted.png: the name must end in .json or .sgf"),
        (("--save", "nowhere/noted.sgf"), "there is no such folder"),
        (("--save", "game.json"), "so that the original is kept"),
    ],
)
def test_a_bad_request_is_refused_before_the_work(run, arguments, message):
    code, out, err = run(*arguments)

    assert (code, out) == (1, "")
    assert message in err
    assert "Reviewing" not in err
