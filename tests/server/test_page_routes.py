"""Each of the page's routes reaches the app. tests/app has what the app then does."""

import json

import pytest

from kropki.coach.puzzles.puzzle import COLLECTION
from kropki.engine.compiling import warm_up
from tests.app.helpers import CAPTURE
from tests.server.helpers import Person, ok, play, refusal, seat_together


@pytest.fixture
def game(ann):
    game = ann.create(rules="territory", public=True)
    play(game, [ann], CAPTURE[:6])
    return game


@pytest.fixture
def record(ann, game):
    return ok(ann.get(f"/api/games/{game}/record"))


def test_lists_and_names(ann, bob, game):
    shared = seat_together(ann, bob)
    ok(ann.post("/page/name", json={"name": "Ann"}))

    assert [listed["id"] for listed in ok(ann.get("/api/inbox"))["games"]] == [shared]
    assert [listed["id"] for listed in ok(ann.get("/page/games"))] == [shared, game]
    assert ok(bob.get("/page/lobby"))["live"][0]["id"] == game
    assert ok(bob.get(f"/page/players/{ann.profile['id']}"))["player"]["name"] == "Ann"
    assert refusal(bob.get("/page/players/%00")) == (404, "no_player")


def test_questions_at_a_table(server, ann, game):
    assert len(ok(ann.ask(game, "draft", point=[1, 2]))["suggested"]) == 1
    assert ok(ann.ask(game, "count"))["scores"] == [0, 0]
    assert ok(ann.ask(game, "hint"))["point"] == [3, 4]
    assert ok(ann.ask(ann.create(rules="sport"), "grounding"))["loose"] == []
    assert refusal(ann.ask(game, "overlays/why?x=9&y=1")) == (422, "off_sheet")
    assert refusal(Person(server, "no-cookie").ask(game, "hint")) == (401, "no_identity")


def test_the_study_board(ann, record):
    def study(route, **more):
        return ann.post(f"/page/study/{route}", json={"record": record} | more)

    assert ok(ann.post("/page/study/open", json=record))["record"]["moves"] == record["moves"]
    assert len(ok(study("frames?known=5"))["frames"]) == 2
    assert ok(study("move", turn={"point": [3, 3]})) == {"player": 0, "point": [3, 3]}
    assert len(ok(study("draft", turn={"point": [1, 2]}))["suggested"]) == 1
    assert study("export?format=svg&line=0&depth=2").headers["content-type"] == "image/svg+xml"
    assert ok(study("overlays/danger")) == [{"point": [1, 1], "moves": 1}]
    assert ann.state(ok(study("play-on", table={}))["id"])["number"] == 6


def test_a_backup_goes_out_and_in_and_may_be_larger_than_other_requests(ann, bob, game):
    file = ok(ann.get("/page/backup"))["file"]

    assert ok(bob.post("/page/backup", content=file + " " * 2**19))["added"] == 1

    assert [listed["number"] for listed in ok(bob.get("/api/games"))] == [6]
    assert refusal(bob.post("/page/backup", content=file[:-9])) == (422, "bad_record")


@pytest.mark.parametrize("route", ["open", "frames", "move", "draft", "play-on", "review"])
def test_rubbish_gets_one_clear_message(ann, route):
    for content in (b"", b"\xff\x00\x01", b'{"a":' * 50_000, b'{"record": {"format": 1}}'):
        assert refusal(ann.post(f"/page/study/{route}", content=content)) == (422, "bad_record")


def test_a_review_with_the_real_engine(ann, record):
    warm_up()
    ok(ann.post("/page/engine"))
    key = ok(ann.post("/page/study/review", json={"record": record}))["key"]
    ok(ann.post(f"/page/reviews/{key}/stop"))

    while not (report := ok(ann.post(f"/page/reviews/{key}", json={"seats": []})))["done"]:
        assert 0 < report["progress"] < 1

    assert len(report["curve"]) == 6
    assert len(ok(ann.get(f"/page/reviews/{key}/3"))["moves"]) == 3
    assert refusal(ann.post(f"/page/reviews/{key}/3", json={"point": [0, 0]})) == (404, "no_game")


def test_progress_and_puzzles(ann):
    puzzle = json.loads(COLLECTION.read_bytes())[0]["id"]
    ok(ann.post("/page/progress/lesson:first"))

    assert [entry["name"] for entry in ok(ann.get("/page/progress"))] == ["lesson:first"]
    assert refusal(ann.post("/page/progress/anything")) == (422, "bad_request")
    refuted = ann.post(f"/page/puzzles/{puzzle}/refutation", json={"points": [[0, 7]]})
    assert ok(refuted)["line"] == [[3, 6]]


def test_a_fault_in_a_file_comes_as_a_message_beside_its_english(ann):
    answer = ann.post("/page/study/open", content=b" ").json()

    assert answer["detail"] == answer["cause"] == "the file is empty"
    assert answer["message"] == {"code": "file_empty", "values": {}, "text": "the file is empty"}


def test_a_warning_comes_as_a_message(ann):
    opened = ok(ann.post("/page/study/open", content=b"(;GM[40]SZ[9]RU[sport];B[aa]oops)"))

    (warning,) = opened["warnings"]
    assert warning["values"]["cause"]["values"] == {"text": "oops"}
