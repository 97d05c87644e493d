"""An engine that fails, or that has yet to be compiled."""

import asyncio
import os
import time

import pytest

from kropki.app.errors import EngineError, Refusal
from kropki.app.refusals import as_refusal
from kropki.app.tasks import BackgroundTasks
from kropki.server.workers import engine as engine_module
from kropki.server.workers import engine_jobs, pool
from kropki.server.workers.engine import PooledEngine
from kropki.server.workers.worker import report_progress
from tests.app.helpers import against
from tests.helpers import ROOT
from tests.server.helpers import ok, run_async
from tests.server.test_computers import wait_for_moves


@pytest.fixture(autouse=True)
def _workers_find_these_jobs(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)


async def until(check):
    async with asyncio.timeout(120):
        while not check():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


def fail(*_):
    raise RuntimeError("broken")


def process_id(*_):
    return os.getpid()


def compile_slowly():
    report_progress(0.4)
    while not os.path.exists(os.environ["GO"]):  # noqa: PTH110
        time.sleep(0.02)
    report_progress(1)


def with_engine(scenario):
    async def run():
        tasks = BackgroundTasks()
        engine = PooledEngine(tasks)
        try:
            await scenario(engine)
        finally:
            await tasks.stop()
            await engine.close()

    run_async(run())


def test_a_hint_and_a_move_outlive_one_failure(server, ann):
    game = ann.create(seats=against(2))

    (server.folder / f"{game}.1.fault").touch()
    assert ok(ann.ask(game, "hint"))["point"] == [4, 4]

    (server.folder / f"{game}.2.fault").touch()
    ok(ann.move(game, 0, 0, 0))
    wait_for_moves(ann, game, 2)


def test_a_job_that_always_fails_is_refused_and_its_cause_logged(monkeypatch, caplog):
    monkeypatch.setattr(engine_module, "is_compiled", lambda: True)
    monkeypatch.setattr(engine_jobs, "choose", fail)

    async def scenario(engine):
        with pytest.raises(EngineError) as failed:
            await engine.choose("ann", None, 1, None)
        assert as_refusal(failed.value).code == Refusal.ENGINE_FAILED

    with_engine(scenario)
    assert "RuntimeError: broken" in caplog.text


def test_a_compilation_shows_progress_and_is_not_repeated_if_it_cannot_be_stored(
    monkeypatch, tmp_path
):
    monkeypatch.setenv("GO", str(tmp_path / "go"))
    monkeypatch.setattr(engine_module, "is_compiled", lambda: False)
    monkeypatch.setattr(engine_jobs, "compile_engine", compile_slowly)
    monkeypatch.setattr(engine_jobs, "choose", process_id)
    monkeypatch.setattr(pool, "_IDLE_SECONDS", 0)

    async def scenario(engine):
        engine.prepare()
        assert (engine.progress, engine.ready) == (0, False)
        await until(lambda: engine.progress == 0.4)
        (tmp_path / "go").touch()
        await until(lambda: engine.ready)
        assert engine.progress is None

        process = await engine.choose("ann", None, 1, None)
        await asyncio.sleep(0.01)
        assert await engine.choose("ann", None, 1, None) == process

    with_engine(scenario)
