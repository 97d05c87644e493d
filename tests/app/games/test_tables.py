"""Seats, offers, takebacks, rematches, missing players and chat."""

from kropki.app.games.table.presence import CLAIM_AFTER, SILENCE
from tests.app.helpers import (
    CAPTURE,
    FRIENDS,
    leave_the_page,
    play,
    points_of,
    refusal,
    seat_together,
)
from tests.app.host import AGREEABLE_LEVEL


def test_a_game_starts_when_every_seat_is_taken(ann, bob, cat):
    game = ann.create(seats=[*FRIENDS, {"kind": "invited"}], public=True)

    assert refusal(ann.move, game, 0, 0, 0) == "not_started"
    bob.act(game, "join", name="Bob")
    assert bob.act(game, "join", name="Twice")["status"] == "open"
    bob.act(game, "leave")
    assert bob.games() == []
    cat.act(game, "join", name="Cat")
    started = ann.act(game, "computer", seat=2, level=2)

    assert started["status"] == "live"
    assert [seat["name"] for seat in started["seats"]] == ["Ann", "Cat", "Computer, level 2"]
    assert refusal(cat.act, game, "leave") == "started"


def test_a_host_deletes_only_what_nobody_else_plays(ann, bob):
    alone, shared = ann.create(), seat_together(ann, bob)

    with ann.watching(alone) as page:
        ann.act(alone, "delete")
        assert page.view["status"] == "deleted"

    assert refusal(ann.state, alone) == "no_game"
    assert refusal(ann.act, shared, "delete") == "shared_game"
    assert ann.games() == [shared]


def test_the_others_play_on_after_a_resignation(ann, bob, cat):
    game = seat_together(ann, bob, cat)

    assert ann.act(game, "resign", seat=0)["turn"] == 1
    assert ann.act(game, "resign", seat=0)["number"] == 1
    assert refusal(ann.act, game, "finish") == "no_seat"
    assert cat.act(game, "resign", seat=2)["winners"] == [1]


def test_finishing_needs_everyone(ann, bob, cat):
    game = seat_together(ann, bob, cat)
    offer = ann.act(game, "finish")["offer"]["number"]

    assert not ann.act(game, "accept", offer=offer)["over"]
    assert bob.act(game, "accept", offer=offer)["offer"]["agreed"] == [0, 1]
    assert cat.act(game, "finish")["winners"] == [0, 1, 2]


def test_an_offer_ends_with_a_refusal_or_a_move(ann, bob):
    game = seat_together(ann, bob)
    first = ann.act(game, "finish")["offer"]["number"]
    bob.act(game, "decline", offer=first)
    with ann.watching(game) as page:
        assert page.view["declined"] == {"kind": "finish", "seat": 1}
    second = ann.act(game, "finish")["offer"]["number"]

    assert refusal(bob.act, game, "accept", offer=first) == "no_offer"
    ann.move(game, 0, 0, 0)
    assert refusal(bob.act, game, "accept", offer=second) == "no_offer"


def test_other_pools_are_a_new_offer_and_no_consent(ann, bob):
    game = seat_together(ann, bob, rules="territory")
    play(game, [ann, bob], CAPTURE)
    pools = ann.act(game, "finish")["offer"]["pools"]

    assert len(pools) == 1
    assert bob.act(game, "finish", pools=[])["offer"]["agreed"] == [1]
    ann.act(game, "finish", pools=pools)
    assert bob.act(game, "finish")["winners"] == [0]


def test_a_takeback_returns_to_the_askers_last_move(ann, bob):
    game = seat_together(ann, bob)
    assert refusal(ann.act, game, "takeback", number=0) == "nothing_to_undo"
    play(game, [ann, bob], CAPTURE[:4])

    offer = ann.act(game, "takeback", number=4)["offer"]
    assert (offer["kind"], offer["keep"], ann.state(game)["number"]) == ("takeback", 2, 4)
    bob.act(game, "accept", offer=offer["number"])

    assert points_of(ann.state(game)) == CAPTURE[:2]
    assert refusal(ann.act, game, "takeback", number=4) == "number_used"


