"""Reviews, and how far each visitor has come with lessons, puzzles and their own mistakes.

An exercise is named `lesson:ID`, `puzzle:ID` or `mistake:KEY:DEPTH`, where KEY is a review's. A
review that is still to be finished for the visitor stands among them as `review:KEY`.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from sqlalchemy import ColumnElement, Connection, Executable, delete, func, insert, select, update

from kropki.server.limits import MAX_EXERCISES
from kropki.server.refusals import RefusedError
from kropki.server.storage.database import Database
from kropki.server.storage.errors import ConflictError, DamagedDataError
from kropki.server.storage.schema import exercises, reviews
from kropki.server.storage.values import as_text, parsed
from kropki.server.tokens import digest

Json = dict[str, Any]

MAX_QUEUED_REVIEWS = 20
"""For one visitor."""
_FIELDS = {"review": {"seats"}, "mistake": {"number", "move", "best", "loss"}}
"""What is stored `about` each kind of exercise."""


class LearningStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def begin_review(self, record: str) -> str:
        """A review goes by the digest of its moves, so the same game is never reviewed twice."""
        key = digest(record)
        row = {"digest": key, "record": record, "state": "null"}
        with suppress(ConflictError):
            await self._change(insert(reviews).values(row))
        try:
            await self.review(key)
        except (RefusedError, DamagedDataError):
            await self._change(update(reviews).where(reviews.c.digest == key).values(row))
        return key

    async def review(self, key: str) -> tuple[str, str]:
        """The game and the state of its review, both as JSON. A damaged game counts as none."""
        query = select(reviews.c.record, reviews.c.state).where(reviews.c.digest == key)
        found = await self._database.rows(query)
        if not found or digest(str(found[0].record)) != key:
            raise RefusedError("no_game")
        return found[0].record, found[0].state

    async def keep_review(self, key: str, earlier: str, state: str) -> str:
        """The state that now stands: another server's, if that went on from `earlier` first."""
        unchanged = (reviews.c.digest == key) & (reviews.c.state == earlier)
        if await self._change(update(reviews).where(unchanged).values(state=state)):
            return state
        return (await self.review(key))[1]

    async def queue_review(self, visitor: str, key: str, seats: Sequence[int]) -> None:
        """The seats are added to any for which the review is queued already."""
        queued = await self._described(visitor, "review:")
        if key not in queued and len(queued) >= MAX_QUEUED_REVIEWS:
            raise RefusedError("too_much_work")
        about = {"seats": sorted({*seats, *queued.get(key, {}).get("seats", ())})}
        await self._note(visitor, f"review:{key}", {"about": about})

    async def next_queued_review(self, visitor: str) -> tuple[str, list[int]] | None:
        """The key and the seats of the oldest."""
        queued = await self._described(visitor, "review:")
        return next(((key, about["seats"]) for key, about in queued.items()), None)

    async def unqueue_review(
        self, visitor: str, key: str, done_for: Sequence[int] | None = None
    ) -> None:
        """With `done_for`, only if no other seats wait for their puzzles."""
        about = (await self._described(visitor, f"review:{key}")).get("")
        if about and (done_for is None or set(about["seats"]) <= set(done_for)):
            await self._change(delete(exercises).where(_named(visitor, f"review:{key}")))

    async def mistakes(self, visitor: str) -> dict[tuple[str, int], Json]:
        """The puzzles from a visitor's own games, by their review's key and their depth."""
        found = {}
        for name, about in (await self._described(visitor, "mistake:")).items():
            key, _, depth = name.partition(":")
            found[key, int(depth)] = about
        return found

    async def mistake(self, visitor: str, key: str, depth: int) -> Json:
        if about := (await self._described(visitor, f"mistake:{key}:")).get(str(depth)):
            return about
        raise RefusedError("no_game")

    async def keep_mistake(self, visitor: str, key: str, depth: int, about: Json) -> None:
        await self._note(visitor, f"mistake:{key}:{depth}", {"about": about})

    async def progress(self, visitor: str, prefix: str = "") -> list[Json]:
        """Newest first. What is known `about` an exercise is None if that is damaged."""
        name, added, about = exercises.c.name, exercises.c.added, as_text(exercises.c.about)
        query = select(name, exercises.c.solved, about.label("about"), added).order_by(added.desc())
        query = query.where(exercises.c.visitor == visitor, name.startswith(prefix))
        rows = await self._database.rows(query)
        return [row._asdict() | {"about": _about(row.name, row.about)} for row in rows]

    async def solve(self, visitor: str, name: str) -> None:
        await self._note(visitor, name, {"solved": True})

    async def _described(self, visitor: str, prefix: str) -> dict[str, Json]:
        """What is known `about` the exercises with a prefix, oldest first, by their names' rest."""
        rows = reversed(await self.progress(visitor, prefix))
        return {row["name"].removeprefix(prefix): row["about"] for row in rows if row["about"]}

    async def _note(self, visitor: str, name: str, values: Json) -> None:
        """Set some values of an exercise, which is added if it is new."""

        def store(connection: Connection) -> bool:
            change = update(exercises).where(_named(visitor, name)).values(values)
            if connection.execute(change).rowcount:
                return True
            count = select(func.count()).where(exercises.c.visitor == visitor)
            if connection.execute(count).one()[0] >= MAX_EXERCISES:
                return False
            row = {"visitor": visitor, "name": name, "solved": False, "added": time.time()}
            connection.execute(insert(exercises), row | {"about": None} | values)
            return True

        # Another tab may add the same at the same moment.
        with suppress(ConflictError):
            if not await self._database.write(store):
                raise RefusedError("too_many_exercises", limit=MAX_EXERCISES)

    async def _change(self, statement: Executable) -> int:
        return await self._database.write(lambda link: link.execute(statement).rowcount)


def _about(name: str, text: str | None) -> Json | None:
    about, fields = parsed(text or ""), _FIELDS.get(name.partition(":")[0])
    return about if fields and fields <= about.keys() else None


def _named(visitor: str, name: str) -> ColumnElement[bool]:
    return (exercises.c.visitor == visitor) & (exercises.c.name == name)
