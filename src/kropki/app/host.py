"""What the app asks of the program that runs it, besides a store for each feature.

A `caller` is a visitor's id or an address. The host may use it to share out its time fairly.
"""

import asyncio
from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeVar, TypeVarTuple

from kropki.app.fields import Json
from kropki.app.tasks import BackgroundTasks
from kropki.coach.comparing import Analyser
from kropki.records.errors import RecordError
from kropki.rules.errors import IllegalMoveError, SettingsError
from kropki.rules.move import Move
from kropki.rules.point import Circuit

Args = TypeVarTuple("Args")
T = TypeVar("T")

BAD_INPUT = (IllegalMoveError, RecordError, SettingsError)
"""What a job raises when the fault lies with its arguments."""


class Clock(Protocol):
    def now(self) -> float:
        """Game time, in seconds. It stops while the host is down, so no clock runs out then."""

    def unix_time(self) -> float:
        """Seconds since 1970."""


class Workers(Protocol):
    async def run(self, caller: str, job: Callable[[*Args], T], *args: *Args) -> T:
        """Work on a whole record. It may run in another process, so all of it must pickle."""

    async def run_on_table(self, caller: str | None, work: Callable[[], T], *, slow: bool) -> T:
        """Work on a table in memory, which may take long if `slow`. The app's own has no caller."""


class EngineTask(NamedTuple):
    game: str
    """The table's id, by which an engine may keep its search tree between moves."""
    record: Json
    seat: int
    level: int
    pools: tuple[Circuit, ...] = ()
    """Those of the offer to finish that it is asked about."""
    plays_on: bool = False
    """Whether it can offer to finish a game that it cannot win, and so need not resign."""
    dots_only: bool = False
    """For a hint, which must be a dot and no other kind of move."""


class Engine(Protocol):
    """Any method may raise EngineError. Once `stop` is set, the answer is no longer wanted."""

    capacity: int
    """How many searches it can run at once."""

    async def choose(
        self, caller: str, task: EngineTask, seconds: float, stop: asyncio.Event
    ) -> Move: ...

    async def accepts_finish(self, caller: str, task: EngineTask, stop: asyncio.Event) -> bool: ...

    async def analyse(self, caller: str, job: Callable[[Analyser, *Args], T], *args: *Args) -> T:
        """Like `Workers.run`, for a job that takes the engine as its first argument."""

    async def analyse_live(
        self, caller: str, question: bytes, seconds: float, stop: asyncio.Event
    ) -> Json | None:
        """Search the study board's position, going on from the caller's last search if it can.

        The answer may be None once `stop` is set.
        """


class Host(NamedTuple):
    clock: Clock
    engine: Engine
    workers: Workers
    tasks: BackgroundTasks
    """The host stops these when it stops."""
