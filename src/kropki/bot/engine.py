"""One of a match's sides, in a game whose moves may be taken back. Its methods block."""

from dataclasses import dataclass, replace
from secrets import randbits

from kropki.arena.errors import ForfeitError, MatchError, ProtocolError
from kropki.arena.plan import Plan
from kropki.arena.sides import EXTERNAL_ENGINES, check_sides, new_agent, read_networks
from kropki.arena.sides.agent import Agent
from kropki.arena.sides.external import ExternalEngine
from kropki.engine.errors import WeightsError
from kropki.rules.errors import IllegalMoveError
from kropki.rules.move import Move
from kropki.rules.referee import Referee
from kropki.rules.ruleset import rules_named
from kropki.rules.settings import Settings, new_settings

FAILURES = (ForfeitError, MatchError, ProtocolError, WeightsError)


@dataclass(frozen=True)
class Side:
    name: str
    seconds: float
    """The most that it thinks about a move."""
    threads: int

    @property
    def _protocol(self) -> type[ExternalEngine] | None:
        return EXTERNAL_ENGINES.get(self.name.partition(":")[0])

    def plan(self, settings: Settings) -> Plan:
        """Raises MatchError for a game that it cannot play."""
        size, rules = (settings.width, settings.height), settings.rules
        terms = *size, rules.name, settings.players, "empty"
        plan = Plan((self.name, self.name), *terms, self.seconds, threads=self.threads)
        check_sides(plan)
        try:
            read_networks(plan)
        except WeightsError as error:
            raise MatchError(str(error)) from None
        if self._protocol:
            self._protocol.check_options(rules)
        return plan

    def try_out(self) -> None:
        """Raises MatchError unless it starts under some rules. This also compiles our engine."""
        failures = []
        only = self._protocol.only_rules if self._protocol else None
        for rules in [only] if only else ["sport", "paper"]:
            engine = Engine(self)
            try:
                engine.start(new_settings(20, 20, rules_named(rules), 2))
                return
            except FAILURES as error:
                failures.append(error)
            finally:
                engine.close()
        raise MatchError(f"the engine cannot play: {failures[0]}")


class Engine:
    def __init__(self, side: Side) -> None:
        self._side = side
        self._agent: Agent | None = None
        self._known: list[Move] = []
        """The game as the agent knows it."""

    def start(self, settings: Settings) -> None:
        self.close()
        plan = self._side.plan(settings)
        networks = read_networks(plan)
        self._agent = agent = new_agent(plan, 0, randbits(31), networks)
        try:
            agent.begin(settings)
        except FAILURES:
            self.close()
            raise

    def prepare(self, referee: Referee) -> None:
        """The protocols cannot take a move back, so for that the engine starts anew."""
        if not self._agent or referee.moves[: len(self._known)] != self._known:
            self.start(referee.settings)

    def choose(self, referee: Referee, seconds: float, timeout: float | None) -> Move:
        """A legal move. Raises one of the FAILURES."""
        assert self._agent
        self._agent.set_time(seconds, timeout)
        move = self._agent.choose(referee)
        # An engine may draw a ring that only its own dialect of the rules allows.
        for attempt in (move, replace(move, circuits=())):
            try:
                referee.play(attempt)
            except IllegalMoveError as error:
                fault = error
                continue
            self._known = referee.moves[:]
            referee.undo()
            return attempt
        raise ForfeitError(f"played illegally at {fault}")

    def close(self) -> None:
        agent, self._agent, self._known = self._agent, None, []
        if agent:
            agent.close()
