"""An engine that fails, or that has yet to be compiled."""

import asyncio
import os
import time

import pytest

from kropki.rules.move import Move
from kropki.rules.point import Point
from kropki.rules.ruleset import RULE_SETS
from kropki.rules.settings import new_settings
from kropki.server import computers
from kropki.server.chores import Chores
from kropki.server.jobs import pool, thinking
from kropki.server.jobs.worker import report_progress
from kropki.server.refusals import RefusedError
from kropki.server.tables.table import Table, settings_data
from tests.helpers import ROOT
from tests.server.helpers import ok, run_async
from tests.server.test_computers import against, wait_for_moves


@pytest.fixture(autouse=True)
def _workers_find_these_jobs(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)


async def until(check):
    async with asyncio.timeout(120):
        while not check():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


def fail(*_):
    raise RuntimeError("broken")


def play_in_the_corner(task, seconds):
    return Move(Point(0, 0))


def play_off_the_sheet(task, seconds):
    return Move(Point(50, 50))


def compile_slowly():
    report_progress(0.4)
    while not os.path.exists(os.environ["GO"]):  # noqa: PTH110
        time.sleep(0.02)
    report_progress(1)


class OneTable:
    """Stands for the hall."""

    def __init__(self):
        settings = settings_data(new_settings(5, 5, RULE_SETS["paper"], 2))
        seats = [{"level": 1}, {"visitor": "ann"}]
        terms = {"host": "ann", "public": False, "rated": False, "clock": None, "at": 0}
        self.table = Table("game", terms | {"seats": seats, "settings": settings})

    async def act(self, game_id, decide, view):
        self.table.apply(event | {"at": 0} for event in decide(self.table, 0))


def with_computers(scenario):
    async def run():
        hall, chores = OneTable(), Chores()
        seats = computers.Computers(hall, chores)
        try:
            await scenario(seats, hall.table)
        finally:
            await chores.stop()
            await seats.close()

    run_async(run())


def test_a_hint_and_a_move_outlive_one_failure(server, ann):
    game = ann.create(seats=against(2))

    (server.folder / f"{game}.1.fault").touch()
    assert ok(ann.ask(game, "hint"))["point"] == [4, 4]

    (server.folder / f"{game}.2.fault").touch()
    ok(ann.move(game, 0, 0, 0))
    wait_for_moves(ann, game, 2)


def test_a_job_that_always_fails_is_refused_and_its_cause_logged(monkeypatch, caplog):
    monkeypatch.setattr(computers, "is_compiled", lambda: True)

    async def scenario(seats, table):
        with pytest.raises(RefusedError) as refused:
            await seats.consult("ann", fail)
        assert (refused.value.status, refused.value.body["code"]) == (503, "engine_failed")

    with_computers(scenario)
    assert "RuntimeError: broken" in caplog.text


@pytest.mark.parametrize("job", [fail, play_off_the_sheet])
def test_a_table_is_told_that_its_computer_fails_and_the_log_once(monkeypatch, caplog, job):
    monkeypatch.setattr(computers, "is_compiled", lambda: True)
    monkeypatch.setattr(computers, "_RETRY_SECONDS", 0)
    monkeypatch.setattr(thinking, "choose", job)

    async def scenario(seats, table):
        for _ in range(2):
            seats.attend(table, may_start=True)
            await until(lambda: not seats.is_thinking_at("game"))
            assert seats.has_failed_at("game")
        monkeypatch.setattr(thinking, "choose", play_in_the_corner)
        seats.attend(table, may_start=True)
        await until(lambda: not seats.is_thinking_at("game"))
        assert (len(table.referee.moves), seats.has_failed_at("game")) == (1, False)

    with_computers(scenario)
    assert caplog.text.count("the computer failed") == 1


def test_a_compilation_shows_progress_and_is_not_repeated_if_it_cannot_be_stored(
    monkeypatch, tmp_path
):
    monkeypatch.setenv("GO", str(tmp_path / "go"))
    monkeypatch.setattr(computers, "is_compiled", lambda: False)
    monkeypatch.setattr(thinking, "compile_engine", compile_slowly)
    monkeypatch.setattr(pool, "_IDLE_SECONDS", 0)

    async def scenario(seats, table):
        assert (seats.progress, seats.ready) == (0, False)
        seats.prepare()
        await until(lambda: seats.progress == 0.4)
        (tmp_path / "go").touch()
        await until(lambda: seats.ready)
        assert seats.progress is None

        process = await seats.consult("ann", os.getpid)
        await asyncio.sleep(0.01)
        assert await seats.consult("ann", os.getpid) == process

    with_computers(scenario)
