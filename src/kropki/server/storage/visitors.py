"""People, known by the secrets that their browsers hold."""

import time
from collections import OrderedDict
from typing import Any

from sqlalchemy import delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from kropki.server.storage.database import Database
from kropki.server.storage.schema import keys, visitors
from kropki.server.tokens import digest, new_id, new_secret

LINK_LIFETIME = 15 * 60
_REMEMBERED = 50_000
_LISTED = 100
_PROFILE = select(visitors.c.id, visitors.c.name, visitors.c.rating, visitors.c.rated_games)


class VisitorStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        # A key never changes hands, so no server has to tell another to forget one.
        self._known: OrderedDict[str, str] = OrderedDict()

    async def holder_of(self, secret: str) -> str | None:
        key = digest(secret)
        if key not in self._known:
            query = select(keys.c.visitor).where(keys.c.digest == key, keys.c.expires.is_(None))
            async with self._database.reading() as connection:
                visitor = await connection.scalar(query)
            if visitor is None:
                return None
            self._known[key] = visitor
            if len(self._known) > _REMEMBERED:
                self._known.popitem(last=False)
        return self._known[key]

    async def register(self, secret: str) -> str:
        visitor = new_id()
        async with self._database.writing() as connection:
            try:
                await connection.execute(
                    insert(visitors).values(id=visitor, name="", rated_games=0)
                )
                await connection.execute(
                    insert(keys).values(digest=digest(secret), visitor=visitor)
                )
            except IntegrityError:
                # Two tabs have arrived together with the same cookie.
                await connection.rollback()
        return await self.holder_of(secret) or visitor

    async def profile(self, visitor: str) -> dict[str, Any] | None:
        async with self._database.reading() as connection:
            row = (await connection.execute(_PROFILE.where(visitors.c.id == visitor))).first()
        return row._asdict() if row else None

    async def rename(self, visitor: str, name: str) -> None:
        async with self._database.writing() as connection:
            await connection.execute(
                update(visitors).where(visitors.c.id == visitor).values(name=name)
            )

    async def ranking(self) -> list[dict[str, Any]]:
        query = _PROFILE.where(visitors.c.rating.is_not(None)).order_by(visitors.c.rating.desc())
        async with self._database.reading() as connection:
            return [row._asdict() for row in await connection.execute(query.limit(_LISTED))]

    async def new_link(self, visitor: str) -> str:
        """A secret that can be traded once for a cookie. It replaces the visitor's last one."""
        secret, expires = new_secret(), time.time() + LINK_LIFETIME
        async with self._database.writing() as connection:
            await connection.execute(
                delete(keys).where(keys.c.visitor == visitor, keys.c.expires.is_not(None))
            )
            await connection.execute(
                insert(keys).values(digest=digest(secret), visitor=visitor, expires=expires)
            )
        return secret

    async def redeem_link(self, link: str) -> str | None:
        """The new cookie's secret, if the link was good."""
        secret = new_secret()
        trade = update(keys).where(keys.c.digest == digest(link), keys.c.expires > time.time())
        async with self._database.writing() as connection:
            traded = await connection.execute(trade.values(digest=digest(secret), expires=None))
        return secret if traded.rowcount else None
