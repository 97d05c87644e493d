"""A record's info by name."""

from kropki.records.files import choose_game, read_records, render
from kropki.records.info import read_info, with_info
from kropki.records.replay import position

GAME = rb"(;GM[40]SZ[9]RU[sport]DT[ 2024-05-01 ]EV[Cup [A\]]BR[]WR[1800]RE[B+R];B[cc];W[dd])"


def read(data):
    return choose_game(read_records(data), 1)


def info_of(record):
    return read_info(record, position(record).outcome)


def test_info_is_plain_text_without_the_blanks():
    expected = {"date": "2024-05-01", "event": "Cup [A]", "result": "B+R", "red_rank": "1800"}

    assert info_of(read(GAME)) == expected


def test_info_is_changed_in_a_copy():
    record = read(GAME)

    changed = with_info(record, {"event": " ", "place": "a]\\", "result": "W+T"})

    assert record == read(GAME)
    expected = {"date": "2024-05-01", "place": "a]\\", "result": "W+T", "red_rank": "1800"}
    assert info_of(changed) == info_of(read(render(changed, "sgf"))) == expected
    assert position(changed).outcome.winners == (1,)


def test_removing_the_result_removes_the_ending_that_it_implied_but_not_its_comment():
    record = read(GAME)
    record.main_line[-1].comment = "Too early."

    changed = with_info(record, {"result": ""})

    assert "result" not in info_of(changed)
    assert position(changed).outcome is None
    assert changed.main_line[-1].comment == "Too early."
