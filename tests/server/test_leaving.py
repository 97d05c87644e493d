"""People who leave, or never come."""

import pytest

from kropki.server.tables.clocks import DAY
from kropki.server.tables.presence import CLAIM_AFTER
from tests.running import eventually
from tests.server.helpers import CAPTURE, FRIENDS, MINUTES, Person, ok, play, refusal, seat_together
from tests.server.puppet import AGREEABLE_LEVEL
from tests.server.test_tables import leave_the_page

DAYS = {"kind": "per-move", "seconds": 3 * DAY}
COMPUTER = [{}, {"kind": "computer", "level": AGREEABLE_LEVEL}]


def ids(games):
    return [game["id"] for game in games]


@pytest.mark.parametrize("moves", [0, 1])
def test_a_claim_before_both_have_put_a_dot_calls_the_game_off(server, ann, bob, moves):
    game = seat_together(ann, bob, rated=True)
    if moves:
        ok(ann.move(game, 0, 0, 0))

    with ann.watching(game) as page:
        leave_the_page(bob, game, page)
        server.skip(CLAIM_AFTER)
        state = ok(ann.act(game, "claim", seat=1))

    assert (state["over"], state["winners"], state["ending"]) == (True, [], "abandoned")
    assert ann.profile["rating"] is None
    assert refusal(bob.move(game, moves, 3, 3)) == (409, "game_over")


def test_a_player_on_another_screen_is_not_missing(server, ann, bob):
    game = seat_together(ann, bob, clock=MINUTES)
    play(game, [ann, bob], CAPTURE[:3])

    with ann.watching(game) as page:
        leave_the_page(bob, game, page)
        server.skip(CLAIM_AFTER)
        assert ok(bob.get("/page/waiting")) == {"games": [game]}
        assert refusal(ann.act(game, "claim", seat=1)) == (409, "not_away")


def test_a_game_of_days_that_nobody_starts_is_called_off(own_server):
    ann, bob = Person(own_server), Person(own_server)
    game, other = seat_together(ann, bob, clock=DAYS, rated=True), ann.create()
    own_server.skip(2 * DAY)
    assert refusal(ann.ask(other, "hint")) == (403, "rated")

    own_server.skip(DAY + 1)

    eventually(lambda: ann.state(game)["ending"] == "abandoned")
    assert ok(ann.ask(other, "hint"))["point"]


def test_a_stand_in_leaves_a_trace_and_gives_no_consent(server, ann, bob):
    game = seat_together(ann, bob)
    play(game, [ann, bob], CAPTURE[:3])

    with ann.watching(game) as page:
        leave_the_page(bob, game, page)
        server.skip(CLAIM_AFTER)
        ok(ann.act(game, "computer", seat=1, level=AGREEABLE_LEVEL))
        page.until(lambda: len(page.moves) == 4)
        assert refusal(ann.act(game, "takeback", number=4)) == (409, "player_away")
    ok(bob.act(game, "resign", seat=1))

    assert ann.state(game)["stood_in"] == [0, 1]
    record = ok(ann.get(f"/api/games/{game}/record"))
    assert record["comment"] == "The computer, level 1, stood in for Bob: move 4."


@pytest.mark.parametrize("how", ["the page closes", "the server stops"])
def test_against_the_computer_the_clock_runs_only_on_the_screen(own_server, how):
    ann = Person(own_server)
    game = ann.create(seats=COMPUTER, clock=MINUTES)
    with ann.watching(game) as page:
        ok(ann.move(game, 0, 0, 0))
        page.until(lambda: len(page.moves) == 2)
        own_server.skip(100)
        if how == "the server stops":
            own_server.kill()
            own_server.start()
    eventually(lambda: own_server.sql("SELECT due FROM games") == [(None,)])

    own_server.skip(1000)

    assert 400 < ann.state(game)["time_left"][0] < 500
    with ann.watching(game) as page:
        page.until(lambda: page.view["ticking"])
        own_server.skip(501)
        page.until(lambda: page.view["ending"] == "timeout")


def test_the_lobby_lists_only_tables_that_can_be_joined_and_are_attended(server, ann, bob, cat):
    played = seat_together(ann, bob, public=True)
    ok(ann.act(played, "resign", seat=0))
    rematch = ok(ann.act(played, "rematch"))["rematch"]
    attended = ann.create(seats=FRIENDS, public=True)
    deserted, slow = (bob.create(seats=FRIENDS, public=True, clock=c) for c in (None, DAYS))
    ours = {rematch, attended, deserted, slow}
    for game in ours:
        server.sql("UPDATE games SET updated = updated - 3600 WHERE id = :id", id=game)

    ok(ann.get("/page/waiting"))

    assert ours & set(ids(ok(cat.get("/page/lobby"))["open"])) == {attended, slow}


def test_games_that_wait_for_my_move_come_first(ann, bob):
    mine, theirs, alone = seat_together(ann, bob), seat_together(ann, bob), ann.create()
    ok(ann.move(theirs, 0, 0, 0))

    assert ids(ok(ann.get("/page/games"))) == [mine, theirs, alone]
    assert ids(ok(ann.get("/api/games"))) == [theirs, alone, mine]
    assert ok(ann.get("/page/waiting")) == {"games": [mine]}


def test_chat_lines_stay_with_whoever_said_them(ann, bob, cat):
    game = ann.create(seats=[*FRIENDS, {"kind": "invited"}], public=True)
    ok(bob.act(game, "join", name="Bob"))
    ok(bob.act(game, "chat", text="bye"))

    with ann.watching(game) as page:
        ok(bob.act(game, "leave"))
        ok(cat.act(game, "join", name="Cat"))
        assert page.settled().chat == [{"seat": 1, "name": "Bob", "text": "bye", "left": True}]
