"""The public routes for a game at one device, and the socket that follows it."""

import json
from concurrent.futures import ThreadPoolExecutor
from random import Random

import httpx
import pytest

import kropki
from tests.app.helpers import CAPTURE, RING, points_of
from tests.server.helpers import Person, ok, play, refusal, seat_together


def test_the_three_routes_play_a_game_with_nothing_but_a_cookie(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as http:
        settings = {"width": 6, "height": 5, "rules": "paper", "players": 2}
        created = http.post("/api/games", json=settings)
        game = created.json()["id"]
        for number, (x, y) in enumerate(CAPTURE):
            ok(http.post(f"/api/games/{game}/moves", json={"number": number, "x": x, "y": y}))
        state = ok(http.get(f"/api/games/{game}"))

    assert created.status_code == 201
    assert points_of(state) == CAPTURE
    assert state["moves"][1] == {"player": 1, "action": "dot", "point": [1, 1], "circuits": []}
    assert state["players"] == [
        {"name": "Blue", "area": 2, "captured": 1, "score": 2},
        {"name": "Red", "area": 0, "captured": 0, "score": 0},
    ]


def test_a_new_game_is_the_librarys_default(ann):
    state = ok(ann.post("/api/games", json={}))

    assert (state["width"], state["height"], state["rules"]) == (60, 40, "paper")
    assert (len(state["players"]), state["moves"], state["status"]) == (2, [], "live")


def test_a_number_is_used_once(ann):
    game = ann.create()
    play(game, [ann], [(0, 0), (1, 1)])
    before = ann.state(game)

    assert ann.move(game, 0, 0, 0).is_success
    assert refusal(ann.move(game, 0, 2, 2)) == (409, "number_used")
    assert refusal(ann.move(game, 3, 2, 2)) == (409, "number_ahead")
    assert ann.state(game) == before


def test_moves_that_race_have_one_winner(server, ann):
    game, tabs = ann.create(), [Person(server, ann.cookie) for _ in range(5)]

    with ThreadPoolExecutor(5) as threads:
        statuses = list(threads.map(lambda x: tabs[x].move(game, 0, x, 0).status_code, range(5)))

    assert sorted(statuses) == [200, 409, 409, 409, 409]
    assert points_of(ann.state(game)) == [(statuses.index(200), 0)]


def test_a_move_needs_its_seat(server, ann, bob, cat):
    game = seat_together(ann, bob)
    nobody = Person(server, "x" * 32)

    assert refusal(nobody.move(game, 0, 0, 0)) == (401, "no_identity")
    assert refusal(cat.move(game, 0, 0, 0)) == (403, "no_seat")
    assert refusal(bob.move(game, 0, 0, 0)) == (403, "not_your_turn")
    ok(ann.move(game, 0, 0, 0))
    assert refusal(bob.move(game, 0, 0, 0)) == (403, "not_your_seat")
    assert refusal(cat.move(game, 0, 0, 0)) == (403, "no_seat")


def test_an_illegal_move_names_its_cause_and_place(ann):
    game = ann.create()
    ok(ann.move(game, 0, 2, 3))

    taken = ann.move(game, 1, 2, 3)

    assert refusal(taken) == (422, "taken")
    assert taken.json()["point"] == [2, 3]
    assert taken.json()["detail"] == "move 2: " + taken.json()["message"]["text"]
    assert refusal(ann.move(game, 1, 10**30, 0)) == (422, "off_sheet")
    assert len(ann.state(game)["moves"]) == 1


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ('{"width": 101}', "from 3 to 100"),
        ('{"players": 9}', "from 2 to 8"),
        ('{"rules": "go"}', "unknown rules"),
        ('{"width": "9"}', "body.width"),
        ('{"colour": 1}', "unknown field"),
        ('{"\\ud800": 1}', "body"),
        ('{"komi": NaN}', "finite"),
        ('{"players": 3, "seats": [{}, {}]}', "seats"),
        ('{"seats": [{"name": "a\\u0000"}, {}]}', "control characters"),
        ('{"width": ', "JSON is broken"),
        pytest.param("[" * 100_000, "parsing", id="deeply nested"),
    ],
)
def test_a_bad_request_says_what_is_wrong(ann, body, words):
    answer = ann.post("/api/games", content=body, headers={"content-type": "application/json"})

    assert answer.json()["code"] == "bad_request"
    assert words in answer.json()["detail"]
    assert ok(ann.get("/api/games")) == []


