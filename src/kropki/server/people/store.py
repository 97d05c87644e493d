"""The app's `PeopleStore` and `Transaction`, in SQL."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, exists, select, update

from kropki.app.people.store import Person, Profile
from kropki.server.people.names import NameKeys, name_keys
from kropki.server.storage import schema
from kropki.server.storage.database import Database
from kropki.server.storage.schema import accounts, visitors

_PROFILES = select(
    *visitors.c["id", "name", "rating", "rated_games"],
    accounts.c.visitor.is_not(None),
    accounts.c.bot.is_(True),
    accounts.c.moderator.is_(True),
).outerjoin_from(visitors, accounts)


def is_alike(names: Collection[NameKeys]) -> ColumnElement[bool]:
    """Whether an account's name could be taken for one of these."""
    folded, skeletons = [keys.folded for keys in names], [keys.skeleton for keys in names]
    return accounts.c.folded.in_(folded) | accounts.c.skeleton.in_(skeletons)


class SqlPeopleStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def profile(self, visitor: str) -> Profile | None:
        rows = await self._database.rows(_PROFILES.where(visitors.c.id == visitor))
        return Profile(*rows[0]) if rows else None

    async def rename(self, visitor: str, name: str) -> None:
        guest = (visitors.c.id == visitor) & ~exists().where(accounts.c.visitor == visitor)
        await self._database.change(update(visitors).where(guest), name=name)

    async def owners(self, names: Collection[str]) -> dict[str, Profile]:
        if not (keys := {name: name_keys(name) for name in names if name}):
            return {}
        query = _PROFILES.add_columns(accounts.c.folded, accounts.c.skeleton)
        rows = await self._database.rows(query.where(is_alike(keys.values())))
        by_folded = {row.folded: Profile(*row[:-2]) for row in rows}
        by_skeleton = {row.skeleton: Profile(*row[:-2]) for row in rows}
        found = {n: by_folded.get(k.folded) or by_skeleton.get(k.skeleton) for n, k in keys.items()}
        return {name: owner for name, owner in found.items() if owner}

    async def any_deleted(self, visitors: Collection[str]) -> bool:
        # Only a member's session has a time of creation, and its row outlasts the account.
        sessions = select(schema.keys.c.visitor).where(
            schema.keys.c.visitor.in_(visitors),
            schema.keys.c.created.is_not(None),
            ~exists().where(accounts.c.visitor == schema.keys.c.visitor),
        )
        return bool(await self._database.rows(sessions.limit(1)))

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
