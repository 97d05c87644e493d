"""How far each visitor has come with lessons, puzzles and their own mistakes.

An exercise is named `lesson:ID`, `puzzle:ID` or `mistake:KEY:DEPTH`, where KEY is a review's. A
review that is still to be finished for the visitor is stored among them, as `review:KEY`.
"""

from dataclasses import dataclass

from kropki.app.errors import Refusal, RefusedError
from kropki.app.fields import Json
from kropki.app.host import Host
from kropki.app.learning.store import Exercise, LearningStore
from kropki.app.limits import MAX_EXERCISES

_DETAILS = {"review": {"seats"}, "mistake": {"number", "move", "best", "loss"}}
"""What must be stored `about` each kind of exercise."""


@dataclass
class Progress:
    host: Host
    store: LearningStore

    async def exercises(self, visitor: str, prefix: str = "") -> list[Json]:
        """The newest first. `about` is None if it is damaged."""
        found = await self.store.exercises(visitor, prefix)
        return [exercise._asdict() | {"about": _checked_details(exercise)} for exercise in found]

    async def details(self, visitor: str, prefix: str) -> dict[str, Json]:
        """The `about` of each exercise with a prefix, by the rest of its name, the oldest first."""
        rows = reversed(await self.exercises(visitor, prefix))
        return {row["name"].removeprefix(prefix): row["about"] for row in rows if row["about"]}

    async def solve(self, visitor: str, name: str) -> None:
        await self._put(visitor, Exercise(name, True, None, self.host.clock.unix_time()), "solved")

    async def describe(self, visitor: str, name: str, about: Json) -> None:
        await self._put(visitor, Exercise(name, False, about, self.host.clock.unix_time()), "about")

    async def merge(self, visitor: str, exercises: list[Exercise]) -> int:
        """Add what the visitor lacks of these, and return how many were new or newly solved."""
        known = await self.exercises(visitor)
        solved = {row["name"] for row in known if row["solved"]}
        described = {row["name"] for row in known if row["about"]}
        changed, now = set(), self.host.clock.unix_time()
        for exercise in sorted(exercises, key=lambda exercise: exercise.added):
            for field, has in (("about", described), ("solved", solved)):
                if getattr(exercise, field) and exercise.name not in has:
                    added = min(exercise.added, now)
                    await self._put(visitor, exercise._replace(added=added), field)
                    changed.add(exercise.name)
        return len(changed)

    async def _put(self, visitor: str, exercise: Exercise, field: str) -> None:
        if not await self.store.put_exercise(visitor, exercise, field, MAX_EXERCISES):
            raise RefusedError(Refusal.TOO_MANY_EXERCISES, limit=MAX_EXERCISES)


def _checked_details(exercise: Exercise) -> Json | None:
    about, fields = exercise.about, _DETAILS.get(exercise.name.partition(":")[0])
    return about if about and fields and fields <= about.keys() else None
