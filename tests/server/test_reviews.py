"""Reviews that no page watches, and the puzzles that they leave."""

import json

import pytest

from kropki.coach.puzzles.puzzle import COLLECTION
from kropki.engine.compiling import warm_up
from tests.running import eventually
from tests.server.helpers import Person, QuickServer, ok, refusal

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
    return person.post("/page/study/review?seat=1", json={"record": record})


def watch(person, record):
    key = ok(begin(person, record))["key"]
    while not (report := ok(person.post(f"/page/reviews/{key}", json={"seats": [1]})))["done"]:
        pass
    return key, report


def exercises(person, kind):
    return [entry for entry in ok(person.get("/page/progress")) if entry["name"].startswith(kind)]


def blunders(person):
    return [entry for entry in exercises(person, "mistake") if entry["about"]["move"] == BLUNDER]


def test_a_review_that_was_begun_and_left_finishes_and_leaves_its_puzzle(server, ann):
    key = ok(begin(ann, blundered([0, 6])))["key"]
    name = f"mistake:{key}:0"
    eventually(lambda: server.sql("SELECT 1 FROM exercises WHERE name = :name", name=name))

    (puzzle,) = blunders(ann)
    assert (puzzle["about"]["best"], puzzle["about"]["player"]) == (GAP, 1)
    eventually(lambda: not exercises(ann, "review"))


def test_a_review_goes_on_after_a_restart_and_a_stopped_one_does_not(new_database, tmp_path):
    database = new_database("sqlite")
    with QuickServer(database, tmp_path) as server:
        ann = Person(server)
        stopped = ok(begin(ann, blundered(width=10)))["key"]
        for _ in range(2):
            ok(ann.post(f"/page/reviews/{stopped}/stop"))
        begun = ok(begin(ann, blundered()))["key"]
    with QuickServer(database, tmp_path) as server:
        ann = Person(server, ann.cookie)
        eventually(lambda: not exercises(ann, "review"))

        assert [entry["name"] for entry in blunders(ann)] == [f"mistake:{begun}:0"]
        ((state,),) = server.sql("SELECT state FROM reviews WHERE digest = :key", key=stopped)
        assert not (json.loads(state) or {}).get("done")


def test_a_visitor_has_at_most_twenty_unfinished_reviews(own_server):
    ann = Person(own_server)
    # The first is long, so that none ends meanwhile.
    long = blundered(*([x, y] for x in range(10, 60) for y in (0, 6)), width=60)
    ok(begin(ann, long))
    keys = [ok(begin(ann, blundered(width=width)))["key"] for width in range(9, 28)]

    assert refusal(begin(ann, blundered(width=28))) == (429, "too_much_work")
    ok(begin(ann, long))
    ok(ann.post(f"/page/reviews/{keys[0]}/stop"))
    ok(begin(ann, blundered(width=28)))


@pytest.mark.parametrize("as_first_stored", [False, True])
def test_a_longer_version_of_a_game_does_not_repeat_its_puzzle(server, ann, as_first_stored):
    key, _ = watch(ann, blundered())
    if as_first_stored:
        about = json.dumps({"number": 1, "move": BLUNDER, "best": GAP, "loss": 5})
        server.sql(f"UPDATE exercises SET about = '{about}' WHERE name = 'mistake:{key}:0'")
    watch(ann, blundered([0, 0], [8, 0]))

    assert [entry["name"] for entry in blunders(ann)] == [f"mistake:{key}:0"]


def test_a_verdict_repeats_and_agrees_with_the_review(ann, bob):
    key, report = watch(ann, blundered())

    def verdict(point):
        return ok(ann.post(f"/page/reviews/{key}/0", json={"point": point}))

    wrong = verdict([0, 0])
    assert wrong == verdict([0, 0])
    assert (wrong["good"], wrong["reason"]["kind"], wrong["reason"]["dots"]) == (False, "leaves", 5)
    played = verdict(BLUNDER)
    assert (played["good"], played["loss"]) == (False, report["mistakes"][0]["loss"])
    assert not blunders(ann)[0]["solved"]
    assert verdict(GAP)["good"]
    assert blunders(ann)[0]["solved"]
    assert refusal(bob.post(f"/page/reviews/{key}/0", json={"point": GAP})) == (404, "no_game")


@pytest.mark.parametrize(
    "damage", ["state = '{\"done\": tr'", "state = '{\"done\": true}'", "record = '{'"]
)
def test_a_damaged_review_is_begun_afresh(server, ann, damage):
    key = ok(begin(ann, blundered()))["key"]
    server.sql(f"UPDATE reviews SET {damage} WHERE digest = :key", key=key)

    _, report = watch(ann, blundered())
    assert report["mistakes"][0]["best"] == GAP


def test_a_damaged_puzzle_spoils_no_other_progress_and_a_review_restores_it(own_server):
    ann = Person(own_server)
    key, _ = watch(ann, blundered())
    ok(ann.post("/page/progress/lesson:first"))
    own_server.sql("UPDATE exercises SET about = '{' WHERE name = :name", name=f"mistake:{key}:0")
    assert [entry["solved"] for entry in exercises(ann, "lesson")] == [True]

    own_server.sql("UPDATE reviews SET state = CAST(x'ff' AS TEXT)")
    watch(ann, blundered())
    assert [entry["about"]["best"] for entry in blunders(ann)] == [GAP]


def test_a_wrong_try_at_a_puzzle_is_refuted(ann):
    first = json.loads(COLLECTION.read_bytes())[0]

    def refute(points, puzzle=first["id"]):
        return ann.post(f"/page/puzzles/{puzzle}/refutation", json={"points": points})

    assert ok(refute([[0, 7]]))["line"] == [[3, 6]]
    assert refusal(refute([[3, 6]])) == (422, "bad_record")
    assert refusal(refute([[3, 3]])) == (422, "taken")
    assert refusal(refute([])) == (422, "bad_request")
    assert refusal(refute([[0, 7]], "unknown")) == (404, "no_game")
