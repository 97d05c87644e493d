"""Seats, offers, takebacks, rematches, missing players and talk."""

from kropki.server.tables.presence import CLAIM_AFTER, SILENCE
from tests.server.helpers import CAPTURE, FRIENDS, ok, play, points_of, refusal, seat_together
from tests.server.puppet import AGREEABLE_LEVEL


def test_a_game_starts_when_every_seat_is_taken(ann, bob, cat):
    game = ann.create(seats=[*FRIENDS, {"kind": "invited"}], public=True)

    assert refusal(ann.move(game, 0, 0, 0)) == (409, "not_started")
    ok(bob.act(game, "join", name="Bob"))
    assert ok(bob.act(game, "join", name="Twice"))["status"] == "open"
    ok(bob.act(game, "leave"))
    assert ok(bob.get("/api/games")) == []
    ok(cat.act(game, "join", name="Cat"))
    started = ok(ann.act(game, "computer", seat=2, level=2))

    assert started["status"] == "live"
    assert [seat["name"] for seat in started["seats"]] == ["Ann", "Cat", "Computer, level 2"]
    assert refusal(cat.act(game, "leave")) == (409, "started")


def test_a_host_deletes_only_what_nobody_else_plays(ann, bob):
    alone, shared = ann.create(), seat_together(ann, bob)

    with ann.watching(alone) as page:
        ok(ann.act(alone, "delete"))
        assert page.settled().view["status"] == "deleted"

    assert refusal(ann.get(f"/api/games/{alone}")) == (404, "no_game")
    assert refusal(ann.act(shared, "delete")) == (409, "shared_game")
    assert [game["id"] for game in ok(ann.get("/api/games"))] == [shared]


def test_the_others_play_on_after_a_resignation(ann, bob, cat):
    game = seat_together(ann, bob, cat)

    assert ok(ann.act(game, "resign", seat=0))["turn"] == 1
    assert ok(ann.act(game, "resign", seat=0))["number"] == 1
    assert refusal(ann.act(game, "finish")) == (403, "no_seat")
    assert ok(cat.act(game, "resign", seat=2))["winners"] == [1]


def test_finishing_needs_everyone(ann, bob, cat):
    game = seat_together(ann, bob, cat)
    offer = ok(ann.act(game, "finish"))["offer"]["number"]

    assert not ok(ann.act(game, "accept", offer=offer))["over"]
    assert ok(bob.act(game, "accept", offer=offer))["offer"]["agreed"] == [0, 1]
    assert ok(cat.act(game, "finish"))["winners"] == [0, 1, 2]


def test_an_offer_ends_with_a_refusal_or_a_move(ann, bob):
    game = seat_together(ann, bob)
    first = ok(ann.act(game, "finish"))["offer"]["number"]
    ok(bob.act(game, "decline", offer=first))
    with ann.watching(game) as page:
        assert page.view["declined"] == {"kind": "finish", "seat": 1}
    second = ok(ann.act(game, "finish"))["offer"]["number"]

    assert refusal(bob.act(game, "accept", offer=first)) == (409, "no_offer")
    ok(ann.move(game, 0, 0, 0))
    assert refusal(bob.act(game, "accept", offer=second)) == (409, "no_offer")


def test_other_pools_are_a_new_offer_and_no_consent(ann, bob):
    game = seat_together(ann, bob, rules="territory")
    play(game, [ann, bob], CAPTURE)
    pools = ok(ann.act(game, "finish"))["offer"]["pools"]

    assert len(pools) == 1
    assert ok(bob.act(game, "finish", pools=[]))["offer"]["agreed"] == [1]
    ok(ann.act(game, "finish", pools=pools))
    assert ok(bob.act(game, "finish"))["winners"] == [0]


def test_a_takeback_returns_to_the_askers_last_move(ann, bob):
    game = seat_together(ann, bob)
    assert refusal(ann.act(game, "takeback", number=0)) == (409, "nothing_to_undo")
    play(game, [ann, bob], CAPTURE[:4])

    offer = ok(ann.act(game, "takeback", number=4))["offer"]
    assert (offer["kind"], offer["keep"], ann.state(game)["number"]) == ("takeback", 2, 4)
    ok(bob.act(game, "accept", offer=offer["number"]))

    assert points_of(ann.state(game)) == CAPTURE[:2]
    assert refusal(ann.act(game, "takeback", number=4)) == (409, "number_used")


