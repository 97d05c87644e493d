"""The computer's seats: it thinks in other processes, and its moves take the people's path."""

import asyncio
import os
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from kropki.engine.compiling import is_compiled
from kropki.rules.move import Move
from kropki.server.chores import Chores
from kropki.server.hall import Hall, no_view
from kropki.server.jobs import thinking
from kropki.server.jobs.pool import Pool
from kropki.server.tables.offers import answer
from kropki.server.tables.table import Event, Table
from kropki.server.tables.turns import move_event

T = TypeVar("T")

SECONDS = (0.3, 0.3, 0.4, 0.5, 0.7, 1.0, 1.5, 2.5)
"""The most that each level thinks about a move."""
HINT_LEVEL, HINT_SECONDS = 8, 1.0
_LEAST_SECONDS = 0.05
_PAUSE = 0.25
"""A reply that came sooner would seem to be part of one's own move."""
_MOST_PROCESSES = 4
_LONGEST_JOB = 600
"""Room for the first compilation on a slow and busy machine."""


class _Errand(NamedTuple):
    stamp: int
    host: str
    stop: asyncio.Event


class Computers:
    def __init__(self, hall: Hall, chores: Chores) -> None:
        self._hall, self._chores = hall, chores
        self._pool = Pool(min(max((os.cpu_count() or 1) - 1, 1), _MOST_PROCESSES), _LONGEST_JOB)
        self._errands: dict[str, _Errand] = {}
        self._compiled = False
        self._compiling: asyncio.Task[object] | None = None

    @property
    def ready(self) -> bool:
        self._compiled = self._compiled or is_compiled()
        return self._compiled

    def prepare(self) -> None:
        """Compile the engine, if it never was, in a process that then ends."""
        if not self.ready and not self._compiling:
            self._compiling = self._chores.start(self._compile())

    def is_thinking_at(self, game_id: str) -> bool:
        return game_id in self._errands

    def attend(self, table: Table, *, may_start: bool) -> None:
        """Drop thoughts that the table has outrun, and perhaps start on what it now needs."""
        errand = self._errands.get(table.id)
        if errand and (errand.stamp != table.stamp or table.deleted):
            self._errands.pop(table.id).stop.set()
        seat = table.awaited_computer
        if may_start and seat is not None and table.id not in self._errands:
            errand = self._errands[table.id] = _Errand(table.stamp, table.host, asyncio.Event())
            offer = table.offer.number if table.offer and seat not in table.offer.agreed else None
            level = table.seats[seat].level or 1
            task = thinking.Task(table.id, table.record_data(), seat, level)
            self._chores.start(self._run(errand, task, offer))

    async def hint(self, task: thinking.Task, visitor: str) -> Move:
        return await self.consult(visitor, thinking.hint, task, self._share(HINT_SECONDS, visitor))

    async def consult(self, visitor: str, job: Callable[..., T], *args: Any) -> T:
        """Any other job that needs the engine."""
        await self._wait_for_compiler()
        return await self._pool.run(visitor, job, *args)

    def wake(self, visitor: str) -> None:
        if self.ready:
            self._chores.start(self.consult(visitor, thinking.compile_engine))

    async def close(self) -> None:
        await self._pool.close()

    async def _run(self, errand: _Errand, task: thinking.Task, offer: int | None) -> None:
        def decide(table: Table, now: float) -> list[Event]:
            if table.stamp != errand.stamp:
                return []
            if offer is not None:
                return answer(table, [task.seat], offer, accepted=accepted)
            return [move_event(table, move)]

        host = errand.host
        try:
            await self._wait_for_compiler()
            if offer is not None:
                accepted = await self._pool.run(host, thinking.accepts_finish, task)
            else:
                seconds = self._share(SECONDS[task.level - 1], host)
                thought = self._pool.run(host, thinking.choose, task, seconds, stop=errand.stop)
                move, _ = await asyncio.gather(thought, asyncio.sleep(_PAUSE))
            await self._hall.act(task.game, decide, no_view)
        finally:
            if self._errands.get(task.game) is errand:
                del self._errands[task.game]

    def _share(self, seconds: float, host: str) -> float:
        """On a crowded server the computer plays faster, rather than keep people waiting.

        Hosts share the processes equally, and each host's tables share that share.
        """
        tables = Counter(errand.host for errand in self._errands.values())
        crowd = max(len(tables) / self._pool.size, 1) * max(tables[host], 1)
        return max(seconds / crowd, _LEAST_SECONDS)

    async def _compile(self) -> None:
        pool = Pool(1, _LONGEST_JOB)
        try:
            await pool.run("", thinking.compile_engine)
        finally:
            await pool.close()

    async def _wait_for_compiler(self) -> None:
        if self._compiling and not self._compiling.done():
            await asyncio.wait([self._compiling])
