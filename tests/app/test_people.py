"""The lobby, players' pages and ratings."""

from dataclasses import asdict

import pytest

from kropki.app.games.table.presence import CLAIM_AFTER
from tests.app.helpers import (
    CAPTURE,
    FRIENDS,
    leave_the_page,
    play,
    refusal,
    seat_together,
)


def ids(games):
    return {game["id"] for game in games}


def test_a_guest_sees_only_their_own_games_and_public_ones(host, ann, bob):
    private, shared = ann.create(), seat_together(ann, bob)
    waiting, live = ann.create(seats=FRIENDS, public=True), ann.create(public=True)

    lobby = host.call(host.app.lists.lobby)

    assert bob.games() == [shared]
    assert waiting in ids(lobby["open"])
    assert live in ids(lobby["live"])
    assert not {private, shared} & ids(lobby["open"] + lobby["live"])
    assert ids(ann.call(host.app.lists.player_page, 0)["games"]) == {waiting, live}
    assert refusal(host.call, host.app.lists.player_page, "A" * 22, 0) == "no_player"


def test_a_finished_game_leaves_the_lobby_and_stays_on_its_players_page(host, ann, bob):
    game = ann.create(public=True)
    ann.act(game, "finish")

    assert game not in ids(host.call(host.app.lists.lobby)["live"])
    assert ids(ann.call(host.app.lists.player_page, 0)["games"]) == {game}
    assert bob.record(game)["result"]["ending"] == "finish"


def test_a_rated_game_moves_the_ratings_once(host, ann, bob, cat):
    game = seat_together(ann, bob, cat, rated=True)
    play(game, [ann, bob, cat], CAPTURE[:3])
    ann.act(game, "resign", seat=0)
    assert ann.profile["rating"] is None

    bob.act(game, "resign", seat=1)
    bob.act(game, "resign", seat=1)
    bob.act(game, "chat", text="well played")

    first, second, winner = profiles = [person.profile for person in (ann, bob, cat)]
    assert [profile["rated_games"] for profile in profiles] == [1, 1, 1]
    assert winner["rating"] > first["rating"] == second["rating"]
    ranking = [asdict(profile) for profile in host.call(host.app.lists.lobby)["ranking"]]
    assert ranking.index(winner) < ranking.index(first)


@pytest.mark.parametrize(("rated", "moves"), [(False, 2), (True, 1)])
def test_an_unrated_or_unplayed_game_moves_no_rating(ann, bob, rated, moves):
    game = seat_together(ann, bob, rated=rated)
    play(game, [ann, bob], CAPTURE[:moves])

    bob.act(game, "resign", seat=1)

    assert (ann.profile["rating"], ann.profile["rated_games"]) == (None, 0)


@pytest.mark.parametrize("seats", [[{}, {}], [{}, {"kind": "computer"}]])
def test_a_rated_game_has_a_different_person_in_each_seat(ann, seats):
    assert refusal(ann.create, seats=seats, rated=True) == "bad_request"


def test_a_rated_player_gets_no_help_at_any_table(host, ann, bob):
    game, copy = seat_together(ann, bob, rated=True), ann.create()
    play(game, [ann, bob], CAPTURE[:2])

    assert refusal(ann.act, game, "takeback", number=2) == "rated"
    assert refusal(ann.hint, game) == "rated"
    assert refusal(ann.hint, copy) == "rated"
    with ann.watching(game) as page:
        leave_the_page(bob, game)
        assert page.view["claim_in"][1] is not None
        host.skip(CLAIM_AFTER)
        assert refusal(ann.act, game, "computer", seat=1) == "rated"
    ann.act(game, "resign", seat=0)
    assert ann.hint(copy)["point"] == [4, 4]
