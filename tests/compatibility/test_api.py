"""Every route and action under `/api`, as docs/api.md and openapi.json gave them."""

import pytest

from tests.compatibility.helpers import (
    CAPTURE,
    RING,
    assert_holds,
    eventually,
    fields,
    ok,
    refusal,
    server,
    stored,
)

LISTING = fields(
    "id status width height rules options clock public rated seats players number turn over winners"
)
BRIEF = LISTING | fields("time_left offer rematch")
INVITED = [{"kind": "here", "name": "Ann"}, {"kind": "invited"}]


@pytest.fixture(scope="module")
def caller(tmp_path_factory):
    database = f"sqlite:///{tmp_path_factory.mktemp('api') / 'new.db'}"
    with server("serve", "--port", "0", "--database", database) as new_caller:
        yield new_caller


@pytest.fixture(scope="module")
def ann(caller):
    return caller()


@pytest.fixture(scope="module")
def bob(caller):
    return caller()


def play(game, people, points):
    for number, point in enumerate(points):
        ok(people[number % len(people)].move(game, number, point))


def described(openapi):
    """Each route's parameters, and each field and constant of its bodies and answers, as paths."""

    def walk(node, path):
        if "$ref" in node:
            node = openapi["components"]["schemas"][node["$ref"].rpartition("/")[2]]
        yield path
        for value in [node["const"]] if "const" in node else node.get("enum", []):
            yield (*path, value)
        for name, inner in node.get("properties", {}).items():
            yield from walk(inner, (*path, name))
        for inner in [*node.get("anyOf", []), *node.get("oneOf", []), node.get("items")]:
            yield from walk(inner, path) if inner else ()

    for route, methods in openapi["paths"].items():
        for method, operation in methods.items() if route.startswith("/api") else ():
            for parameter in operation.get("parameters", []):
                yield from walk(parameter["schema"], (method, route, parameter["name"]))
            bodies = operation["responses"] | {"request": operation.get("requestBody", {})}
            for part, body in bodies.items():
                for kind, content in body.get("content", {}).items():
                    yield from walk(content.get("schema", {}), (method, route, part, kind))


def test_the_description_has_lost_nothing(ann):
    promised = set(described(stored("openapi.json")))

    assert ("post", "/api/games/{id}/actions", "request", "application/json", "pools") in promised
    assert promised - set(described(ok(ann.get("/api/openapi.json")))) == set()


def test_health(ann):
    assert_holds(ok(ann.get("/api/health")), {"status": "ok", "tables": ..., "sockets": 0})


def test_a_table_opens_with_the_defaults_and_gives_an_identity(caller):
    cat = caller()
    assert ok(cat.get("/api/games")) == []
    state = ok(cat.post("/api/games", json={}), 201)

    assert cat.cookies["kropki"]
    assert_holds(
        state,
        BRIEF
        | {"width": 60, "height": 40, "rules": "paper", "status": "live", "moves": []}
        | {"clock": None, "time_left": None, "public": False, "rated": False, "offer": None}
        | {"seats": [{"name": ..., "visitor": ..., "level": None}] * 2},
    )
    assert_holds(ok(cat.get("/api/games")), [LISTING | {"id": state["id"], "updated": ...}])
    assert ok(cat.get("/api/games?page=1")) == []


def test_a_table_takes_every_term(ann):
    options = {"komi": 0.5, "extra_turn": True, "passing": True}
    clock = {"kind": "fischer", "seconds": 6000, "increment": 5}
    terms = {"width": 9, "height": 8, "rules": "sport", "clock": clock, "public": True}
    game = ann.open(**terms, **options, players=2, opening="cross", seats=INVITED, rated=True)

    assert_holds(
        ann.state(game),
        terms
        | {"options": options, "rated": True, "status": "open", "time_left": [6000, 6000]}
        | {"seats": [{"name": "Ann"}, {"visitor": None}]},
    )
    assert len(ann.state(ann.open(players=8))["players"]) == 8