@pytest.mark.parametrize("game", ["A" * 22, "short", "%00"])
def test_an_unknown_game_is_not_found(ann, game):
    assert refusal(ann.get(f"/api/games/{game}")) == (404, "no_game")
    assert refusal(ann.move(game, 0, 0, 0)) == (404, "no_game")


@pytest.mark.parametrize(("rules", "players"), [("paper", 8), ("paper-captures", 3), ("sport", 2)])
def test_a_whole_game_agrees_with_the_library_and_with_its_socket(ann, tmp_path, rules, players):
    local, random = kropki.Game(7, 6, rules, players), Random(1)
    game = ann.create(width=7, height=6, rules=rules, players=players)

    with ann.watching(game) as page:
        while not local.over:
            number, point = len(local.moves), random.choice(local.legal_moves())
            local.play(point)
            ok(ann.move(game, number, *point))
        page.until(lambda: page.view["over"])
    with ann.watching(game) as fresh:
        assert (page.rows, page.moves, page.rings) == (fresh.rows, fresh.moves, fresh.rings)

    state = ann.state(game)
    assert [player["score"] for player in state["players"]] == list(local.scores)
    assert state["winners"] == list(local.winners)
    assert ann.move(game, number, *point).is_success
    assert refusal(ann.move(game, number + 1, 0, 0)) == (409, "game_over")
    (tmp_path / "game.json").write_bytes(ann.get(f"/api/games/{game}/record").content)
    assert kropki.load(tmp_path / "game.json").moves == local.moves


def test_a_socket_follows_an_undo_and_the_move_that_replaces_it(ann):
    game = ann.create(lines="by-hand")
    play(game, [ann], CAPTURE[:-1])

    with ann.watching(game) as page:
        ok(ann.move(game, 6, 1, 2, circuits=[RING]))
        assert page.settled().rings == [RING]
        assert page.rows[1][:2] == ["12100", "01000"]
        ok(ann.act(game, "takeback", number=7))
        ok(ann.move(game, 6, 3, 3))
        assert page.settled().rings == []
        assert page.rows[1][:2] == ["12100", "00000"]
        assert page.moves[6:] == [{"player": 0, "point": [3, 3]}]


@pytest.mark.parametrize(("kind", "start"), [("sgf", b"(;"), ("svg", b"<"), ("png", b"\x89PNG")])
def test_a_game_downloads_in_each_format(ann, kind, start):
    game = ann.create(rules="sport")
    play(game, [ann], CAPTURE)

    answer = ann.get(f"/api/games/{game}/record", params={"format": kind})

    assert answer.content.startswith(start)
    assert f"-Blue-Red.{kind}" in answer.headers["content-disposition"]


def test_a_files_name_has_a_plain_form_and_a_full_one(ann):
    game = ann.create(seats=[{"name": 'Ola "/../'}, {"name": "Иван"}])

    answer = ann.get(f"/api/games/{game}/record")

    (day,) = answer.json()["sgf"]["DT"]
    assert answer.headers["content-disposition"] == (
        f'attachment; filename="kropki-{day}-Ola.json"; '
        f"filename*=UTF-8''kropki-{day}-Ola-%D0%98%D0%B2%D0%B0%D0%BD.json"
    )


def test_an_idempotency_key_is_each_callers_own(ann, bob):
    def create(person, key):
        return ok(person.post("/api/games", json={}, headers={"idempotency-key": key}))["id"]

    assert create(ann, "one") == create(ann, "one")
    assert len({create(ann, "one"), create(ann, "two"), create(bob, "one")}) == 3


def test_a_name_stays_as_typed(ann):
    name = '<b>x</b> "Żółć" Точки'
    game = ann.create(seats=[{"name": name}, {}])

    assert ann.state(game)["players"][0]["name"] == name
    assert json.loads(ann.get(f"/api/games/{game}/record").content)["players"][0]["name"] == name
    with ann.watching(game) as page:
        assert page.view["seats"][0]["name"] == name


def test_my_games_come_latest_first_in_pages(ann):
    games = [ann.create() for _ in range(52)]
    ok(ann.move(games[0], 0, 0, 0))

    pages = [ok(ann.get("/api/games", params={"page": page})) for page in (0, 1)]

    assert list(map(len, pages)) == [50, 2]
    assert (pages[0][0]["id"], pages[0][0]["number"]) == (games[0], 1)
    assert {game["id"] for page in pages for game in page} == set(games)
