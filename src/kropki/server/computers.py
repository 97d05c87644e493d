"""The computer's seats: it thinks in other processes, and its moves take the people's path."""

import asyncio
import logging
import os
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from kropki.engine.compiling import is_compiled
from kropki.rules.decided import cannot_win
from kropki.rules.move import Move
from kropki.server.chores import Chores
from kropki.server.hall import Hall, no_view
from kropki.server.jobs import thinking
from kropki.server.jobs.pool import BAD_INPUT, Pool
from kropki.server.limits import MAX_CIRCUIT_DOTS
from kropki.server.refusals import RefusedError
from kropki.server.storage.errors import DatabaseError
from kropki.server.tables.offers import answer, computer_offer
from kropki.server.tables.table import Event, Table, circuit_dots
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
_RETRY_SECONDS = 10
log = logging.getLogger(__name__)


class _Errand(NamedTuple):
    stamp: int
    host: str
    stop: asyncio.Event


class Computers:
    def __init__(self, hall: Hall, chores: Chores) -> None:
        self._hall, self._chores = hall, chores
        processes = min(max((os.cpu_count() or 1) - 1, 1), _MOST_PROCESSES)
        # Where the compiled engine could not be stored, it lives only in these processes.
        self._pool = Pool(processes, _LONGEST_JOB, may_retire=is_compiled)
        self._errands: dict[str, _Errand] = {}
        self._failed: set[str] = set()
        self._compiled = False
        self._compiling: asyncio.Task[object] | None = None

    @property
    def ready(self) -> bool:
        self._compiled = self._compiled or is_compiled()
        return self._compiled and self._pool.progress is None

    @property
    def progress(self) -> float | None:
        """How much of the engine is compiled, from 0 to 1, or None once it is ready."""
        return None if self.ready else self._pool.progress or 0.0

    def prepare(self) -> None:
        """Compile the engine, if it never was."""
        if not (self.ready or self._compiled or self._compiling):
            self._compiling = self._chores.start(self._compile())

    def has_failed_at(self, game_id: str) -> bool:
        """Whether a table waits because the engine fails there. It goes on trying."""
        return game_id in self._failed

    def is_thinking_at(self, game_id: str) -> bool:
        return game_id in self._errands

    def attend(self, table: Table, *, may_start: bool) -> None:
        """Drop thoughts that the table has outrun, and perhaps start on what it now needs."""
        errand = self._errands.get(table.id)
        if errand and (errand.stamp != table.stamp or table.deleted):
            self._errands.pop(table.id).stop.set()
        seat = table.awaited_computer
        if seat is None:
            self._failed.discard(table.id)
        elif may_start and table.id not in self._errands:
            errand = self._errands[table.id] = _Errand(table.stamp, table.host, asyncio.Event())
            offer = table.offer if table.offer and seat not in table.offer.agreed else None
            task = thinking.Task(
                table.id,
                table.record_data(),
                seat,
                table.seats[seat].level or 1,
                pools=offer.pools if offer else (),
                plays_on=any(not table.seats[other].level for other in table.playing),
            )
            self._chores.start(self._run(errand, task, offer.number if offer else None))

    async def hint(self, task: thinking.Task, visitor: str) -> Move:
        return await self.consult(visitor, thinking.hint, task, self._share(HINT_SECONDS, visitor))

    async def consult(self, visitor: str, job: Callable[..., T], *args: Any) -> T:
        """Any other job that needs the engine. If that fails, the caller gets a refusal."""
        try:
            return await self._try_twice(visitor, job, *args)
        except (RefusedError, *BAD_INPUT):
            raise
        except Exception:
            log.exception("the engine failed in %s", job.__name__)
            raise RefusedError("engine_failed") from None

    def wake(self, visitor: str) -> None:
        if self.ready:
            self._chores.start(self.consult(visitor, thinking.compile_engine))

    async def close(self) -> None:
        await self._pool.close()

    async def _run(self, errand: _Errand, task: thinking.Task, offer: int | None) -> None:
        try:
            await self._act(errand, task, offer)
            self._failed.discard(task.game)
        except DatabaseError:
            raise
        except Exception:
            if not errand.stop.is_set():
                if task.game not in self._failed:
                    log.exception("the computer failed at table %.6s", task.game)
                self._failed.add(task.game)
                # The steward starts another try as soon as this one has ended.
                with suppress(TimeoutError):
                    await asyncio.wait_for(errand.stop.wait(), _RETRY_SECONDS)
        finally:
            if self._errands.get(task.game) is errand:
                del self._errands[task.game]

    async def _act(self, errand: _Errand, task: thinking.Task, offer: int | None) -> None:
        def decide(table: Table, now: float) -> list[Event]:
            if table.stamp != errand.stamp:
                return []
            if offer is not None:
                return answer(table, [task.seat], offer, accepted=accepted)
            return _move_events(table, task.seat, move)

        host = errand.host
        if offer is not None:
            accepted = await self._try_twice(host, thinking.accepts_finish, task, stop=errand.stop)
        else:
            seconds = self._share(SECONDS[task.level - 1], host)
            thought = self._try_twice(host, thinking.choose, task, seconds, stop=errand.stop)
            move, _ = await asyncio.gather(thought, asyncio.sleep(_PAUSE))
        await self._hall.act(task.game, decide, no_view)

    async def _try_twice(
        self, caller: str, job: Callable[..., T], *args: Any, stop: asyncio.Event | None = None
    ) -> T:
        """The pool gives the second try a new process."""
        self.prepare()
        if self._compiling and not self._compiling.done():
            await asyncio.wait([self._compiling])
        try:
            return await self._pool.run(caller, job, *args, stop=stop)
        except BAD_INPUT:
            raise
        except RefusedError as refusal:
            if refusal.body["code"] != "busy":
                raise
        except Exception as error:
            log.debug("%s failed, and is tried again: %r", job.__name__, error)
        return await self._pool.run(caller, job, *args, stop=stop)

    def _share(self, seconds: float, host: str) -> float:
        """On a crowded server the computer plays faster, rather than keep people waiting.

        Hosts share the processes equally, and each host's tables share that share.
        """
        tables = Counter(errand.host for errand in self._errands.values())
        crowd = max(len(tables) / self._pool.size, 1) * max(tables[host], 1)
        return max(seconds / crowd, _LEAST_SECONDS)

    async def _compile(self) -> None:
        try:
            await self._pool.run("", thinking.compile_engine)
            if is_compiled():
                # The compiler holds much memory that a process which only loads never needs.
                await self._pool.close()
        finally:
            # After a failure, each job tries for itself, and its caller hears of the result.
            self._compiled = True


def _move_events(table: Table, seat: int, move: Move) -> list[Event]:
    """A move, and with it an offer to finish if the computer can no longer win."""
    room = MAX_CIRCUIT_DOTS - table.circuit_dots
    if sum(map(len, move.circuits)) > room:
        move = Move(move.point)
    events, referee = [move_event(table, move)], table.referee
    referee.play(move)
    try:
        # Any move ends an offer, so a person would get no time for one made before a computer's.
        is_for_person = not table.seats[referee.turn].level
        if is_for_person and seat in table.playing and cannot_win(referee, seat):
            events += computer_offer(table, seat)
    finally:
        referee.undo()
    return events if sum(map(circuit_dots, events)) <= room else events[:1]
