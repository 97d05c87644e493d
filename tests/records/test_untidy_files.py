"""One game, as people really save it."""

import json

import pytest

from kropki import RecordError, load
from kropki.records.files import read_record, read_records
from kropki.records.record import count_moves
from tests.helpers import FIXTURES
from tests.records.helpers import CAPTURE, SPORT, figures, read, sgf, through

UNTIDY = FIXTURES / "untidy"
EXPECTED = json.loads((UNTIDY / "expected.json").read_bytes())
# The folder's own figures say what a message must name, not its words.
MESSAGES = {
    "broken-go-game.sgf": r"GM\[1\]: this is a game of Go, not Dots",
    "broken-occupied-point.sgf": r"move 6 \(W\[cd\] on line 1\): there is already a dot",
    "broken-truncated.sgf": "line 1: the file ends too early, inside move 6",
}


@pytest.mark.parametrize("name", EXPECTED)
def test_an_untidy_file_gives_its_expected_result(name):
    known = EXPECTED[name]
    if "error" in known:
        with pytest.raises(RecordError, match=f"{name}: {MESSAGES[name]}"):
            load(UNTIDY / name)
        return
    record = read_record(UNTIDY / name)

    assert count_moves(record.main_line) == known["moves"]
    assert figures(record)[0] == known["captured"]
    assert list(record.settings.names) == known["players"]
    assert not record.warnings
    assert through(record, "json", "sgf") == record


@pytest.mark.parametrize(
    "comment", ["see [1] and [2] here", "ends in one]", "smile :] ok", "a]b;c (d)", "[[x]]"]
)
def test_a_bracket_left_unescaped_stays_in_its_comment(comment):
    record = read(sgf(moves=CAPTURE.replace(";W[dd]", f"C[{comment}];W[dd]")))

    assert record.main_line[0].comment == comment
    assert figures(record)[0] == [1, 0]


def test_a_broken_game_does_not_hide_the_others_of_a_collection():
    texts = [sgf(SPORT + "PB[One]"), sgf(moves=";B[aa];W[aa]"), "-- \n", sgf(SPORT + "PB[Three]")]
    first, broken, third = read_records("\n\ufeff".join(texts).encode())

    assert (first.names[0], third.read().settings.names[0]) == ("One", "Three")
    with pytest.raises(RecordError, match=r"move 2 .* on line 2"):
        broken.read()


def test_a_variation_5000_deep_is_read_and_written():
    record = read(sgf(moves=CAPTURE + "(;C[deeper]" * 5000 + ")(;C[aside])" * 5000))

    assert len(record.lines) == 5001
    assert through(record, "json", "sgf") == record


def test_variations_of_variations_5000_deep_are_read_and_written():
    record = read(sgf(moves="(;B[aa])(;C[deeper]" * 5000 + ")" * 5000))

    assert record.lines[-1].start.line == 4999
    assert through(record, "json", "sgf") == record
