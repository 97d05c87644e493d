"""Our own format. The files in fixtures/version-1 must open for ever: never edit them."""

import json

import pytest

from kropki import RecordError, load
from kropki.records.files import read_record, render
from kropki.records.record import Address
from kropki.records.replay import position
from tests.helpers import FIXTURES, shows
from tests.records.helpers import read

VERSION_1 = FIXTURES / "version-1"


@pytest.mark.parametrize("name", ["paper", "sport", "territory"])
def test_a_version_1_record_gives_its_result_and_is_written_back_whole(name):
    path = VERSION_1 / f"{name}.json"
    stored = json.loads(path.read_bytes())

    game = load(path)

    assert (game.scores, game.winners) == (stored["result"]["scores"], stored["result"]["winners"])
    assert json.loads(render(read_record(path), "json")) == stored


def test_a_version_1_record_means_what_it_meant():
    path = VERSION_1 / "territory.json"
    game, record = load(path), read_record(path)

    assert game.names == ["Łucja", "Red"]
    assert shows(
        game,
        """
        . . . . . . . . .
        . . A . . . B . .
        . A b A . B . B .
        . . A . . . B . .
        . . . . . . . . B
        """,
    )
    assert (record.main_line[0].clock, record.main_line[7].move) == (58.5, None)
    assert position(record, Address(2, 1)).outcome.ending == "resign"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1250"])
def test_a_record_saved_again_by_a_windows_editor_opens(encoding):
    path = VERSION_1 / "territory.json"
    text = path.read_bytes().decode().replace("\n", "\r\n")

    assert read(text.encode(encoding)) == read_record(path)


def test_a_record_pasted_from_a_chat_opens():
    path = VERSION_1 / "paper.json"

    assert read(b"```json\n" + path.read_bytes() + b"```\n") == read_record(path)


def test_the_turn_is_not_handed_to_a_player_who_has_left():
    moves = [{"player": 0, "action": "resign", "sgf": {"PL": ["B"]}}]
    stored = json.loads((VERSION_1 / "paper.json").read_bytes())
    data = stored | {"players": [{}] * 3, "first": 0, "moves": moves, "variations": []}

    assert position(read(json.dumps(data))).turn == 1


def test_every_cut_off_record_is_refused_with_its_place():
    text = (VERSION_1 / "paper.json").read_bytes().decode().rstrip()
    for length in range(1, len(text)):
        with pytest.raises(RecordError, match=r"line \d+, column \d+: "):
            read(text[:length])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": "chess"}, "not a Kropki record"),
        ({"version": 2}, "version 2: upgrade Kropki"),
        ({"version": "1"}, "version: a whole number"),
        ({"width": 101}, "from 3 to 100"),
        ({"first": 3}, "the first player must be a whole number from 0 to"),
        ({"colour": "red"}, "colour: unknown field"),
        ({"players": [{}] * 9}, "players: a record may list 8 at most"),
        ({"players": ["Ann", "Bo"]}, r"players\[0\]: an object is needed"),
        ({"comment": "\ud800"}, "comment: "),
        ({"setup": [{"player": 0, "point": [9, 9]}]}, r"start dots: 10-\(-6\) is off the sheet"),
        ({"moves": [{"point": [0, 0.5]}]}, r"moves\[0\].point\[1\]: a whole number is needed"),
        ({"moves": [{"point": [0, 0]}] * 2}, r"move 2: there is already a dot on 1-3"),
        ({"moves": [{"player": 1, "point": [0, 0]}]}, "move 1: it is another player's turn"),
        ({"moves": [{}] * 200_001}, "200,000 moves at most"),
        ({"variations": [{"line": 1, "after": 0, "moves": [{}]}]}, "not start on an earlier"),
        ({"variations": [{"line": 0, "after": 0, "moves": []}]}, r"variations\[0\] needs a move"),
        (
            {"variations": [{"line": line, "after": 0, "moves": [{}]} for line in (0, 1)]},
            r"variations\[1\] .* must start after a line's first",
        ),
    ],
)
def test_a_fault_is_named_with_its_place(change, words):
    stored = json.loads((VERSION_1 / "paper.json").read_bytes())

    with pytest.raises(RecordError, match=words):
        read(json.dumps(stored | change))
