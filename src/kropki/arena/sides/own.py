"""Our engine in a match. Numba is slow to import, so it waits until a side needs it."""

from kropki.arena.plan import MAX_SECONDS, Plan
from kropki.arena.sides.contestant import Contestant
from kropki.rules.move import Move
from kropki.rules.referee import Referee


def compile_engine() -> None:
    from kropki.engine.compiling import warm_up

    warm_up()


class OwnEngine(Contestant):
    def __init__(self, level: int, plan: Plan, seed: int) -> None:
        from kropki.engine.player import Player

        compile_engine()
        self._player = Player(level, threads=plan.threads, seed=seed)
        self._effort = plan.effort
        self._seconds = plan.seconds if plan.effort is None else MAX_SECONDS

    def choose(self, referee: Referee) -> Move:
        with self._on_the_clock():
            return self._player.choose(referee, self._seconds, effort=self._effort)