def test_dots_are_numbered_and_may_be_sent_again(ann, caller):
    game = ann.open(lines="by-hand")
    play(game, [ann], CAPTURE[:-1])
    for _ in range(2):
        brief = ok(ann.move(game, 6, CAPTURE[-1], circuits=[RING], thought=0.2))
    ring = [list(point) for point in RING]

    assert_holds(brief, BRIEF | {"number": 7, "turn": 1, "over": False, "winners": []})
    assert_holds(brief["players"][0], {"name": ..., "area": 2, "captured": 1, "score": 2})
    assert_holds(
        caller().state(game)["moves"][6],
        {"player": 0, "action": "dot", "point": [1, 2], "circuits": [ring]},
    )
    assert refusal(ann.move(game, 6, (5, 5))) == (409, "number_used")
    assert refusal(ann.move(game, 9, (5, 5))) == (409, "number_ahead")
    assert refusal(ann.move(game, 7, (7, 0))) == (422, "off_sheet")
    assert refusal(ann.move(game, 7, (1, 0))) == (422, "taken")
    assert ann.move(game, 7, (1, 0)).json()["point"] == [1, 0]
    jumps = ann.move(game, 7, (5, 1), circuits=[[(4, 0), (5, 1), (4, 2)]])
    assert refusal(jumps) == (422, "circuit_jumps")


def test_a_game_is_a_file_in_four_formats(ann):
    game = ann.open()
    play(game, [ann], CAPTURE)

    record = ok(ann.get(f"/api/games/{game}/record"))
    assert_holds(record, {"format": "kropki", "moves": [{"point": list(p)} for p in CAPTURE]})
    for kind, media_type, mark in [
        ("json", "application/json", b'"kropki"'),
        ("sgf", "application/x-go-sgf", b"GM[40]"),
        ("svg", "image/svg+xml", b"<svg"),
        ("png", "image/png", b"\x89PNG"),
    ]:
        answer = ann.get(f"/api/games/{game}/record", params={"format": kind})
        assert answer.headers["content-type"].startswith(media_type)
        assert mark in answer.content
    wide = ann.get(f"/api/games/{ann.open(width=60)}/record?format=sgf")
    assert refusal(wide) == (422, "bad_record")


def test_invite_join_leave_and_delete(ann, bob, caller):
    game, cat = ann.open(seats=[*INVITED, {"kind": "invited"}]), caller()
    invited = ok(ann.act(game, "invite"))
    secret = {"invitation": invited["invitation"]}

    assert_holds(invited, BRIEF)
    assert refusal(ann.move(game, 0, (0, 0))) == (409, "not_started")
    assert refusal(bob.act(game, "join")) == (403, "bad_invitation")
    assert ok(bob.act(game, "join", name="Bob", **secret))["seats"][1]["name"] == "Bob"
    assert refusal(bob.act(game, "delete")) == (403, "host_only")
    assert ok(bob.act(game, "leave"))["seats"][1]["visitor"] is None
    ok(bob.act(game, "join", **secret))
    assert ok(cat.act(game, "join", **secret))["status"] == "live"
    assert refusal(caller().act(game, "join", **secret)) == (409, "table_full")
    assert refusal(cat.act(game, "leave")) == (409, "started")
    assert refusal(ann.act(game, "delete")) == (409, "shared_game")
    assert ok(ann.act(alone := ann.open(), "delete"))["status"] == "deleted"
    assert refusal(ann.get(f"/api/games/{alone}")) == (404, "no_game")


def test_a_public_table_needs_no_invitation_and_a_rated_one_has_no_takeback(ann, bob):
    game = ann.open(seats=INVITED, public=True, rated=True)
    ok(bob.act(game, "join"))
    play(game, [ann, bob], CAPTURE[:2])

    assert refusal(ann.act(game, "takeback", number=2)) == (403, "rated")


def test_pass_and_ground(ann):
    game = ann.open(rules="sport", passing=True, opening="cross")
    ok(ann.act(game, "pass", number=0, thought=1))

    assert_holds(ok(ann.act(game, "ground", number=1)), {"status": "over", "winners": [0]})
    assert [move["action"] for move in ann.state(game)["moves"]] == ["pass", "ground"]


