"""A file that is damaged, foreign or newer is named as such, with the place."""

import json
from copy import deepcopy
from functools import reduce
from operator import getitem

import pytest

from kropki import RecordError, load
from kropki.app.backup import games
from kropki.app.backup.file import read_backup
from tests.app.backup.helpers import FIXTURE, export, restore
from tests.app.helpers import Person

TEXT = FIXTURE.read_text(encoding="utf-8")
GOOD = json.loads(TEXT)
GAME, PUZZLE = ("games", 0), ("mistakes", 0, "puzzles", 0)


@pytest.fixture(scope="module")
def database():
    """No store has a part in these faults."""


def changed(path, value, backup=GOOD):
    backup = deepcopy(backup)
    reduce(getitem, path[:-1], backup)[path[-1]] = value
    return json.dumps(backup).encode()


REFUSED = {
    "the file is empty": b" \n",
    "larger than the limit of 20 MB": b"{" + b" " * 20 * 2**20,
    "this is not a Kropki backup": b"\x89PNG\r\n\x1a\n\0\0",
    "not a Kropki backup": b'{"name": "a package"}',
    "record of one game, not a backup": json.dumps(GOOD["games"][0]["record"]).encode(),
    r"line 7, column \d+: the file ends too early": "\n".join(TEXT.split("\n")[:7])[:-9].encode(),
    "format version 3: upgrade Kropki": changed(["version"], 3, GOOD | {"leagues": []}),
    "version: a whole number": changed(["version"], "1"),
    r"games\[0\].rated: unknown field": changed([*GAME, "rated"], True),
    r"games\[0\].seats\[0\].visitor: unknown": changed([*GAME, "seats", 0, "visitor"], "Bob"),
    r"solved\[0\].name: this text has the wrong form": changed(["solved", 0, "name"], "review:1"),
    "games: the length must be at most 5000": changed(["games"], GOOD["games"][-1:] * 5001),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_file_is_refused_whole(ann, message):
    before = export(ann)

    with pytest.raises(RecordError, match=message):
        restore(ann, REFUSED[message])

    assert export(ann) == before


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        (
            (*GAME, "record", "moves", 1, "point"),
            [1, 0],
            "games[0]: move 2: there is already a dot",
        ),
        ((*GAME, "record", "moves", 1, "point"), "a1", "games[0]: moves[1].point: a list is"),
        ((*GAME, "record", "version"), 2, "games[0]: this record has format version 2"),
        ((*GAME, "record", "players", 1, "name"), "x" * 61, "games[0]: players[1].name: the len"),
        ((*GAME, "record", "moves"), [{"action": "pass"}] * 21, "games[0]: a game may have"),
        ((*GAME, "record", "moves", 0, "player"), 1, "games[0]: move 1: it is another player's"),
        ((*GAME, "seats"), [{}], "games[0]: seats: the game has 2 players"),
        ((*PUZZLE, "depth"), 50, "mistakes[0]: puzzles[0]: this puzzle does not fit"),
        ((*PUZZLE, "best"), [-1, 0], "mistakes[0]: puzzles[0]: this puzzle does not fit"),
    ],
    ids=range(9),
)
def test_a_bad_record_is_named_and_costs_no_other(ann, monkeypatch, path, value, fault):
    monkeypatch.setattr(games, "MAX_TABLE_EVENTS", 20)

    answer = restore(ann, changed(path, value))

    assert answer["faults"][0].startswith(fault)
    assert (answer["skipped"], answer["added"] + answer["exercises"]) == (1, 8)


def paths(value, path=()):
    """Of every field, and of the first item of every list."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value))[:1]:
            yield (*path, key)
            yield from paths(value[key], (*path, key))


@pytest.mark.parametrize("value", [None, -1, 7, 10**30, float("nan"), "\ud800", [], {}], ids=ascii)
def test_whatever_is_imported_of_a_file_with_one_odd_value_can_be_shown_and_saved(host, value):
    small = GOOD | {"games": GOOD["games"][1:2]}
    for path in paths(small):
        person = Person(host)
        try:
            restore(person, changed(path, value, small))
        except RecordError:
            continue
        for game in person.games():
            assert person.state(game)["number"] == len(person.record(game)["moves"])
        assert "skipped" not in restore(person, export(person))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_has_saved_again_reads_the_same(encoding):
    saved = json.dumps(GOOD, indent=2, ensure_ascii=False).replace("\n", "\r\n").encode(encoding)

    assert read_backup(saved) == read_backup(TEXT.encode())


def test_a_backup_that_is_opened_as_a_game_is_sent_to_settings():
    with pytest.raises(RecordError, match=r"this is a backup.* Settings"):
        load(FIXTURE)
