"""The computer's seats. The engine chooses, and its moves take the same path as people's."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from kropki.app.errors import StoreError
from kropki.app.games.table.events import Event, circuit_dots
from kropki.app.games.table.offers import answer, computer_offer
from kropki.app.games.table.state import Table
from kropki.app.games.table.turns import move_event
from kropki.app.games.table_service import TableService, no_view
from kropki.app.host import EngineTask, Host
from kropki.app.limits import MAX_CIRCUIT_DOTS
from kropki.rules.decided import cannot_win
from kropki.rules.move import Move

SECONDS = (0.3, 0.3, 0.4, 0.5, 0.7, 1.0, 1.5, 2.5)
"""The most that each level thinks about a move."""
HINT_LEVEL, HINT_SECONDS = 8, 1.0
_MIN_SECONDS = 0.05
_MIN_REPLY_SECONDS = 0.25
"""A quicker reply would look to a person like a part of their own move."""
_RETRY_SECONDS = 10
log = logging.getLogger(__name__)


class _Job(NamedTuple):
    task_version: int
    caller: str
    """The visitor who opened the table, and is charged for its searches."""
    stop: asyncio.Event


@dataclass
class Computers:
    host: Host
    tables: TableService
    on_search: Callable[[], None] = lambda: None
    """Called when a table needs the engine, so that less urgent work can make way."""
    searches: int = 0
    """How many searches for tables are running or waiting."""
    _jobs: dict[str, _Job] = field(default_factory=dict)
    _failed: set[str] = field(default_factory=set)

    def has_failed_at(self, game_id: str) -> bool:
        """Whether a table waits because the engine fails there. It goes on trying."""
        return game_id in self._failed

    def is_thinking_at(self, game_id: str) -> bool:
        return game_id in self._jobs

    def follow(self, table: Table, may_start: bool) -> None:
        """Stop a search that a change has made useless, and perhaps start the one now needed."""
        job = self._jobs.get(table.id)
        if job and (job.task_version != table.task_version or table.deleted):
            self._jobs.pop(table.id).stop.set()
        seat = table.awaited_computer
        if seat is None:
            self._failed.discard(table.id)
        elif may_start and table.id not in self._jobs:
            job = self._jobs[table.id] = _Job(table.task_version, table.host, asyncio.Event())
            offer = table.offer if table.offer and seat not in table.offer.agreed else None
            task = EngineTask(
                table.id,
                table.record_data(),
                seat,
                table.seats[seat].level or 1,
                pools=offer.pools if offer else (),
                plays_on=any(not table.seats[other].level for other in table.playing),
            )
            self.host.tasks.start(self._run(job, task, offer.number if offer else None))

    async def hint(self, visitor: str, task: EngineTask) -> Move:
        seconds = self._fair_share(HINT_SECONDS, visitor)
        with self._searching():
            return await self.host.engine.choose(visitor, task, seconds, stop=asyncio.Event())

    @contextmanager
    def _searching(self) -> Iterator[None]:
        self.on_search()
        self.searches += 1
        try:
            yield
        finally:
            self.searches -= 1

    async def _run(self, job: _Job, task: EngineTask, offer: int | None) -> None:
        try:
            with self._searching():
                await self._play(job, task, offer)
            self._failed.discard(task.game)
        except StoreError:
            raise
        except Exception:
            if not job.stop.is_set():
                if task.game not in self._failed:
                    log.exception("the computer failed at table %.6s", task.game)
                self._failed.add(task.game)
                # The scheduler starts another try as soon as this one has ended.
                with suppress(TimeoutError):
                    await asyncio.wait_for(job.stop.wait(), _RETRY_SECONDS)
        finally:
            if self._jobs.get(task.game) is job:
                del self._jobs[task.game]

    async def _play(self, job: _Job, task: EngineTask, offer: int | None) -> None:
        def decide(table: Table, now: float) -> list[Event]:
            if table.task_version != job.task_version:
                return []
            if offer is not None:
                return answer(table, [task.seat], offer, accepted=accepted)
            return _move_events(table, task.seat, move)

        if offer is not None:
            accepted = await self.host.engine.accepts_finish(job.caller, task, job.stop)
        else:
            seconds = self._fair_share(SECONDS[task.level - 1], job.caller)
            search = self.host.engine.choose(job.caller, task, seconds, job.stop)
            move, _ = await asyncio.gather(search, asyncio.sleep(_MIN_REPLY_SECONDS))
        await self.tables.change(task.game, decide, no_view)

    def _fair_share(self, seconds: float, caller: str) -> float:
        """On a crowded server the computer plays faster, rather than keep people waiting.

        The engine's time is split equally among callers, and then among each caller's tables.
        """
        tables = Counter(job.caller for job in self._jobs.values())
        crowd = max(len(tables) / self.host.engine.capacity, 1) * max(tables[caller], 1)
        return max(seconds / crowd, _MIN_SECONDS)


def _move_events(table: Table, seat: int, move: Move) -> list[Event]:
    """A move, and with it an offer to finish if the computer can no longer win."""
    spare = MAX_CIRCUIT_DOTS - table.circuit_dots
    if sum(map(len, move.circuits)) > spare:
        move = Move(move.point)
    events, referee = [move_event(table, move)], table.referee
    referee.play(move)
    try:
        # Any move ends an offer, so one made before another computer's turn would vanish unseen.
        is_for_person = not table.seats[referee.turn].level
        if is_for_person and seat in table.playing and cannot_win(referee, seat):
            events += computer_offer(table, seat)
    finally:
        referee.undo()
    return events if sum(map(circuit_dots, events)) <= spare else events[:1]
