"""The secrets that prove who a visitor is: cookies, and one-time links for another device."""

import time
from collections import OrderedDict
from contextlib import suppress

from sqlalchemy import Connection, delete, insert, select, update

from kropki.app.tokens import digest, new_id
from kropki.server.storage.database import Database
from kropki.server.storage.errors import ConflictError
from kropki.server.storage.schema import keys, visitors

LINK_LIFETIME = 15 * 60
_REMEMBERED = 50_000


class Credentials:
    def __init__(self, database: Database) -> None:
        self._database = database
        # A cookie always proves the same visitor, so this cache never goes stale.
        self._known: OrderedDict[str, str] = OrderedDict()

    async def holder_of(self, secret: str) -> str | None:
        key = digest(secret)
        if key not in self._known:
            query = select(keys.c.visitor).where(keys.c.digest == key, keys.c.expires.is_(None))
            if not (found := await self._database.rows(query)):
                return None
            self._known[key] = found[0].visitor
            if len(self._known) > _REMEMBERED:
                self._known.popitem(last=False)
        return self._known[key]

    async def register(self, secret: str) -> str | None:
        """Make a visitor for a new cookie. None if the secret is a link's, which is no cookie."""
        visitor = new_id()

        def store(connection: Connection) -> None:
            connection.execute(insert(visitors), {"id": visitor, "name": "", "rated_games": 0})
            connection.execute(insert(keys), {"digest": digest(secret), "visitor": visitor})

        # Two tabs may arrive together with the same cookie.
        with suppress(ConflictError):
            await self._database.write(store)
        return await self.holder_of(secret)

    async def keep_link(self, visitor: str, secret: str) -> None:
        """A secret that can be traded once for a cookie. It replaces the visitor's last one."""
        expires = time.time() + LINK_LIFETIME

        def store(connection: Connection) -> None:
            links = delete(keys).where(keys.c.visitor == visitor, keys.c.expires.is_not(None))
            connection.execute(links)
            link = {"digest": digest(secret), "visitor": visitor, "expires": expires}
            connection.execute(insert(keys), link)

        await self._database.write(store)

    async def redeem_link(self, link: str, secret: str) -> bool:
        """Trade a link for a cookie with this secret, unless an earlier try has done so."""
        if await self.holder_of(secret):
            return True
        trade = update(keys).where(keys.c.digest == digest(link), keys.c.expires > time.time())
        trade = trade.values(digest=digest(secret), expires=None)
        return bool(await self._database.change(trade))
