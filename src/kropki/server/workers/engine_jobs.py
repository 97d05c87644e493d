"""The engine's jobs in a pool's process, which must first compile or load the engine."""

from collections.abc import Callable
from typing import Any

from kropki import engine_jobs
from kropki.app.fields import Json
from kropki.app.host import EngineTask, T
from kropki.engine.compiling import warm_up
from kropki.rules.move import Move
from kropki.server.workers.worker import interrupted, report_progress


def compile_engine() -> None:
    warm_up(report_progress)


def choose(task: EngineTask, seconds: float) -> Move:
    compile_engine()
    return engine_jobs.choose(task, seconds, interrupted)


def accepts_finish(task: EngineTask) -> bool:
    compile_engine()
    return engine_jobs.accepts_finish(task)


def analyse_live(caller: str, question: bytes, seconds: float) -> Json | None:
    compile_engine()
    return engine_jobs.analyse_live(caller, question, seconds, interrupted)


def with_analyser(job: Callable[..., T], *args: Any) -> T:
    compile_engine()
    return engine_jobs.with_analyser(job, *args)
