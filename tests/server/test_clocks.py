"""Clocks: their arithmetic at exact times, then their keeping by a real server."""

import json

import pytest

from kropki.rules.move import Move
from kropki.rules.point import Point
from kropki.server.refusals import RefusedError
from kropki.server.tables.clocks import DAY, MAX_LAG
from kropki.server.tables.offers import ask_takeback
from kropki.server.tables.requests import NewGame, Turn
from kropki.server.tables.table import Table
from kropki.server.tables.terms import new_terms, settings_for
from kropki.server.tables.turns import overdue, take_turn
from tests.running import eventually
from tests.server.helpers import CAPTURE, MINUTES, Person, ok, play, refusal, seat_together


def table_with(players=2, **clock):
    request = NewGame(players=players, clock={"kind": "fischer", "seconds": 60} | clock)
    return Table("id", new_terms(settings_for(request), request, "me") | {"at": 0})


def store(table, events, at):
    table.apply(event | {"at": at} for event in events)


def move_at(table, at, thought=None):
    number = len(table.referee.moves)
    turn, move = Turn(number=number, thought=thought), Move(Point(number, 0))
    store(table, take_turn(table, "me", turn, move, at), at)


def test_fischer_adds_its_increment_and_the_first_move_is_free():
    table = table_with(increment=5)

    for at in (1000, 1010, 1030):
        move_at(table, at)

    assert table.left == [45, 55]
    assert table.time_left(1034) == 51


@pytest.mark.parametrize("seconds", [30, 3 * DAY])
def test_time_for_each_move_is_not_saved_up(seconds):
    table = table_with(kind="per-move", seconds=seconds)

    for at in (0, 1, seconds):
        move_at(table, at)

    assert table.left == [seconds, seconds]
    assert table.due == 2 * seconds + MAX_LAG


@pytest.mark.parametrize(
    ("thought", "left"), [(None, 50), (9.75, 50.25), (0, 50 + MAX_LAG), (99, 50)]
)
def test_lag_is_refunded_up_to_a_bound(thought, left):
    table = table_with()
    move_at(table, 0)

    move_at(table, 10, thought)

    assert table.left[1] == left


def test_the_flag_waits_only_for_a_move_that_was_made_in_time():
    table = table_with()
    move_at(table, 0)

    assert not overdue(table, 60.25)
    assert overdue(table, 60 + MAX_LAG)
    with pytest.raises(RefusedError, match="run out"):
        move_at(table, 60.25, thought=60.1)
    move_at(table, 60.25, thought=59.9)
    assert table.left[1] == 0.1


def test_after_a_flag_the_others_play_on_with_their_own_time():
    table = table_with(players=3)
    move_at(table, 0)

    store(table, overdue(table, 70), 70)

    assert (table.status, table.referee.turn, table.left) == ("live", 2, [60, 0, 60])
    assert table.time_left(80) == 50


def test_a_takeback_restores_the_clocks():
    table = table_with(increment=2)
    for at in (0, 10, 15):
        move_at(table, at)
    before = list(table.left)
    move_at(table, 45)

    store(table, ask_takeback(table, "me", 4), 50)

    assert table.left == before == [57, 52]
    assert table.time_left(50) == 52


def test_a_flag_falls_with_nobody_connected(server, ann, bob):
    game = seat_together(ann, bob, clock=MINUTES)
    ok(ann.move(game, 0, 0, 0))

    server.skip(601)

    eventually(
        lambda: server.sql("SELECT status FROM games WHERE id = :id", id=game) == [("over",)]
    )
    state = ann.state(game)
    assert (state["winners"], state["time_left"]) == ([0], [600, 0])
    assert state["moves"][-1]["action"] == "timeout"
    assert refusal(bob.move(game, 1, 1, 1)) == (409, "number_used")


def test_clocks_rebuilt_from_the_record_equal_the_live_ones(server, ann, bob):
    game = seat_together(ann, bob, clock=MINUTES)
    play(game, [ann, bob], CAPTURE[:3])
    server.skip(100)
    play(game, [ann, bob], CAPTURE[3:], first=3)
    live = ok(ann.act(game, "resign", seat=0))["time_left"]

    steps = json.loads(ann.get(f"/api/games/{game}/record").content)["moves"]

    assert {step["player"]: step["clock"] for step in steps if "clock" in step} == dict(
        enumerate(live)
    )
    assert live[1] < 516 < live[0]


def test_downtime_is_charged_to_nobody(own_server):
    ann, bob = Person(own_server), Person(own_server)
    days = seat_together(ann, bob, clock={"kind": "per-move", "seconds": DAY})
    game = seat_together(ann, bob, clock=MINUTES)
    for table in (days, game):
        ok(ann.move(table, 0, 0, 0))
    own_server.skip(100)

    own_server.kill()
    own_server.sql("UPDATE pulse SET at = at - :week", week=7 * DAY)
    own_server.start().wait_for_rounds()

    assert 400 < ann.state(game)["time_left"][1] <= 500
    assert ann.state(days)["status"] == "live"


def test_a_flag_falls_at_a_table_that_is_not_in_memory(own_server):
    ann = Person(own_server)
    ok(ann.move(ann.create(clock=MINUTES), 0, 0, 0))
    own_server.kill()
    own_server.start()

    own_server.skip(601)

    eventually(lambda: own_server.sql("SELECT status FROM games") == [("over",)])
