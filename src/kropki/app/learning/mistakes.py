"""Puzzles from a visitor's own mistakes. Each is named by a review's key and a move's index."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kropki.app.errors import DamagedDataError, Refusal, RefusedError
from kropki.app.fields import Json
from kropki.app.games.actions import Games
from kropki.app.host import Host
from kropki.app.learning import jobs
from kropki.app.learning.progress import Progress
from kropki.app.learning.store import LearningStore, StoredReview, load_review
from kropki.app.tasks import KeyedLocks
from kropki.rules.point import Point


@dataclass
class Mistakes:
    host: Host
    store: LearningStore
    games: Games
    progress: Progress
    _visitor_locks: KeyedLocks = field(default_factory=KeyedLocks)

    async def add(self, visitor: str, key: str, review: StoredReview, seats: Sequence[int]) -> None:
        """Make puzzles of those seats' costliest moves, except those that the visitor has."""
        async with self._visitor_locks.of(visitor):
            known = await self.progress.details(visitor, "mistake:")
            # Repeats are found by their position, which the first release did not store.
            for name, about in known.items():
                if "position" not in about:
                    await self._add_position(visitor, name, about)
            found = await self.host.workers.run(
                visitor, jobs.new_puzzles, review, seats, [*known.values()]
            )
            for depth, about in found.items():
                await self.progress.describe(visitor, f"mistake:{key}:{depth}", about)

    async def position(self, visitor: str, key: str, depth: int) -> str:
        """The record up to the mistake."""
        record, _ = await load_review(self.store, key)
        return await self.host.workers.run(visitor, jobs.before_mistake, record, depth)

    async def judge(self, visitor: str, key: str, depth: int, point: Point) -> Json:
        await self.games.check_may_get_advice(visitor)
        record, _ = await load_review(self.store, key)
        puzzle = (await self.progress.details(visitor, f"mistake:{key}:")).get(str(depth))
        if not puzzle:
            raise RefusedError(Refusal.NO_GAME)
        verdict = await self.host.engine.analyse(visitor, jobs.judge, record, depth, puzzle, point)
        if verdict["good"]:
            # This is not left to the page, which may have been closed meanwhile.
            await self.progress.solve(visitor, f"mistake:{key}:{depth}")
        return verdict

    async def _add_position(self, visitor: str, name: str, about: Json) -> None:
        key, _, depth = name.partition(":")
        try:
            record, _ = await load_review(self.store, key)
        except (RefusedError, DamagedDataError):
            return
        about |= await self.host.workers.run(visitor, jobs.place, record, int(depth))
        await self.progress.describe(visitor, f"mistake:{name}", about)
