"""Challenges, and the inbox that they go to."""

import json

import pytest
from httpx_sse import connect_sse

from tests.databases import KINDS
from tests.server.helpers import PASSWORD, Person, ok, refusal

QUICK = {"kind": "fischer", "seconds": 60}


def challenge(person, name, key=None, **game):
    headers = {"idempotency-key": key} if key else {}
    body = {"name": name, "game": {"width": 5, "height": 5} | game}
    return person.post("/api/challenges", json=body, headers=headers)


def ids(inbox):
    return tuple([table["id"] for table in inbox[part]] for part in ("challenges", "games"))


def inbox_of(person):
    return ids(ok(person.get("/api/inbox")))


@pytest.mark.parametrize("server", KINDS, indirect=True)
def test_a_challenge_is_accepted_declined_or_cancelled(server, ann, bob):
    dora = Person(server).sign_up("Dora")
    with connect_sse(dora.http, "GET", "/api/inbox/events") as stream:
        events = (json.loads(event.data) for event in stream.iter_sse())
        empty = {"banned": False, "challenges": [], "games": []}
        assert next(events) == {"visitor": dora.account["id"]} | empty
        state = ok(challenge(ann, "dora", "once", public=True))
        game = state["id"]
        assert ids(next(events)) == ([game], [])
    assert (state["kept_for"], state["seats"][1]["name"]) == ([None, dora.account["id"]], "Dora")
    assert ok(challenge(ann, "dora", "once", public=True))["id"] == game
    assert refusal(challenge(ann, "Dora")) == (409, "already_challenged")
    assert game not in [table["id"] for table in ok(bob.get("/api/lobby"))["open"]]
    assert refusal(bob.act(game, "join")) == (409, "table_full")

    ok(dora.act(game, "join"))
    assert inbox_of(ann) == inbox_of(dora) == ([], [game])
    ok(ann.act(game, "resign", seat=0))
    rematch = ok(ann.act(game, "rematch"))["rematch"]
    assert (inbox_of(ann), inbox_of(dora)) == (([], []), ([rematch], []))
    ok(dora.act(rematch, "leave"))
    assert (inbox_of(dora), ann.state(rematch)["kept_for"]) == (([], []), [None, None])

    # A quick game is on offer only while its challenger is there.
    quick, slow = (ok(challenge(p, "Dora", clock=c))["id"] for p, c in ((ann, QUICK), (bob, None)))
    server.sql("UPDATE games SET updated = updated - 600 WHERE id IN (:a, :b)", a=quick, b=slow)
    assert inbox_of(dora) == inbox_of(dora) == ([slow], [])
    inbox_of(ann)
    assert inbox_of(dora) == ([quick, slow], [])
    ok(ann.act(quick, "delete"))
    assert inbox_of(dora) == ([slow], [])
    ok(dora.post("/page/account/delete", json={"password": PASSWORD}))
    assert bob.state(slow)["kept_for"] == [None, None]


def test_nobody_can_be_pestered(server, ann):
    emil, fay = Person(server).sign_up("Emil"), Person(server).sign_up("Fay")
    assert refusal(challenge(ann, "Nobody")) == (404, "no_member")
    assert refusal(challenge(emil, "Emil")) == (422, "bad_request")
    assert refusal(challenge(ann, "Emil", seats=[{}, {}])) == (422, "bad_request")

    for _ in range(6):
        ok(emil.act(ok(challenge(Person(server), "Emil"))["id"], "leave"))

    assert refusal(challenge(ann, "Emil")) == (429, "challenged_too_often")
    ok(challenge(ann, "Fay"))
    ok(challenge(fay, "Emil"))
