"""The app's engine tasks, as both hosts run them in a worker. Importing this loads no engine."""

import sys
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any

from kropki.app.fields import Json
from kropki.app.host import EngineTask, T
from kropki.app.learning.live_jobs import Follower, findings
from kropki.coach.analyser import analyse
from kropki.records.native import from_data
from kropki.records.replay import position
from kropki.rules.move import Move
from kropki.rules.referee import Referee

if TYPE_CHECKING:
    from kropki.engine.player import Player

_SPARE_PLAYERS = 0 if sys.platform == "emscripten" else 1
"""Beside the one in use. A player is kept for its search tree, which is too large for a phone."""
_players: dict[Hashable, "Player"] = {}
"""By what they search for, the last used last."""
_follower = Follower()


def choose(task: EngineTask, seconds: float, stop: Any) -> Move:
    """The search ends early once `stop.is_set()`."""
    return _player(task).choose(
        _referee(task), seconds, plays_on=task.plays_on, dots_only=task.dots_only, stop=stop
    )


def accepts_finish(task: EngineTask) -> bool:
    return _player(task).accepts_finish(_referee(task), task.seat, task.pools)


def analyse_live(caller: str, question: bytes, seconds: float, stop: Any) -> Json | None:
    from kropki.engine.player import Player

    referee = _follower.position(question, stop.is_set)
    if referee is None or stop.is_set():
        return None
    if referee.outcome:
        return findings(referee, None)
    player = _kept(("analysis", caller), lambda: Player(8))
    analysis = player.analyse(referee, seconds, stop=stop)
    # The tree keeps a stopped slice's work, but its scores may rest on a handful of playouts.
    return None if stop.is_set() else findings(referee, analysis)


def with_analyser(job: Callable[..., T], *args: Any) -> T:
    _make_room()
    return job(analyse, *args)


def _player(task: EngineTask) -> "Player":
    from kropki.engine.player import Player

    return _kept((task.game, task.level), lambda: Player(task.level))


def _kept(key: Hashable, new_player: Callable[[], "Player"]) -> "Player":
    player = _players.pop(key, None)
    _make_room()
    return _players.setdefault(key, player or new_player())


def _make_room() -> None:
    while len(_players) > _SPARE_PLAYERS:
        del _players[next(iter(_players))]


def _referee(task: EngineTask) -> Referee:
    return position(from_data(task.record))