def test_takeback_accept_and_decline(ann, bob):
    game = ann.open(bob)
    assert refusal(ann.act(game, "takeback", number=0)) == (409, "nothing_to_undo")
    play(game, [ann, bob], CAPTURE[:3])
    offer = ok(ann.act(game, "takeback", number=3))["offer"]

    assert_holds(offer, {"kind": "takeback", "seat": 0, "agreed": [0], "keep": 2, "pools": []})
    assert_holds(ok(bob.act(game, "accept", offer=offer["number"])), {"number": 2, "offer": None})
    offer = ok(ann.act(game, "finish"))["offer"]
    assert_holds(
        ok(bob.act(game, "decline", offer=offer["number"])), {"offer": None, "over": False}
    )
    assert refusal(bob.act(game, "accept", offer=offer["number"])) == (409, "no_offer")


def test_finish_counts_the_pools(ann, bob):
    game = ann.open(bob, rules="territory")
    play(game, [ann, bob], CAPTURE)

    assert_holds(ok(ann.act(game, "finish", pools=[RING]))["offer"], {"kind": "finish"})
    ok(ann.act(game, "finish", pools=[]))
    ok(ann.act(game, "finish"))
    assert_holds(ok(bob.act(game, "finish")), {"winners": [0], "players": [{"score": 1}, ...]})


def test_resign_chat_claim_and_rematch(ann, bob, caller):
    game = ann.open(bob)
    play(game, [ann, bob], CAPTURE[:2])

    assert_holds(ok(caller().act(game, "chat", text="Hello")), BRIEF)
    assert refusal(ann.act(game, "claim", seat=1)) == (409, "not_away")
    assert refusal(ann.act(game, "rematch")) == (409, "not_over")
    assert refusal(ann.act(game, "resign", seat=1)) == (403, "not_your_seat")
    ended = ok(bob.act(game, "resign", seat=1))
    assert_holds(ended, {"over": True, "winners": [0]})
    assert refusal(ann.move(game, 3, (5, 5))) == (409, "game_over")
    rematch = ok(ann.act(game, "rematch"))["rematch"]
    assert ok(bob.act(game, "rematch"))["rematch"] == rematch
    assert_holds(ann.state(rematch), {"status": "live", "width": 7, "moves": []})
    ok(bob.move(rematch, 0, (3, 3)))


def test_the_computer_takes_seats_and_moves(ann):
    game = ann.open(seats=[*INVITED, {"kind": "computer", "level": 1}])
    seats = ok(ann.act(game, "computer", seat=1, level=2))["seats"]
    ok(ann.move(game, 0, (3, 3)))

    assert [seat["level"] for seat in seats] == [None, 2, 1]
    eventually(lambda: ann.state(game)["number"] == 3)


def test_a_flag_falls_with_nobody_connected(ann, bob):
    game = ann.open(bob, clock={"kind": "per-move", "seconds": 1})
    ok(ann.move(game, 0, (3, 3)))
    eventually(lambda: ann.state(game)["over"])

    assert_holds(ann.state(game), {"winners": [0], "moves": [..., {"action": "timeout"}]})


def test_refusals_have_their_status_and_code(ann, bob, caller):
    game, cat = ann.open(bob), caller()
    foreign = ann.post("/api/games", json={}, headers={"origin": "https://other.example.org"})

    assert refusal(cat.move(game, 0, (0, 0))) == (401, "no_identity")
    cat.open()
    assert refusal(cat.move(game, 0, (0, 0))) == (403, "no_seat")
    assert refusal(bob.move(game, 0, (0, 0))) == (403, "not_your_turn")
    assert refusal(foreign) == (403, "foreign_origin")
    assert refusal(ann.post("/api/games", json={"rules": "x" * 300_000})) == (413, "too_large")
    for body in ({"colour": "red"}, {"width": 2}, {"rules": "go"}):
        assert refusal(ann.post("/api/games", json=body)) == (422, "bad_request")