def test_only_a_game_at_one_device_can_undo_its_end(ann, bob):
    alone, shared = ann.create(), seat_together(ann, bob)
    for game in (alone, shared):
        ok(ann.act(game, "resign", seat=0))

    assert ok(ann.act(alone, "takeback", number=1))["status"] == "live"
    assert refusal(ann.act(shared, "takeback", number=1)) == (409, "game_over")


def test_a_rematch_keeps_the_seats_and_changes_who_starts(ann, bob, cat):
    game = seat_together(ann, bob, rules="sport", komi=0.5, public=True)
    assert refusal(ann.act(game, "rematch")) == (409, "not_over")
    ok(ann.act(game, "resign", seat=0))

    again = ok(ann.act(game, "rematch"))["rematch"]
    assert refusal(cat.act(again, "join")) == (409, "table_full")
    assert ok(bob.act(game, "rematch"))["rematch"] == again
    ok(bob.move(again, 0, 2, 2))
    assert ok(ann.act(game, "rematch"))["rematch"] == again

    state = ann.state(again)
    assert [seat["name"] for seat in state["seats"]] == ["Bob", "Ann"]
    assert (state["options"]["komi"], points_of(state)) == (0.5, [(2, 2)])


def leave_the_page(person, game, page):
    with person.watching(game):
        pass
    page.until(lambda: page.view["claim_in"][1] is not None)


def test_a_game_can_be_claimed_after_a_countdown(server, ann, bob):
    game = seat_together(ann, bob)
    play(game, [ann, bob], CAPTURE[:2])

    with ann.watching(game) as page:
        assert refusal(ann.act(game, "claim", seat=1)) == (409, "not_away")
        leave_the_page(bob, game, page)
        assert 0 < page.view["claim_in"][1] <= CLAIM_AFTER
        assert refusal(ann.act(game, "claim", seat=1)) == (409, "not_away")
        server.skip(CLAIM_AFTER)
        claimed = ok(ann.act(game, "claim", seat=1))

    assert (claimed["winners"], claimed["ending"]) == ([0], "claim")
    assert ok(ann.get(f"/api/games/{game}/record"))["comment"] == "Bob left, and lost by a claim."


def test_coming_back_ends_the_countdown(server, ann, bob):
    game = seat_together(ann, bob)

    with ann.watching(game) as page:
        leave_the_page(bob, game, page)
        with bob.watching(game):
            page.until(lambda: page.view["claim_in"][1] is None)
            server.skip(2 * CLAIM_AFTER)
            assert refusal(ann.act(game, "claim", seat=1)) == (409, "not_away")


def test_a_player_who_never_connects_is_missed_unless_moves_take_days(server, ann, bob):
    slow = seat_together(ann, bob, clock={"kind": "per-move", "seconds": 3 * 86400})
    quick = seat_together(ann, bob)

    with ann.watching(slow) as slow_page, ann.watching(quick) as page:
        server.skip(SILENCE + 1)
        page.until(lambda: page.view["claim_in"][1] is not None)
        assert slow_page.settled().view["claim_in"] == [None, None]


def test_the_computer_stands_in_until_its_player_returns(server, ann, bob):
    game = seat_together(ann, bob)
    ok(ann.move(game, 0, 0, 0))

    with ann.watching(game) as page:
        leave_the_page(bob, game, page)
        server.skip(CLAIM_AFTER)
        ok(ann.act(game, "computer", seat=1, level=AGREEABLE_LEVEL))
        page.until(lambda: len(page.moves) == 2)
        with bob.watching(game):
            page.until(lambda: page.view["seats"][1]["level"] is None)
            play(game, [ann, bob], [(1, 0), (2, 0)], first=2)


def test_players_hear_the_spectators_only_after_the_end(ann, bob, cat):
    game = seat_together(ann, bob)
    ok(cat.post("/page/name", json={"name": "Cat"}))
    advice = {"seat": None, "name": "Cat", "text": "<i>play 3-3</i>"}
    greeting = {"seat": 1, "name": "", "text": "good luck"}

    with ann.watching(game) as player, cat.watching(game) as spectator:
        ok(cat.act(game, "chat", text=advice["text"]))
        ok(bob.act(game, "chat", text=greeting["text"]))
        assert spectator.settled().chat == [advice, greeting]
        assert player.settled().chat == [greeting]
        with bob.watching(game) as latecomer:
            assert latecomer.settled().chat == [greeting]
        assert "3-3" not in ann.get(f"/api/games/{game}").text
        ok(bob.act(game, "resign", seat=1))
        assert player.settled().chat == [advice, greeting]
