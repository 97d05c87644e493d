"""Reviews, and how far each visitor has come with lessons, puzzles and their own mistakes."""

import time
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, func, insert, select, update

from kropki.server.limits import MAX_EXERCISES
from kropki.server.refusals import RefusedError
from kropki.server.storage.database import Database
from kropki.server.storage.errors import ConflictError
from kropki.server.storage.schema import exercises, reviews
from kropki.server.tokens import digest

Json = dict[str, Any]


class LearningStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def begin_review(self, record: str) -> str:
        """A review goes by the digest of its moves, so the same game is never reviewed twice."""
        key = digest(record)
        row = {"digest": key, "record": record, "state": "null"}
        with suppress(ConflictError):
            await self._database.write(lambda link: link.execute(insert(reviews), row).rowcount)
        return key

    async def review(self, key: str) -> tuple[str, str]:
        """The game and the state of its review, both as JSON."""
        query = select(reviews.c.record, reviews.c.state).where(reviews.c.digest == key)
        if not (found := await self._database.rows(query)):
            raise RefusedError("no_game")
        return found[0].record, found[0].state

    async def keep_review(self, key: str, state: str) -> None:
        change = update(reviews).where(reviews.c.digest == key).values(state=state)
        await self._database.write(lambda link: link.execute(change).rowcount)

    async def progress(self, visitor: str) -> list[Json]:
        query = select(exercises.c.name, exercises.c.solved, exercises.c.about, exercises.c.added)
        query = query.where(exercises.c.visitor == visitor).order_by(exercises.c.added.desc())
        return [row._asdict() for row in await self._database.rows(query)]

    async def note(self, visitor: str, name: str, *, solved: bool, about: Json | None) -> None:
        """Add an exercise if it is new. One that has been solved stays solved."""
        own = exercises.c.visitor == visitor
        this = own & (exercises.c.name == name)

        def store(connection: Connection) -> bool:
            change = update(exercises).where(this).values(solved=solved or exercises.c.solved)
            if connection.execute(change).rowcount:
                return True
            if connection.execute(select(func.count()).where(own)).one()[0] >= MAX_EXERCISES:
                return False
            row = {"name": name, "solved": solved, "about": about, "added": time.time()}
            connection.execute(insert(exercises), row | {"visitor": visitor})
            return True

        # Another tab may add the same at the same moment.
        with suppress(ConflictError):
            if not await self._database.write(store):
                raise RefusedError("too_many_exercises", limit=MAX_EXERCISES)
