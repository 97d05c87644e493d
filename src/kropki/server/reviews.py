"""Reviews under way. A page that shows one asks for its pieces; after that, it goes on here."""

import asyncio
import logging
from collections.abc import Sequence

from kropki.server.chores import Chores
from kropki.server.computers import Computers
from kropki.server.jobs import coaching
from kropki.server.jobs.pool import Pool
from kropki.server.pacing import Queues
from kropki.server.refusals import RefusedError
from kropki.server.storage.errors import DamagedDataError, DatabaseError
from kropki.server.storage.learning import LearningStore

_FIRST_SECONDS, _WATCHED_SECONDS, _UNWATCHED_SECONDS = 0.3, 1.0, 0.3
"""The length of a piece of a review. The computer's games get their turns between the pieces."""
_PAUSE = 2.0
"""A review that has not changed for this many seconds has no page that works on it."""

log = logging.getLogger(__name__)


class Reviews:
    def __init__(
        self, store: LearningStore, computers: Computers, file_work: Pool, chores: Chores
    ) -> None:
        self._store, self._computers = store, computers
        self._file_work, self._chores = file_work, chores
        self._review_locks, self._visitor_locks = Queues(), Queues()
        # However many reviews are unwatched, a game waits for at most one piece of them.
        self._unwatched_turn = asyncio.Lock()
        self._tasks: dict[str, asyncio.Task[object]] = {}

    async def begin(self, visitor: str, record: str, seats: Sequence[int]) -> str:
        key = await self._store.begin_review(record)
        await self._store.queue_review(visitor, key, seats)
        self.resume(visitor)
        return key

    def resume(self, visitor: str) -> None:
        """See to a visitor's queued reviews, which a restart or a failure may have interrupted."""
        if visitor not in self._tasks:
            task = self._tasks[visitor] = self._chores.start(self._finish_queued(visitor))
            task.add_done_callback(lambda _: self._tasks.pop(visitor))

    async def advance(
        self, visitor: str, key: str, seats: Sequence[int], *, watched: bool = True
    ) -> str:
        """Work on for a moment and report. A finished review leaves puzzles for those seats."""
        async with self._review_locks.of(key):
            record, state = await self._store.review(key)
            report = await self._file_work.run(visitor, coaching.report, record, state)
            if not report.done:
                seconds = _WATCHED_SECONDS if report.begun else _FIRST_SECONDS
                seconds = seconds if watched else _UNWATCHED_SECONDS
                job = coaching.advance_review
                later = await self._computers.consult(visitor, job, record, state, seconds)
                state = await self._store.keep_review(key, state, later)
                report = await self._file_work.run(visitor, coaching.report, record, state)
        if report.done:
            if seats:
                await self._leave_puzzles(visitor, key, record, state, seats)
            await self._store.unqueue_review(visitor, key, done_for=seats)
        return report.text

    async def _finish_queued(self, visitor: str) -> None:
        while queued := await self._store.next_queued_review(visitor):
            key = queued[0]
            try:
                await self._finish(visitor, key)
            except Exception as error:
                if _is_temporary(error):
                    raise
                # It would fail again, and hold up the visitor's other reviews.
                log.exception("a review was given up")
                await self._store.unqueue_review(visitor, key)

    async def _finish(self, visitor: str, key: str) -> None:
        """Until the review is done, stopped, or no longer the visitor's next."""
        last_seen = None
        while True:
            _, state = await self._store.review(key)
            if state != last_seen or self._review_locks.of(key).locked():
                last_seen = state
                await asyncio.sleep(_PAUSE)
                continue
            async with self._unwatched_turn:
                queued = await self._store.next_queued_review(visitor)
                if not queued or queued[0] != key:
                    return
                await self.advance(visitor, key, queued[1], watched=False)
                _, last_seen = await self._store.review(key)

    async def _leave_puzzles(
        self, visitor: str, key: str, record: str, state: str, seats: Sequence[int]
    ) -> None:
        async with self._visitor_locks.of(visitor):
            known = await self._store.mistakes(visitor)
            # The first release stored a puzzle without its position, which tells a repeat.
            for (game, depth), about in known.items():
                if "position" not in about:
                    about |= await self._place(visitor, game, depth)
                    await self._store.keep_mistake(visitor, game, depth, about)
            job = coaching.new_puzzles
            found = await self._file_work.run(visitor, job, record, state, seats, [*known.values()])
            for depth, about in found.items():
                await self._store.keep_mistake(visitor, key, depth, about)

    async def _place(self, visitor: str, key: str, depth: int) -> coaching.Json:
        try:
            record, _ = await self._store.review(key)
        except (RefusedError, DamagedDataError):
            return {}
        return await self._file_work.run(visitor, coaching.place, record, depth)


def _is_temporary(error: Exception) -> bool:
    if isinstance(error, RefusedError):
        return bool(error.body["code"] == "busy")
    return isinstance(error, DatabaseError) and not isinstance(error, DamagedDataError)
