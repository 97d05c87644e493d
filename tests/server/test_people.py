"""Identities, the lobby, players' pages and ratings."""

import pytest

from kropki.server.storage import schema
from kropki.server.tables.presence import CLAIM_AFTER
from kropki.server.tokens import digest
from tests.server.helpers import CAPTURE, FRIENDS, Person, ok, play, refusal, seat_together


def ids(games):
    return {game["id"] for game in games}


def test_a_guest_sees_only_their_own_games_and_public_ones(ann, bob):
    private, shared = ann.create(), seat_together(ann, bob)
    waiting, live = ann.create(seats=FRIENDS, public=True), ann.create(public=True)

    lobby = ok(bob.get("/page/lobby"))

    assert ids(ok(bob.get("/api/games"))) == {shared}
    assert waiting in ids(lobby["open"])
    assert live in ids(lobby["live"])
    assert not {private, shared} & ids(lobby["open"] + lobby["live"])
    assert ids(ok(bob.get(f"/page/players/{ann.profile['id']}"))["games"]) == {waiting, live}
    assert refusal(bob.get(f"/page/players/{'A' * 22}")) == (404, "no_player")


def test_a_finished_game_leaves_the_lobby_and_stays_on_its_players_page(ann, bob):
    game = ann.create(public=True)
    ok(ann.act(game, "finish"))

    assert game not in ids(ok(bob.get("/page/lobby"))["live"])
    assert ids(ok(bob.get(f"/page/players/{ann.profile['id']}"))["games"]) == {game}
    assert ok(bob.get(f"/api/games/{game}/record"))["result"]["ending"] == "finish"


def test_a_rated_game_moves_the_ratings_once(ann, bob, cat):
    game = seat_together(ann, bob, cat, rated=True)
    play(game, [ann, bob, cat], CAPTURE[:3])
    ok(ann.act(game, "resign", seat=0))
    assert ann.profile["rating"] is None

    ok(bob.act(game, "resign", seat=1))
    ok(bob.act(game, "resign", seat=1))
    ok(bob.act(game, "chat", text="well played"))

    first, second, winner = profiles = [person.profile for person in (ann, bob, cat)]
    assert [profile["rated_games"] for profile in profiles] == [1, 1, 1]
    assert winner["rating"] > first["rating"] == second["rating"]
    ranking = ok(ann.get("/page/lobby"))["ranking"]
    assert ranking.index(winner) < ranking.index(first)


@pytest.mark.parametrize(("rated", "moves"), [(False, 2), (True, 1)])
def test_an_unrated_or_unplayed_game_moves_no_rating(ann, bob, rated, moves):
    game = seat_together(ann, bob, rated=rated)
    play(game, [ann, bob], CAPTURE[:moves])

    ok(bob.act(game, "resign", seat=1))

    assert (ann.profile["rating"], ann.profile["rated_games"]) == (None, 0)


@pytest.mark.parametrize("seats", [[{}, {}], [{}, {"kind": "computer"}]])
def test_a_rated_game_has_a_different_person_in_each_seat(ann, seats):
    answer = ann.post("/api/games", json={"seats": seats, "rated": True})

    assert refusal(answer) == (422, "bad_request")


def test_a_rated_player_gets_no_help_at_any_table(server, ann, bob):
    game, copy = seat_together(ann, bob, rated=True), ann.create()
    play(game, [ann, bob], CAPTURE[:2])

    assert refusal(ann.act(game, "takeback", number=2)) == (403, "rated")
    assert refusal(ann.ask(game, "hint")) == (403, "rated")
    assert refusal(ann.ask(copy, "hint")) == (403, "rated")
    with ann.watching(game) as page:
        with bob.watching(game):
            pass
        page.until(lambda: page.view["claim_in"][1] is not None)
        server.skip(CLAIM_AFTER)
        assert refusal(ann.act(game, "computer", seat=1)) == (403, "rated")
    ok(ann.act(game, "resign", seat=0))
    assert ok(ann.ask(copy, "hint"))["point"] == [4, 4]


def redeem(person, link):
    return person.post("/page/identity", json={"link": link})


def test_a_link_brings_an_identity_to_one_more_device(server, ann, bob, cat):
    game, link = ann.create(), ok(ann.post("/page/device-link"))["link"]
    assert refusal(Person(server, link).post("/page/session")) == (401, "no_identity")

    phone = Person(server, redeem(bob, link).cookies["kropki"])

    play(game, [phone, ann], CAPTURE[:2])
    assert refusal(redeem(cat, link)) == (403, "bad_link")
    assert refusal(redeem(cat, ann.cookie)) == (403, "bad_link")


def test_a_link_ends_with_its_time_or_the_next_link(server, ann, bob):
    old, new = (ok(ann.post("/page/device-link"))["link"] for _ in range(2))
    assert refusal(redeem(bob, old)) == (403, "bad_link")

    server.sql("UPDATE keys SET expires = expires - 901 WHERE digest = :key", key=digest(new))

    assert refusal(redeem(bob, new)) == (403, "bad_link")


def test_secrets_are_stored_only_as_digests(server, ann, bob):
    game = ann.create(seats=FRIENDS)
    invitation = ok(ann.act(game, "invite"))["invitation"]
    ok(bob.act(game, "join", invitation=invitation))
    link = ok(ann.post("/page/device-link"))["link"]

    stored = str([server.sql(f"SELECT * FROM {name}") for name in schema.metadata.tables])

    for secret in (ann.cookie, invitation, link):
        assert secret not in stored + server.log
        assert digest(secret) in stored
    assert game not in server.log


def test_a_link_becomes_a_qr_code(ann):
    rows = ok(ann.post("/page/qr", json={"link": "http://localhost/#/game/" + "x" * 60}))

    assert len(rows) == len(rows[0])
    assert rows[0].startswith("11111110")
