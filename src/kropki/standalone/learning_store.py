"""The app's `LearningStore`, in the browser's storage."""

import json

from kropki.app.learning.store import Exercise, StoredReview
from kropki.app.stored import parsed
from kropki.standalone.storage import Storage


class BrowserLearningStore:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._counts: dict[str, int] = {}
        """Each visitor's exercises, as far as this tab knows. An import adds thousands."""

    async def review(self, key: str) -> StoredReview | None:
        parts = await self._storage.under(f"review/{key}/")
        return StoredReview(**parts) if "record" in parts else None

    async def put_review(self, key: str, review: StoredReview) -> None:
        parts = review._asdict().items()
        await self._storage.write(key, {f"review/{key}/{part}": text for part, text in parts})

    async def swap_review_state(self, key: str, old: str, new: str) -> None:
        state = f"review/{key}/state"
        await self._storage.write(key, {state: new}, {state: old})

    async def exercises(self, visitor: str, prefix: str) -> list[Exercise]:
        texts = await self._storage.under(f"exercise/{visitor}/{prefix}")
        found = (_exercise(prefix + rest, text) for rest, text in texts.items())
        return sorted(found, key=lambda exercise: -exercise.added)

    async def put_exercise(self, visitor: str, exercise: Exercise, field: str, limit: int) -> bool:
        key = f"exercise/{visitor}/{exercise.name}"
        if visitor not in self._counts:
            self._counts[visitor] = len(await self._storage.under(f"exercise/{visitor}/"))
        while True:
            before = await self._storage.get(key)
            if before is None and self._counts[visitor] >= limit:
                return False
            values = (_exercise(exercise.name, before) if before else exercise)._asdict()
            values[field] = getattr(exercise, field)
            del values["name"]
            if await self._storage.write(key, {key: json.dumps(values)}, {key: before}):
                self._counts[visitor] += before is None
                return True

    async def delete_exercise(self, visitor: str, name: str) -> None:
        key = f"exercise/{visitor}/{name}"
        await self._storage.write(key, {key: None})
        self._counts.pop(visitor, None)


def _exercise(name: str, text: str) -> Exercise:
    values = parsed(text)
    return Exercise(name, values.get("solved", False), values.get("about"), values.get("added", 0))