def test_only_a_game_at_one_device_can_undo_its_end(ann, bob):
    alone, shared = ann.create(), seat_together(ann, bob)
    for game in (alone, shared):
        ann.act(game, "resign", seat=0)

    assert ann.act(alone, "takeback", number=1)["status"] == "live"
    assert refusal(ann.act, shared, "takeback", number=1) == "game_over"


def test_a_rematch_keeps_the_seats_and_changes_who_starts(ann, bob, cat):
    game = seat_together(ann, bob, rules="sport", komi=0.5, public=True)
    assert refusal(ann.act, game, "rematch") == "not_over"
    ann.act(game, "resign", seat=0)

    again = ann.act(game, "rematch")["rematch"]
    assert refusal(cat.act, again, "join") == "table_full"
    assert bob.act(game, "rematch")["rematch"] == again
    bob.move(again, 0, 2, 2)
    assert ann.act(game, "rematch")["rematch"] == again

    state = ann.state(again)
    assert [seat["name"] for seat in state["seats"]] == ["Bob", "Ann"]
    assert (state["options"]["komi"], points_of(state)) == (0.5, [(2, 2)])


def test_a_game_can_be_claimed_after_a_countdown(host, ann, bob):
    game = seat_together(ann, bob)
    play(game, [ann, bob], CAPTURE[:2])

    with ann.watching(game) as page:
        assert refusal(ann.act, game, "claim", seat=1) == "not_away"
        leave_the_page(bob, game)
        assert page.view["claim_in"] == [None, CLAIM_AFTER]
        assert refusal(ann.act, game, "claim", seat=1) == "not_away"
        host.skip(CLAIM_AFTER)
        claimed = ann.act(game, "claim", seat=1)

    assert (claimed["winners"], claimed["ending"]) == ([0], "claim")
    assert ann.record(game)["comment"] == "Bob left, and lost by a claim."


def test_coming_back_ends_the_countdown(host, ann, bob):
    game = seat_together(ann, bob)

    with ann.watching(game) as page:
        leave_the_page(bob, game)
        with bob.watching(game):
            assert page.view["claim_in"][1] is None
            host.skip(2 * CLAIM_AFTER)
            assert refusal(ann.act, game, "claim", seat=1) == "not_away"


def test_a_player_who_never_connects_is_missed_unless_moves_take_days(host, ann, bob):
    slow = seat_together(ann, bob, clock={"kind": "per-move", "seconds": 3 * 86400})
    quick = seat_together(ann, bob)

    with ann.watching(slow) as slow_page, ann.watching(quick) as page:
        host.skip(SILENCE + 1)
        assert page.view["claim_in"][1] is not None
        assert slow_page.view["claim_in"] == [None, None]


def test_the_computer_stands_in_until_its_player_returns(host, ann, bob):
    game = seat_together(ann, bob)
    ann.move(game, 0, 0, 0)

    with ann.watching(game) as page:
        leave_the_page(bob, game)
        host.skip(CLAIM_AFTER)
        ann.act(game, "computer", seat=1, level=AGREEABLE_LEVEL)
        assert len(page.moves) == 2
        with bob.watching(game):
            assert page.view["seats"][1]["level"] is None
            play(game, [ann, bob], [(1, 0), (2, 0)], first=2)


def test_players_hear_the_spectators_only_after_the_end(host, ann, bob, cat):
    game = seat_together(ann, bob)
    host.call(host.app.people.rename, cat.id, "Cat")
    advice = {"seat": None, "name": "Cat", "text": "<i>play 3-3</i>"}
    greeting = {"seat": 1, "name": "", "text": "good luck"}

    with ann.watching(game) as player, cat.watching(game) as spectator:
        cat.act(game, "chat", text=advice["text"])
        bob.act(game, "chat", text=greeting["text"])
        assert spectator.chat == [advice, greeting]
        assert player.chat == [greeting]
        with bob.watching(game) as latecomer:
            assert latecomer.chat == [greeting]
        assert "3-3" not in str(ann.state(game))
        bob.act(game, "resign", seat=1)
        assert player.chat == [advice, greeting]
