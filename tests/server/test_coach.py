"""Reviews, overlays and progress, with the real engine."""

import json
import sqlite3
from contextlib import closing

import pytest

from kropki.engine.compiling import warm_up
from tests.helpers import FIXTURES
from tests.server.helpers import CAPTURE, Person, QuickServer, ok, play, refusal, seat_together


@pytest.fixture(scope="module", autouse=True)
def compiled():
    warm_up()


def record_of(person, points, **settings):
    game = person.create(**settings)
    play(game, [person], points)
    return ok(person.get(f"/api/games/{game}/record"))


def begin_review(person, record):
    return person.post("/page/study/review", json={"record": record})


def test_a_review_is_kept_for_the_same_moves_whatever_their_notes(ann, bob):
    record = record_of(ann, CAPTURE, rules="sport")
    key = ok(begin_review(ann, record))["key"]
    while not (report := ok(ann.post(f"/page/reviews/{key}", json={"seats": []})))["done"]:
        assert 0 < report["progress"] < 1
    assert [depth for depth, _ in report["curve"]] == [1, 2, 3, 4, 5, 6, 7]

    record["players"][0]["name"], record["moves"][0]["comment"] = "Bob", "Hm"
    assert ok(begin_review(bob, record))["key"] == key
    assert ok(bob.post(f"/page/reviews/{key}", json={"seats": []})) == report
    assert len(ok(bob.get(f"/page/reviews/{key}/3"))["moves"]) == 3


def test_a_review_refuses_an_illegal_game_and_an_unknown_key(ann):
    record = record_of(ann, CAPTURE[:2])
    record["moves"][1]["point"] = record["moves"][0]["point"]
    assert refusal(begin_review(ann, record)) == (422, "bad_record")
    assert refusal(ann.post(f"/page/reviews/{'0' * 64}", json={"seats": []})) == (404, "no_game")


def test_overlays_speak_of_the_table_or_of_the_study_board(ann):
    game = ann.create()
    play(game, [ann], CAPTURE[:6])
    record = ok(ann.get(f"/api/games/{game}/record"))
    danger = [{"point": [1, 1], "moves": 1}]
    assert ok(ann.ask(game, "overlays/danger")) == danger
    assert ok(ann.post("/page/study/overlays/danger", json={"record": record})) == danger
    assert ok(ann.ask(game, "overlays/why?x=1&y=1"))["gap"] in ([[1, 2]], [[1, 3]])
    assert refusal(ann.ask(game, "overlays/why?x=9&y=1")) == (422, "off_sheet")


def test_nobody_gets_advice_on_a_rated_game_until_it_ends(ann, bob, cat):
    record = record_of(ann, CAPTURE)
    key = ok(begin_review(ann, record))["key"]
    game = seat_together(ann, bob, rated=True)
    answers = [
        begin_review(ann, record),
        ann.post(f"/page/reviews/{key}", json={"seats": []}),
        ann.post(f"/page/reviews/{key}/0", json={"point": [0, 0]}),
        ann.post("/page/study/overlays/links", json={"record": record}),
        bob.ask(game, "overlays/links"),
        cat.ask(game, "overlays/links"),
    ]
    assert set(map(refusal, answers)) == {(403, "rated")}
    ok(bob.act(game, "resign", seat=1))
    assert ok(bob.ask(game, "overlays/links")) == []


def test_progress_is_each_visitors_own(ann, bob):
    for _ in range(2):
        ok(ann.post("/page/progress/lesson:first"))
    progress = ok(ann.get("/page/progress"))
    assert [(entry["name"], entry["solved"]) for entry in progress] == [("lesson:first", True)]
    assert ok(bob.get("/page/progress")) == []
    assert refusal(ann.post("/page/progress/anything")) == (422, "bad_request")


def test_the_first_stored_reviews_and_progress_open(tmp_path):
    """The fixture is never to be made anew."""
    fixture = FIXTURES / "database-0002"
    expected = json.loads((fixture / "expected.json").read_bytes())
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript((fixture / "dump.sql").read_text(encoding="utf-8"))

    with QuickServer(f"sqlite:///{tmp_path / 'old.db'}", tmp_path) as server:
        ann = Person(server, expected["cookie"])

        def advance(name):
            return ok(ann.post(f"/page/reviews/{expected[name]}", json={"seats": []}))

        assert ok(ann.get("/page/progress")) == expected["progress"]
        assert advance("done") == expected["report"]
        while not (report := advance("begun"))["done"]:
            pass
        assert len(report["curve"]) == 8
