"""Reviews, watched or not, and the puzzles that they leave."""

import pytest

from kropki import RecordError
from kropki.engine.compiling import warm_up
from kropki.rules.point import Point
from tests.app.helpers import refusal, request

# Red's row of five has one way out, at (6, 2). Red plays elsewhere, and Blue closes it.
WALLS = [[x, y] for y in (1, 3) for x in range(1, 6)] + [[0, 2]]
RUNNERS = [[x, 2] for x in range(1, 6)]
GAP, BLUNDER = [6, 2], [8, 6]


@pytest.fixture(scope="module", autouse=True)
def compiled():
    warm_up()


def blundered(*later, width=9):
    setup = [{"player": 0, "point": point} for point in WALLS]
    setup += [{"player": 1, "point": point} for point in RUNNERS]
    sheet = {"width": width, "height": 7, "rules": "sport", "setup": setup, "first": 1}
    moves = [{"point": point} for point in (BLUNDER, GAP, *later)]
    players = [{"name": ""}, {"name": ""}]
    return {"format": "kropki", "version": 1, **sheet, "players": players, "moves": moves}


def begin(person, record):
    return person.host.call(person.app.reviews.begin, person.id, request(record=record), [1])


def report(person, key):
    return person.call(person.app.reviews.advance, key, [1])


def exercises(person, kind):
    return person.call(person.app.progress.exercises, kind)


def blunders(person):
    return [entry for entry in exercises(person, "mistake") if entry["about"]["move"] == BLUNDER]


def test_a_review_that_was_begun_and_left_finishes_and_leaves_its_puzzle(ann):
    key = begin(ann, blundered([0, 6]))

    (puzzle,) = blunders(ann)
    assert puzzle["name"] == f"mistake:{key}:0"
    assert (puzzle["about"]["best"], puzzle["about"]["player"]) == (GAP, 1)
    assert not exercises(ann, "review")
    assert [depth for depth, _ in report(ann, key)["curve"]] == [1, 2, 3]
    assert len(ann.call(ann.app.mistakes.position, key, 2)["moves"]) == 2


def test_a_review_is_kept_for_the_same_moves_whatever_their_notes(host, ann, bob):
    record = blundered()
    key = begin(ann, record)
    record["players"][0]["name"], record["moves"][0]["comment"] = "Bob", "Hm"
    host.engine.analyse = pytest.fail

    assert begin(bob, record) == key
    assert report(bob, key) == report(ann, key)


def test_a_review_refuses_an_illegal_game_and_an_unknown_key(ann):
    with pytest.raises(RecordError, match="already a dot"):
        begin(ann, blundered(GAP))
    assert refusal(report, ann, "0" * 64) == "no_game"


def test_a_review_goes_on_after_a_restart_and_a_stopped_one_does_not(host, ann):
    host.engine.held = True
    stopped, begun = begin(ann, blundered(width=10)), begin(ann, blundered())
    for _ in range(2):
        ann.call(host.app.reviews.stop, stopped)
    host.restart()
    host.release_engine()

    host.call(host.app.reviews.resume, ann.id)

    assert [entry["name"] for entry in blunders(ann)] == [f"mistake:{begun}:0"]
    assert host.call(host.learning.review, stopped).state == "null"


def test_a_visitor_has_at_most_twenty_unfinished_reviews(host, ann):
    host.engine.held = True
    keys = [begin(ann, blundered(width=width)) for width in range(9, 29)]

    assert refusal(begin, ann, blundered(width=29)) == "too_much_work"
    assert begin(ann, blundered(width=9)) == keys[0]
    ann.call(host.app.reviews.stop, keys[1])
    begin(ann, blundered(width=29))


@pytest.mark.parametrize("as_first_stored", [False, True])
def test_a_longer_version_of_a_game_does_not_repeat_its_puzzle(host, ann, as_first_stored):
    name = f"mistake:{begin(ann, blundered())}:0"
    if as_first_stored:
        about = {"number": 1, "move": BLUNDER, "best": GAP, "loss": 5}
        ann.call(host.app.progress.describe, name, about)

    begin(ann, blundered([0, 0], [8, 0]))

    assert [entry["name"] for entry in blunders(ann)] == [name]


def test_a_verdict_repeats_and_agrees_with_the_review(host, ann, bob):
    key = begin(ann, blundered())

    def verdict(point, person=ann):
        return person.call(host.app.mistakes.judge, key, 0, Point(*point))

    wrong = verdict([0, 0])
    assert wrong == verdict([0, 0])
    assert (wrong["good"], wrong["reason"]["kind"], wrong["reason"]["dots"]) == (False, "leaves", 5)
    played = verdict(BLUNDER)
    assert (played["good"], played["loss"]) == (False, report(ann, key)["mistakes"][0]["loss"])
    assert not blunders(ann)[0]["solved"]
    assert verdict(GAP)["good"]
    assert blunders(ann)[0]["solved"]
    assert refusal(verdict, GAP, bob) == "no_game"


@pytest.mark.parametrize(
    "damage", [{"state": '{"done": tr'}, {"state": '{"done": true}'}, {"record": "{"}]
)
def test_a_damaged_review_is_begun_afresh(host, ann, damage):
    key = begin(ann, blundered())
    stored = host.call(host.learning.review, key)
    host.call(host.learning.put_review, key, stored._replace(**damage))

    assert report(ann, begin(ann, blundered()))["mistakes"][0]["best"] == GAP


def test_a_damaged_puzzle_spoils_no_other_progress_and_a_review_restores_it(host, ann):
    key = begin(ann, blundered())
    ann.call(host.app.progress.solve, "lesson:first")
    ann.call(host.app.progress.describe, f"mistake:{key}:0", {"loss": 1})

    assert [entry["solved"] for entry in exercises(ann, "lesson")] == [True]
    assert exercises(ann, f"mistake:{key}:0")[0]["about"] is None
    report(ann, key)
    assert [entry["about"]["best"] for entry in blunders(ann)] == [GAP]
