"""The app's engine tasks, as both hosts run them in a worker. Importing this loads no engine."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from kropki.app.host import EngineTask, T
from kropki.coach.analyser import analyse
from kropki.records.native import from_data
from kropki.records.replay import position
from kropki.rules.move import Move
from kropki.rules.referee import Referee

if TYPE_CHECKING:
    from kropki.engine.player import Player

_SPARE_PLAYERS = 0 if sys.platform == "emscripten" else 1
"""Beside the one in use. A player is kept for its search tree, which is too large for a phone."""
_players: dict[tuple[str, int], "Player"] = {}
"""By table and level, the last used last."""


def choose(task: EngineTask, seconds: float, stop: Any) -> Move:
    """The search ends early once `stop.is_set()`."""
    return _player(task).choose(
        _referee(task), seconds, plays_on=task.plays_on, dots_only=task.dots_only, stop=stop
    )


def accepts_finish(task: EngineTask) -> bool:
    return _player(task).accepts_finish(_referee(task), task.seat, task.pools)


def with_analyser(job: Callable[..., T], *args: Any) -> T:
    _make_room()
    return job(analyse, *args)


def _player(task: EngineTask) -> "Player":
    from kropki.engine.player import Player

    player = _players.pop((task.game, task.level), None)
    _make_room()
    return _players.setdefault((task.game, task.level), player or Player(task.level))


def _make_room() -> None:
    while len(_players) > _SPARE_PLAYERS:
        del _players[next(iter(_players))]


def _referee(task: EngineTask) -> Referee:
    return position(from_data(task.record))
