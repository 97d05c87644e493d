"""The app's `LearningStore`, in SQL."""

from contextlib import suppress

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from kropki.app.learning.store import Exercise, StoredReview
from kropki.app.stored import parsed
from kropki.server.storage.database import Database
from kropki.server.storage.errors import ConflictError
from kropki.server.storage.schema import exercises, reviews
from kropki.server.storage.values import as_text


class SqlLearningStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def review(self, key: str) -> StoredReview | None:
        query = select(reviews.c.record, reviews.c.state).where(reviews.c.digest == key)
        rows = await self._database.rows(query)
        return StoredReview(*rows[0]) if rows else None

    async def put_review(self, key: str, review: StoredReview) -> None:
        values = review._asdict()
        try:
            await self._database.change(insert(reviews), digest=key, **values)
        except ConflictError:
            await self._database.change(update(reviews).where(reviews.c.digest == key), **values)

    async def swap_review_state(self, key: str, old: str, new: str) -> None:
        change = update(reviews).where(reviews.c.digest == key, reviews.c.state == old)
        await self._database.change(change, state=new)

    async def exercises(self, visitor: str, prefix: str) -> list[Exercise]:
        column = exercises.c
        query = select(column.name, column.solved, as_text(column.about), column.added)
        query = query.where(column.visitor == visitor, column.name.startswith(prefix))
        rows = await self._database.rows(query.order_by(column.added.desc()))
        return [Exercise(name, done, parsed(about or ""), at) for name, done, about, at in rows]

    async def put_exercise(self, visitor: str, exercise: Exercise, field: str, limit: int) -> bool:
        def store(connection: Connection) -> bool:
            change = update(exercises).where(_named(visitor, exercise.name))
            if connection.execute(change, {field: getattr(exercise, field)}).rowcount:
                return True
            count = select(func.count()).where(exercises.c.visitor == visitor)
            if connection.execute(count).one()[0] >= limit:
                return False
            connection.execute(insert(exercises), exercise._asdict() | {"visitor": visitor})
            return True

        # Another tab may add the same at the same moment.
        with suppress(ConflictError):
            return await self._database.write(store)
        return True

    async def delete_exercise(self, visitor: str, name: str) -> None:
        await self._database.change(delete(exercises).where(_named(visitor, name)))


def _named(visitor: str, name: str) -> ColumnElement[bool]:
    return (exercises.c.visitor == visitor) & (exercises.c.name == name)
