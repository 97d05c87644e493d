"""A game whose rows are damaged is called so, and takes no other game with it."""

import pytest

from tests.app.helpers import CAPTURE
from tests.server.helpers import Person, QuickServer, ok, play, refusal

SECOND_EVENT = "WHERE game = :id AND number = 2"
DOT_ON_THE_FIRST = '{"kind": "move", "at": 0, "step": {"player": 1, "point": [1, 0]}}'
DAMAGE = {
    f"UPDATE events SET event = '[1]' {SECOND_EVENT}": 2,
    f"UPDATE events SET event = '{DOT_ON_THE_FIRST}' {SECOND_EVENT}": 2,
    f"DELETE FROM events {SECOND_EVENT}": 2,
    "DELETE FROM events WHERE game = :id AND number = 3": 3,
    "UPDATE games SET terms = '{}' WHERE id = :id": 0,
}


@pytest.fixture
def server(database, tmp_path):
    with QuickServer(database, tmp_path) as running:
        yield running


def test_damage_is_named_with_its_place(server):
    ann = Person(server)
    sound, *games = (ann.create() for _ in range(len(DAMAGE) + 1))
    for game, statement in zip(games, DAMAGE, strict=True):
        play(game, [ann], CAPTURE[:3])
        server.sql(statement, id=game)
    server.stop()
    server.start()

    for game, event in zip(games, DAMAGE.values(), strict=True):
        assert refusal(ann.move(game, 3, 4, 4)) == (500, "damaged")
        assert ann.get(f"/api/games/{game}").json()["event"] == event
    ok(ann.move(sound, 0, 0, 0))


def test_a_damaged_or_outdated_listing_is_made_again(server):
    ann = Person(server)
    game = ann.create()
    ok(ann.act(game, "resign", seat=0))
    before = ok(ann.get("/api/games"))

    server.sql("UPDATE games SET listing = '[]'")

    assert ok(ann.get("/api/games")) == before
    assert before[0]["ending"] == "resign"


def test_damaged_bytes_in_a_review_or_an_exercise_spoil_nothing_else(own_server):
    ann = Person(own_server)
    body = {"record": ok(ann.get(f"/api/games/{ann.create()}/record"))}
    key = ok(ann.post("/page/study/review", json=body))["key"]
    ok(ann.post(f"/page/reviews/{key}/stop"))
    ok(ann.post("/page/progress/lesson:first"))

    own_server.sql("UPDATE exercises SET about = '{'")
    own_server.sql("UPDATE reviews SET state = CAST(x'ff' AS TEXT)")
    ok(ann.post("/page/study/review", json=body))

    assert "lesson:first" in [entry["name"] for entry in ok(ann.get("/page/progress"))]
    assert ok(ann.post(f"/page/reviews/{key}", json={"seats": []}))["done"]
