"""The app's `PeopleStore` and `Transaction`, in SQL."""

from collections.abc import Collection

from sqlalchemy import Connection, select, update

from kropki.app.people.store import Person, Profile
from kropki.server.storage.database import Database
from kropki.server.storage.schema import visitors

_PROFILES = select(visitors.c.id, visitors.c.name, visitors.c.rating, visitors.c.rated_games)


class SqlPeopleStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def profile(self, visitor: str) -> Profile | None:
        rows = await self._database.rows(_PROFILES.where(visitors.c.id == visitor))
        return Profile(*rows[0]) if rows else None

    async def rename(self, visitor: str, name: str) -> None:
        await self._database.change(update(visitors).where(visitors.c.id == visitor), name=name)

    async def ranking(self, limit: int) -> list[Profile]:
        query = _PROFILES.where(visitors.c.rating.is_not(None)).order_by(visitors.c.rating.desc())
        return [Profile(*row) for row in await self._database.rows(query.limit(limit))]


class SqlTransaction:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def lock_people(self, ids: Collection[str]) -> dict[str, Person]:
        query = select(visitors.c.id, *visitors.c[Person._fields]).where(visitors.c.id.in_([*ids]))
        # Locking in one order keeps two games that end together from deadlocking.
        query = query.order_by(visitors.c.id).with_for_update(key_share=True)
        return {visitor: Person(*rest) for visitor, *rest in self._connection.execute(query)}

    def update_person(self, visitor: str, person: Person) -> None:
        self._connection.execute(update(visitors).where(visitors.c.id == visitor), person._asdict())
