"""The engine's jobs. Only a worker calls these, so the server itself never imports Numba."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from kropki.engine.compiling import warm_up
from kropki.records.native import from_data
from kropki.records.replay import position
from kropki.rules.move import Move
from kropki.rules.point import Circuit
from kropki.rules.referee import Referee
from kropki.server.jobs.worker import interrupted, report_progress

if TYPE_CHECKING:
    from kropki.engine.player import Player


class Task(NamedTuple):
    game: str
    record: dict[str, Any]
    seat: int
    level: int
    pools: tuple[Circuit, ...] = ()
    """Those of the offer to finish that it is asked about."""
    plays_on: bool = False
    """Whether it can offer to finish a game that it cannot win, and so need not resign."""


def compile_engine() -> None:
    warm_up(report_progress)


def choose(task: Task, seconds: float) -> Move:
    player = _player(task.game, task.level)
    return player.choose(_referee(task), seconds, plays_on=task.plays_on, stop=interrupted)


def hint(task: Task, seconds: float) -> Move:
    return _player(task.game, task.level).choose(_referee(task), seconds, dots_only=True)


def accepts_finish(task: Task) -> bool:
    return _player(task.game, task.level).accepts_finish(_referee(task), task.seat, task.pools)


@lru_cache(maxsize=2)
def _player(game: str, level: int) -> "Player":
    """Kept for its search tree, which is also why only two are."""
    warm_up(report_progress)
    from kropki.engine.player import Player

    return Player(level)


def _referee(task: Task) -> Referee:
    return position(from_data(task.record))
