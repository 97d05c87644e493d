"""The computer's seats."""

import pytest

from kropki.rules.move import Move
from kropki.rules.point import Point
from tests.app.helpers import (
    MINUTES,
    against,
    points_of,
    refusal,
)
from tests.app.host import AGREEABLE_LEVEL, last_free_point


def test_undo_takes_back_the_reply_and_ones_own_move(ann):
    game = ann.create(seats=against(1), clock=MINUTES)
    ann.move(game, 0, 0, 0)

    assert ann.state(game)["number"] == 2
    assert ann.act(game, "takeback", number=2)["number"] == 0


def test_a_search_of_a_position_that_is_gone_is_dropped(host, ann):
    game = ann.create(seats=against(1))
    host.engine.held = True
    ann.move(game, 0, 0, 0)

    assert refusal(ann.move, game, 1, 1, 1) == "not_your_turn"
    ann.act(game, "takeback", number=1)
    assert host.engine.blocked == 0
    ann.move(game, 0, 4, 4)
    host.release_engine()

    assert points_of(ann.state(game)) == [(4, 4), (3, 4)]


@pytest.mark.parametrize(("level", "over"), [(AGREEABLE_LEVEL, True), (2, False)])
def test_it_answers_an_offer_to_finish(ann, level, over):
    game = ann.create(seats=against(level))

    ann.act(game, "finish")

    state = ann.state(game)
    assert (state["offer"], state["over"]) == (None, over)


def test_after_a_restart_it_takes_up_its_turn_unasked(host, ann):
    game = ann.create(seats=against(1))
    host.engine.held = True
    ann.move(game, 0, 0, 0)
    host.restart()
    host.release_engine()

    host.skip(9)
    assert ann.state(game)["number"] == 1
    host.skip(1)
    assert ann.state(game)["number"] == 2


def test_one_hosts_tables_share_one_hosts_time(host, ann, bob):
    asked, choose = [], host.engine.choose

    def noting_seconds(caller, task, seconds, stop):
        asked.append(seconds)
        return choose(caller, task, seconds, stop)

    host.engine.choose, host.engine.held = noting_seconds, True
    for person in (ann, ann, bob):
        person.move(person.create(seats=against(6)), 0, 0, 0)

    assert asked == [1, 1 / 2, 1 / 2]


@pytest.mark.parametrize("pick", [lambda task: 1 / 0, lambda task: Move(Point(50, 50))])
def test_a_table_is_told_that_its_computer_fails_and_the_log_once(host, ann, caplog, pick):
    game, host.engine.pick = ann.create(seats=against(1)), pick
    ann.move(game, 0, 0, 0)
    host.skip(10)
    assert host.app.computers.has_failed_at(game)

    host.engine.pick = last_free_point
    host.skip(1)

    assert (ann.state(game)["number"], host.app.computers.has_failed_at(game)) == (2, False)
    assert caplog.text.count("the computer failed") == 1


def test_a_hint_must_be_a_dot_but_the_computers_own_move_need_not(host, ann):
    game, tasks = ann.create(seats=against(2)), []
    host.engine.pick = lambda task: tasks.append(task) or last_free_point(task)

    ann.hint(game)
    ann.move(game, 0, 0, 0)

    assert [(task.seat, task.dots_only) for task in tasks] == [(0, True), (1, False)]
