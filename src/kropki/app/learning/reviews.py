"""Reviews, made in short pieces so that the computer's games get their turns in between.

A page that shows a review asks for each piece. Once it stops asking, a background task goes on.
"""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass, field

from kropki.app.errors import DamagedDataError, Refusal, RefusedError, StoreError
from kropki.app.games.actions import Games
from kropki.app.host import Host
from kropki.app.learning import jobs
from kropki.app.learning.mistakes import Mistakes
from kropki.app.learning.progress import Progress
from kropki.app.learning.store import LearningStore, keep_record, load_review
from kropki.app.limits import MAX_QUEUED_REVIEWS
from kropki.app.tasks import KeyedLocks

_WATCHED_SECONDS, _BACKGROUND_SECONDS = 1.0, 0.3
"""The length of a piece."""
_UNWATCHED_AFTER = 2.0
"""A review that has not changed for this many seconds has no page that asks for its pieces."""
log = logging.getLogger(__name__)


@dataclass
class Reviews:
    host: Host
    store: LearningStore
    games: Games
    progress: Progress
    mistakes: Mistakes
    _working_for: set[str] = field(default_factory=set)
    _review_locks: KeyedLocks = field(default_factory=KeyedLocks)
    _background_lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    """However many reviews run in the background, a game waits for at most one piece of them."""

    async def begin(self, visitor: str, body: bytes, seats: Sequence[int]) -> str:
        """The review's key, which is the same for the same moves: no game is reviewed twice.

        When it is done, the costliest moves of those `seats` become the visitor's puzzles.
        """
        await self.games.check_may_get_advice(visitor)
        record = await self.host.workers.run(visitor, jobs.bare_game, body)
        key = await keep_record(self.store, record)
        queue = await self._queue(visitor)
        if key not in queue and len(queue) >= MAX_QUEUED_REVIEWS:
            raise RefusedError(Refusal.TOO_MUCH_WORK)
        about = {"seats": sorted({*seats, *queue.get(key, ())})}
        await self.progress.describe(visitor, f"review:{key}", about)
        self.resume(visitor)
        return key

    async def advance(self, visitor: str, key: str, seats: Sequence[int]) -> str:
        """Make one more piece, and report."""
        await self.games.check_may_get_advice(visitor)
        return await self._advance(visitor, key, seats, _WATCHED_SECONDS)

    async def stop(self, visitor: str, key: str) -> None:
        await self.store.delete_exercise(visitor, f"review:{key}")

    def resume(self, visitor: str) -> None:
        """Go on with a visitor's queued reviews, which a restart or a failure may have stopped."""
        if visitor not in self._working_for:
            self._working_for.add(visitor)
            task = self.host.tasks.start(self._finish_queued(visitor))
            task.add_done_callback(lambda _: self._working_for.remove(visitor))

    async def _queue(self, visitor: str) -> dict[str, list[int]]:
        """The seats of each unfinished review, by its key, the oldest first."""
        queued = await self.progress.details(visitor, "review:")
        return {key: about["seats"] for key, about in queued.items()}

    async def _advance(self, visitor: str, key: str, seats: Sequence[int], seconds: float) -> str:
        async with self._review_locks.of(key):
            review = await load_review(self.store, key)
            report, done = await self.host.workers.run(visitor, jobs.report, review)
            if not done:
                job = jobs.advance_review
                state = await self.host.engine.analyse(visitor, job, review, seconds)
                # If another server has gone on from the same state first, its work stands.
                await self.store.swap_review_state(key, review.state, state)
                review = await load_review(self.store, key)
                report, done = await self.host.workers.run(visitor, jobs.report, review)
        if done:
            if seats:
                await self.mistakes.add(visitor, key, review, seats)
            waiting = (await self._queue(visitor)).get(key)
            if waiting is not None and set(waiting) <= set(seats):
                await self.stop(visitor, key)
        return report

    async def _finish_queued(self, visitor: str) -> None:
        while key := next(iter(await self._queue(visitor)), None):
            try:
                await self._finish(visitor, key)
            except Exception as error:
                if _is_temporary(error):
                    raise
                # It would fail again, and hold up the visitor's other reviews.
                log.exception("a review was given up")
                await self.stop(visitor, key)

    async def _finish(self, visitor: str, key: str) -> None:
        """Until the review is done, stopped, or no longer the visitor's next."""
        last_seen = None
        while True:
            _, state = await load_review(self.store, key)
            if state != last_seen or self._review_locks.of(key).locked():
                last_seen = state
                await asyncio.sleep(_UNWATCHED_AFTER)
                continue
            async with self._background_lock:
                queue = await self._queue(visitor)
                if next(iter(queue), None) != key:
                    return
                await self._advance(visitor, key, queue[key], _BACKGROUND_SECONDS)
                _, last_seen = await load_review(self.store, key)


def _is_temporary(error: Exception) -> bool:
    if isinstance(error, RefusedError):
        return error.code == Refusal.BUSY
    return isinstance(error, StoreError) and not isinstance(error, DamagedDataError)
