"""What all external engines share, whatever their protocol."""

import math
from abc import abstractmethod
from dataclasses import replace
from random import Random
from typing import ClassVar

from kropki.arena.errors import MatchError
from kropki.arena.plan import Plan
from kropki.arena.process import EngineProcess
from kropki.arena.sides.agent import Agent
from kropki.arena.sides.greedy import greedy_move
from kropki.rules.move import Move
from kropki.rules.referee import Referee
from kropki.rules.ruleset import Rules, rules_named
from kropki.rules.settings import Settings

START_SECONDS = 120
"""An engine may have to compile itself or load a network before its first answer."""


class ExternalEngine(Agent):
    """A process for one game, so that a crash or a stale position cannot reach the next."""

    protocol: ClassVar[str]
    only_rules: ClassVar[str | None] = None
    options: ClassVar[tuple[str, ...]] = ()
    """Those of a rule set's options that the protocol can carry."""
    quit_command: ClassVar[str | None] = None

    def __init__(self, command: str, plan: Plan, seed: int) -> None:
        self._plan, self._command, self._random = plan, command, Random(seed)
        self._process = EngineProcess(command, timeout=max(START_SECONDS, plan.reply_timeout))
        self._cpu_at_start = 0.0
        self._moves_sent = 0

    @classmethod
    def check(cls, plan: Plan) -> None:
        """Raise MatchError for a plan that the protocol cannot carry."""
        if cls.only_rules not in (None, plan.rules):
            raise MatchError(f"{cls.protocol} engines play only with --rules {cls.only_rules}")

    @classmethod
    def check_options(cls, rules: Rules) -> None:
        """Raise MatchError for a player's choice that the protocol cannot carry."""
        for name, usual in rules_named(rules.name).options.items():
            if name not in cls.options and rules.options[name] != usual:
                raise MatchError(f"{cls.protocol} engines cannot be told the option {name}")

    def begin(self, settings: Settings) -> None:
        self._set_up(settings)
        self._process.timeout = self._plan.reply_timeout
        self._cpu_at_start = self._process.cpu_seconds()

    def set_time(self, seconds: float, timeout: float | None) -> None:
        self._plan = replace(self._plan, seconds=seconds)
        self._process.timeout = min(self._plan.reply_timeout, timeout or math.inf)

    def choose(self, referee: Referee) -> Move:
        move = self._think(referee)
        self.cpu_seconds = max(self.cpu_seconds, self._process.cpu_seconds() - self._cpu_at_start)
        return move

    def _fallback(self, referee: Referee) -> Move:
        """An engine may find no move worth playing, but the rules allow no pass."""
        return greedy_move(referee, self._random)

    def close(self) -> None:
        self._process.close(self.quit_command)

    @abstractmethod
    def _set_up(self, settings: Settings) -> None: ...
