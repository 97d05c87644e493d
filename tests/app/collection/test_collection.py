"""Adding, searching, removing and saving, on every kind of store."""

import io
import zipfile

import pytest

from kropki.app.collection import exporting, service
from kropki.app.collection.service import Removal
from kropki.app.collection.summary import Search
from kropki.records.files import read_records, render
from tests.app.collection.helpers import add, batch, blues, find, sgf, zipped
from tests.app.helpers import refusal

LEAGUE = {
    "1.sgf": sgf("bb cc", "Żółć", "Anna", "DT[2024-03-05]RE[B+R]"),
    "2.sgf": sgf("bb cd", "Евгений Жуков", "ŻÓŁĆ", "DT[7.4.2023]RE[B+R]"),
    "3.sgf": sgf("bb ce", "100%", "a_b", "DT[2023]RE[0]", size="12:10"),
    "4.sgf": sgf("bb cf", "Anna", "Ann", "RE[W+T]"),
    "5.sgf": sgf("bb cg", "a.b\0", "<b>", "DT[2022-01-01]").replace("russian", "paper"),
}
THREE_PLAYERS = """{"format": "kropki", "version": 1, "width": 60, "height": 5, "rules": "paper",
"players": [{"name": "X"}, {}, {}], "moves": [{"point": [59, 1], "comment": "żółw"}]}"""
DOT = {"rows": ["A"], "edges": [False] * 4}


def test_a_game_is_a_duplicate_in_any_format_or_encoding_but_not_between_other_players(ann):
    game = sgf("bb cc dd", "Евгений Жуков", "Александр Невский", "DT[2015-09-19]RE[W+R]")
    record = next(read_records(game.encode())).read()
    copies = {
        "cp1251.sgf": game.encode("cp1251"),
        "utf16.sgf": game.replace("\n", "\r\n").encode("utf-16"),
        "ours.sgf": render(record, "sgf"),
        "ours.json": render(record, "json"),
    }

    assert add(ann, {"game.sgf": game} | copies) == (1, 4, [])
    assert add(ann, copies | {"other.sgf": game.replace("Жуков", "Онегин")}) == (1, 4, [])


@pytest.mark.parametrize("notes", ["C[a mistake];B[dd]", "TR[aa];B[dd]", "(;B[dd])(;B[ee])"])
def test_a_duplicate_is_named_if_its_notes_would_be_lost(ann, bob, notes):
    plain = sgf("bb cc dd")
    noted = plain.replace(";B[dd]", notes)
    as_json = render(next(read_records(noted.encode())).read(), "json")

    for files, added in (({"plain.sgf": plain}, 1), ({}, 0)):
        *counts, (fault,) = add(ann, files | {"noted.sgf": noted})
        assert counts == [added, 0]
        assert fault.startswith("noted.sgf: you have this game, but without this copy’s comments")
    assert add(bob, {"noted.sgf": noted, "noted.json": as_json, "plain.sgf": plain}) == (1, 2, [])


def test_a_request_that_is_sent_again_gets_the_same_report(ann):
    add(ann, {"1.sgf": LEAGUE["1.sgf"]})
    body = batch(LEAGUE | {"copy.sgf": LEAGUE["2.sgf"]})

    first, again = (ann.call(ann.app.collections.add, body, "key") for _ in range(2))

    assert first == again
    assert (first["added"], first["duplicates"], find(ann)["total"]) == (4, 2, 5)


