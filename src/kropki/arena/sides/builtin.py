"""Our engine in a match. Numba is slow to import, so it waits until a side needs it."""

from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from kropki.arena.plan import MAX_SECONDS, Plan
from kropki.arena.sides.agent import Agent
from kropki.engine.compiling import warm_up
from kropki.rules.move import Move
from kropki.rules.referee import Referee

if TYPE_CHECKING:
    from kropki.engine.eval.network_weights import Weights
    from kropki.engine.player import Evaluator

Networks: TypeAlias = dict[str, "Weights"]
"""By side. They travel with a match's games, as another machine may lack the files."""


def read_network(side: str, plan: Plan) -> "Weights":
    """For the side `learned`, or `learned:FILE`."""
    from kropki.engine.eval import network_weights as weights

    if file := side.partition(":")[2]:
        return weights.read_weights(Path(file), weights.rules_to_learn(plan.settings(0)))
    return weights.shipped_weights()


class BuiltinEngine(Agent):
    def __init__(
        self, level: int, plan: Plan, seed: int, evaluator: "Evaluator | None" = None
    ) -> None:
        from kropki.engine.player import Player
        from kropki.engine.warmup import warm_up_classic

        warm_up()
        if evaluator == "classic":
            warm_up_classic()
        self._player = Player(level, plan.threads, seed, evaluator)
        self._effort = plan.effort
        self._seconds = plan.seconds if plan.effort is None else MAX_SECONDS

    def set_time(self, seconds: float, timeout: float | None) -> None:
        self._seconds = seconds

    def _think(self, referee: Referee) -> Move:
        return self._player.choose(referee, self._seconds, effort=self._effort)
