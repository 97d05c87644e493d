"""The engine's jobs. Only a worker calls these, so the server itself never imports Numba."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from kropki.app.host import EngineTask, T
from kropki.engine.compiling import warm_up
from kropki.records.native import from_data
from kropki.records.replay import position
from kropki.rules.move import Move
from kropki.rules.referee import Referee
from kropki.server.workers.worker import interrupted, report_progress

if TYPE_CHECKING:
    from kropki.engine.player import Player


def compile_engine() -> None:
    warm_up(report_progress)


def choose(task: EngineTask, seconds: float) -> Move:
    return _player(task.game, task.level).choose(
        _referee(task), seconds, plays_on=task.plays_on, dots_only=task.dots_only, stop=interrupted
    )


def accepts_finish(task: EngineTask) -> bool:
    return _player(task.game, task.level).accepts_finish(_referee(task), task.seat, task.pools)


def with_analyser(job: Callable[..., T], *args: Any) -> T:
    warm_up(report_progress)
    from kropki.coach.analyser import analyse

    return job(analyse, *args)


@lru_cache(maxsize=2)
def _player(game: str, level: int) -> "Player":
    """A player is kept for its search tree. Trees are large, so only the last two are."""
    warm_up(report_progress)
    from kropki.engine.player import Player

    return Player(level)


def _referee(task: EngineTask) -> Referee:
    return position(from_data(task.record))