def test_games_are_found_by_player_date_result_rules_and_size(ann, host):
    add(ann, LEAGUE)
    host.restart()
    zolc, zhukov, percent, anna, dotted = "Żółć", "Евгений Жуков", "100%", "Anna", "a.b\0"

    assert blues(ann) == [zolc, zhukov, percent, dotted, anna]
    assert blues(ann, player="żÓŁć") == blues(ann, player="zolc") == [zolc, zhukov]
    assert blues(ann, player="жУКОВ") == blues(ann, player="zolc евгений") == [zhukov]
    for between in (", ", " - ", "–", " vs ", " VS. ", " против "):
        assert blues(ann, player=f"zolc{between}жуков", result="lost") == [zhukov]
    assert blues(ann, player="%") == blues(ann, player="a_b") == [percent]
    assert blues(ann, player="a.b") == [dotted]
    assert blues(ann, player="zolc", result="won") == [zolc]
    assert blues(ann, player="zolc", result="lost") == [zhukov]
    assert blues(ann, player="ann", result="won") == blues(ann, result="red") == [anna]
    assert blues(ann, result="draw") == blues(ann, sheet="12×10") == [percent]
    assert blues(ann, result="unfinished") == blues(ann, rules="paper") == [dotted]
    assert blues(ann, since="2023-04-07", until="2023-04-07") == [zhukov, percent]
    assert blues(ann, since="2023-04-08") == [zolc, percent]
    assert find(ann)["sheets"] == ["9×9", "12×10"]


def test_a_stranger_can_neither_list_open_save_nor_remove_a_game(ann, bob):
    add(ann, LEAGUE)
    game, collections = find(ann)["games"][0]["id"], ann.app.collections

    assert find(bob)["total"] == find(bob, DOT)["count"] == 0
    assert refusal(bob.call, collections.open, game) == "not_collected"
    assert refusal(bob.call, collections.export, 0) == "collection_changed"
    bob.call(collections.remove, game)
    bob.call(collections.remove_found, Removal(search=Search(), count=5))
    assert add(bob, LEAGUE) == (5, 0, [])
    assert find(ann)["total"] == 5


def test_only_the_games_that_were_shown_are_removed_and_that_makes_room(ann, monkeypatch):
    monkeypatch.setattr(service, "MAX_COLLECTED_GAMES", 5)
    add(ann, LEAGUE)
    collections, anna = ann.app.collections, Search(player="anna")
    assert refusal(add, ann, {"more.sgf": sgf()}) == "collection_full"

    outdated = Removal(search=anna, count=1)
    assert refusal(ann.call, collections.remove_found, outdated) == "collection_changed"
    for _ in range(2):
        ann.call(collections.remove_found, Removal(search=anna, count=2))
    ann.call(collections.remove, find(ann, player="%")["games"][0]["id"])

    assert (find(ann)["total"], find(ann, DOT)["count"]) == (2, 2)
    assert add(ann, LEAGUE) == (3, 2, [])


def test_the_saved_collection_brings_every_game_back_whole(ann, bob, host, monkeypatch):
    monkeypatch.setattr(exporting, "_PART_BYTES", 2500)
    noted = sgf("bb", "Фёкла", more="CA[windows-1251]C[Хороший ход, но поздно]").encode("cp1251")
    add(ann, {"a.zip": zipped(LEAGUE), "three.json": THREE_PLAYERS, "noted.sgf": noted})

    numbers = range(find(ann)["parts"])
    parts = {f"{n}.zip": host.call(ann.app.collections.export, ann.id, n) for n in numbers}

    assert len(parts) == 2
    assert add(bob, parts) == (7, 0, [])
    for game in find(ann)["games"]:
        opened = [person.call(person.app.collections.open, game["id"]) for person in (ann, bob)]
        assert opened[0] == opened[1]
    archives = [zipfile.ZipFile(io.BytesIO(part)) for part in parts.values()]
    (text,) = (z.read(n).decode() for z in archives for n in z.namelist() if "Фёкла" in n)
    assert "CA[UTF-8]C[Хороший ход, но поздно]" in text


@pytest.mark.parametrize("shape", [None, DOT])
def test_pages_list_each_game_once_and_the_newest_first(ann, monkeypatch, shape):
    monkeypatch.setattr(service, "_GAMES_A_JOB", 25)
    add(ann, {"all.sgf": "".join(sgf(more=f"DT[{1900 + n}]") for n in range(60))})

    pages = [find(ann, shape, page) for page in range(3)]

    assert [page["count"] for page in pages] == [60] * 3
    years = [int(game["date"]) for page in pages for game in page["games"]]
    assert years == list(range(1959, 1899, -1))
