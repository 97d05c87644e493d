"""Clocks: their arithmetic at exact times, then their keeping by the scheduler."""

import pytest

from kropki.app.errors import RefusedError
from kropki.app.games.table.clocks import DAY, MAX_LAG
from kropki.app.games.table.offers import ask_takeback
from kropki.app.games.table.requests import NewGame, Turn
from kropki.app.games.table.saving import saved_record
from kropki.app.games.table.settings import game_settings, table_settings
from kropki.app.games.table.state import Table
from kropki.app.games.table.turns import overdue, take_turn
from kropki.app.games.table.views import brief
from kropki.rules.move import Move
from kropki.rules.point import Point
from tests.app.helpers import CAPTURE, MINUTES, play, refusal, seat_together


def table_with(players=2, **clock):
    request = NewGame(players=players, clock={"kind": "fischer", "seconds": 60} | clock)
    return Table("id", table_settings(game_settings(request), request, "me"))


def store(table, events, at):
    table.apply(event.model_copy(update={"at": at}) for event in events)


def move_at(table, at, thought=None):
    number = len(table.referee.moves)
    turn, move = Turn(number=number, thought=thought), Move(Point(number, 0))
    store(table, take_turn(table, "me", turn, move, at), at)


def test_fischer_adds_its_increment_and_the_first_move_is_free():
    table = table_with(increment=5)

    for at in (1000, 1010, 1030):
        move_at(table, at)

    assert table.times == [45, 55]
    assert table.time_left(1034) == 51


def test_a_delay_is_spent_first_and_is_not_saved_up():
    table = table_with(kind="delay", delay=7)

    for at in (1000, 1003, 1013):
        move_at(table, at)

    assert table.times == [57, 60]
    shown = [brief(table, 1013 + spent) for spent in (2, 7, 10)]
    assert [(s["time_left"][1], s["delay_left"]) for s in shown] == [(60, 5), (60, 0), (57, 0)]
    assert table.due == 1013 + 67 + MAX_LAG
    assert saved_record(table)["sgf"] == {"TM": ["60"], "OT": ["0+7"]}


def test_a_move_in_the_delays_last_second_keeps_the_last_of_the_main_time():
    table = table_with(kind="delay", seconds=1, delay=7)

    for at in (0, 7.75, 7.75, 14.5):
        move_at(table, at)

    assert table.times == [1, 0.25]


@pytest.mark.parametrize("clock", [{"delay": 5}, {"kind": "delay", "increment": 5}])
def test_a_delay_and_an_increment_are_not_mistaken_for_each_other(clock):
    with pytest.raises(ValueError, match='of the kind "delay" has a delay'):
        table_with(**clock)


@pytest.mark.parametrize("seconds", [30, 3 * DAY])
def test_time_for_each_move_is_not_saved_up(seconds):
    table = table_with(kind="per-move", seconds=seconds)

    for at in (0, 1, seconds):
        move_at(table, at)

    assert table.times == [seconds, seconds]
    assert table.due == 2 * seconds + MAX_LAG


@pytest.mark.parametrize(
    ("thought", "left"), [(None, 50), (9.75, 50.25), (0, 50 + MAX_LAG), (99, 50)]
)
def test_lag_is_refunded_up_to_a_bound(thought, left):
    table = table_with()
    move_at(table, 0)

    move_at(table, 10, thought)

    assert table.times[1] == left


def test_the_flag_waits_only_for_a_move_that_was_made_in_time():
    table = table_with()
    move_at(table, 0)

    assert not overdue(table, 60.25)
    assert overdue(table, 60 + MAX_LAG)
    with pytest.raises(RefusedError, match="run out"):
        move_at(table, 60.25, thought=60.1)
    move_at(table, 60.25, thought=59.9)
    assert table.times[1] == 0.1


def test_after_a_flag_the_others_play_on_with_their_own_time():
    table = table_with(players=3)
    move_at(table, 0)

    store(table, overdue(table, 70), 70)

    assert (table.status, table.referee.turn, table.times) == ("live", 2, [60, 0, 60])
    assert table.time_left(80) == 50


def test_a_takeback_restores_the_clocks():
    table = table_with(increment=2)
    for at in (0, 10, 15):
        move_at(table, at)
    before = list(table.times)
    move_at(table, 45)

    store(table, ask_takeback(table, "me", 4), 50)

    assert table.times == before == [57, 52]
    assert table.time_left(50) == 52


def test_a_flag_falls_with_nobody_connected(host, ann, bob):
    game = seat_together(ann, bob, clock=MINUTES)
    ann.move(game, 0, 0, 0)

    host.skip(601)

    assert ann.call(ann.app.lists.latest_first, 0)[0]["status"] == "over"
    state = ann.state(game)
    assert (state["winners"], state["time_left"]) == ([0], [600, 0])
    assert state["moves"][-1]["action"] == "timeout"
    assert refusal(bob.move, game, 1, 1, 1) == "number_used"


def test_clocks_rebuilt_from_the_record_equal_the_live_ones(host, ann, bob):
    game = seat_together(ann, bob, clock=MINUTES)
    play(game, [ann, bob], CAPTURE[:3])
    host.skip(100)
    play(game, [ann, bob], CAPTURE[3:], first=3)
    live = ann.act(game, "resign", seat=0)["time_left"]

    steps = ann.record(game)["moves"]

    assert {step["player"]: step["clock"] for step in steps if "clock" in step} == dict(
        enumerate(live)
    )
    assert live == [615, 515]


def test_a_flag_falls_at_a_table_that_is_not_in_memory(host, ann):
    ann.move(ann.create(clock=MINUTES), 0, 0, 0)
    host.restart()

    host.skip(601)

    assert ann.call(ann.app.lists.latest_first, 0)[0]["status"] == "over"


@pytest.mark.parametrize("clock", [MINUTES, {"kind": "per-move", "seconds": DAY}])
def test_held_clocks_stand_still_over_a_move_and_a_restart_until_released(host, ann, bob, clock):
    game, whole = seat_together(ann, bob, clock=clock), clock["seconds"]
    play(game, [ann, bob], CAPTURE[:2])
    host.call(host.app.scheduler.hold_clocks, True)

    with ann.watching(game) as page:
        ann.move(game, 2, 3, 3)
        before = ann.state(game)["time_left"]
        host.skip(2 * whole)
        assert not page.view["ticking"]
    host.restart()
    host.call(host.app.scheduler.hold_clocks, True)
    host.skip(2 * whole)
    host.call(host.app.scheduler.hold_clocks, False)
    host.restart()
    host.skip(10)

    assert ann.state(game)["time_left"] == [before[0], before[1] - 10]


def test_held_clocks_go_on_once_every_player_has_moved_or_is_at_the_page(host, ann, bob):
    watched, moved = (seat_together(ann, bob, clock=MINUTES) for _ in range(2))
    for game in (watched, moved):
        ann.move(game, 0, 0, 0)
    host.call(host.app.scheduler.hold_clocks, True)
    host.skip(1000)

    play(moved, [ann, bob], CAPTURE[1:3], first=1)
    with ann.watching(watched), bob.watching(watched):
        host.skip(10)

    assert [ann.state(game)["time_left"][1] for game in (watched, moved)] == [590, 595]
