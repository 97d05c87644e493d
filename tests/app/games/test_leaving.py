"""People who leave, or never come."""

import pytest

from kropki.app.games.table.clocks import DAY
from kropki.app.games.table.presence import CLAIM_AFTER
from tests.app.helpers import (
    CAPTURE,
    FRIENDS,
    MINUTES,
    against,
    leave_the_page,
    play,
    refusal,
    seat_together,
)
from tests.app.host import AGREEABLE_LEVEL

DAYS = {"kind": "per-move", "seconds": 3 * DAY}


def ids(games):
    return [game["id"] for game in games]


@pytest.mark.parametrize("moves", [0, 1])
def test_a_claim_before_both_have_put_a_dot_calls_the_game_off(host, ann, bob, moves):
    game = seat_together(ann, bob, rated=True)
    if moves:
        ann.move(game, 0, 0, 0)

    with ann.watching(game):
        leave_the_page(bob, game)
        host.skip(CLAIM_AFTER)
        state = ann.act(game, "claim", seat=1)

    assert (state["over"], state["winners"], state["ending"]) == (True, [], "abandoned")
    assert ann.profile["rating"] is None
    assert refusal(bob.move, game, moves, 3, 3) == "game_over"


def test_a_player_on_another_screen_is_not_missing(host, ann, bob):
    game = seat_together(ann, bob, clock=MINUTES)
    play(game, [ann, bob], CAPTURE[:3])

    with ann.watching(game):
        leave_the_page(bob, game)
        host.skip(CLAIM_AFTER)
        assert ids(bob.call(host.app.lists.check_in)) == [game]
        assert refusal(ann.act, game, "claim", seat=1) == "not_away"


def test_a_game_of_days_that_nobody_starts_is_called_off(host, ann, bob):
    game, other = seat_together(ann, bob, clock=DAYS, rated=True), ann.create()
    host.skip(2 * DAY)
    assert refusal(ann.hint, other) == "rated"

    host.skip(DAY + 1)

    assert ann.state(game)["ending"] == "abandoned"
    assert ann.hint(other)["point"]


def test_a_stand_in_leaves_a_trace_and_gives_no_consent(host, ann, bob):
    game = seat_together(ann, bob)
    play(game, [ann, bob], CAPTURE[:3])

    with ann.watching(game) as page:
        leave_the_page(bob, game)
        host.skip(CLAIM_AFTER)
        ann.act(game, "computer", seat=1, level=AGREEABLE_LEVEL)
        assert len(page.moves) == 4
        assert refusal(ann.act, game, "takeback", number=4) == "player_away"
    bob.act(game, "resign", seat=1)

    assert ann.state(game)["stood_in"] == [0, 1]
    record = ann.record(game)
    assert record["comment"] == "The computer, level 1, stood in for Bob: move 4."


@pytest.mark.parametrize("how", ["the page closes", "the server stops"])
def test_against_the_computer_the_clock_runs_only_on_the_screen(host, ann, how):
    game = ann.create(seats=against(1), clock=MINUTES)
    with ann.watching(game) as page:
        ann.move(game, 0, 0, 0)
        assert len(page.moves) == 2
        host.skip(100)
        if how == "the server stops":
            host.restart()

    host.skip(1000)

    assert ann.state(game)["time_left"][0] == 500
    with ann.watching(game) as page:
        assert page.view["ticking"]
        host.skip(501)
        assert page.view["ending"] == "timeout"


def test_the_lobby_lists_only_tables_that_can_be_joined_and_are_attended(host, ann, bob):
    played = seat_together(ann, bob, public=True)
    ann.act(played, "resign", seat=0)
    ann.act(played, "rematch")
    attended = ann.create(seats=FRIENDS, public=True)
    deserted, slow = (bob.create(seats=FRIENDS, public=True, clock=c) for c in (None, DAYS))
    assert set(ids(host.call(host.app.lists.lobby)["open"])) == {attended, deserted, slow}
    host.skip(3600)

    ann.call(host.app.lists.check_in)

    assert set(ids(host.call(host.app.lists.lobby)["open"])) == {attended, slow}


def test_games_that_wait_for_my_move_come_first(ann, bob):
    mine, theirs, alone = seat_together(ann, bob), seat_together(ann, bob), ann.create()
    ann.move(theirs, 0, 0, 0)

    assert ids(ann.call(ann.app.lists.waiting_first, 0)) == [mine, theirs, alone]
    assert ann.games() == [theirs, alone, mine]


def test_chat_lines_stay_with_whoever_said_them(ann, bob, cat):
    game = ann.create(seats=[*FRIENDS, {"kind": "invited"}], public=True)
    bob.act(game, "join", name="Bob")
    bob.act(game, "chat", text="bye")

    with ann.watching(game) as page:
        bob.act(game, "leave")
        cat.act(game, "join", name="Cat")
        assert page.chat == [{"seat": 1, "name": "Bob", "text": "bye", "left": True}]
