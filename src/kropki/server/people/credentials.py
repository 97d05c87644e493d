"""The secrets that prove who a visitor is: cookies, and one-time links for another device."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Connection, bindparam, delete, exists, insert, select, update

from kropki.app.errors import Refusal, RefusedError
from kropki.app.fields import Json
from kropki.app.tokens import digest, new_id
from kropki.server.storage.database import Database
from kropki.server.storage.errors import ConflictError
from kropki.server.storage.listener import NOTICE_SECONDS, announce
from kropki.server.storage.schema import accounts, bots, keys, sanctions, visitors

T = TypeVar("T")

LINK_LIFETIME = 15 * 60
_SIGN_UP_SECONDS = 10
_REMEMBERED = 50_000
_IN_USE = keys.c.expires.is_(None) & keys.c.ended.is_(None)


class Session(NamedTuple):
    secret: str
    agent: str = ""


class Holder(NamedTuple):
    visitor: str
    banned: bool
    muted: bool


def is_under(visitor: str | ColumnElement[str]) -> ColumnElement[bool]:
    """Whether a sanction is the visitor's own, or their owner's if they are a bot."""
    owner = select(bots.c.owner).where(bots.c.visitor == visitor).correlate_except(bots)
    return (sanctions.c.visitor == visitor) | (sanctions.c.visitor == owner.scalar_subquery())


_HOLDER = select(
    keys.c.visitor,
    *(exists().where(is_under(keys.c.visitor), sanctions.c.kind == k) for k in ("ban", "mute")),
).where(keys.c.digest == bindparam("key"), _IN_USE)


class Credentials:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: OrderedDict[str, Holder] = OrderedDict()
        self._times_forgotten = 0
        self.on_forget: list[Callable[[str], None]] = []
        """Told of each visitor whom any server has changed through `change`."""

    async def holder_of(self, secret: str) -> str | None:
        holder = await self.caller(secret)
        return holder.visitor if holder else None

    async def caller(self, secret: str) -> Holder | None:
        key = digest(secret)
        if holder := self._known.get(key):
            return holder
        before = self._times_forgotten
        found = await self._database.rows(_HOLDER, key=key)
        holder = Holder(*found[0]) if found else None
        # What was read before a change must not be remembered after it.
        if holder and before == self._times_forgotten:
            self._known[key] = holder
            if len(self._known) > _REMEMBERED:
                self._known.popitem(last=False)
        return holder

    async def change(
        self, visitor: str, job: Callable[[Connection], T], others: Sequence[str] = ()
    ) -> T:
        """Write, and have every server forget the visitor and end their sockets and streams."""

        def store(connection: Connection) -> T:
            for each in (visitor, *others):
                announce(connection, each)
            return job(connection)

        result = await self._database.write(store)
        for each in (visitor, *others):
            self.forget(each)
        # The caller's next request may reach another server, which should have heard by then.
        await asyncio.sleep(NOTICE_SECONDS)
        return result

    def forget(self, visitor: str) -> None:
        self._times_forgotten += 1
        for key in [key for key, holder in self._known.items() if holder.visitor == visitor]:
            del self._known[key]
        for listener in self.on_forget:
            listener(visitor)

    def forget_all(self) -> None:
        self._times_forgotten += 1
        self._known.clear()

    async def register(self, secret: str) -> Holder | None:
        """Make a visitor for a new cookie. None if the secret is a link's, or has been ended."""
        visitor = new_id()

        def store(connection: Connection) -> None:
            add_visitor(connection, visitor)
            connection.execute(insert(keys), {"digest": digest(secret), "visitor": visitor})

        # Two tabs may arrive together with the same cookie.
        with suppress(ConflictError):
            await self._database.write(store)
        return await self.caller(secret)

    async def has_ended(self, secret: str) -> bool:
        query = select(keys).where(keys.c.digest == digest(secret), keys.c.ended.is_not(None))
        found = await self._database.rows(query)
        # A guest's cookie ends as they sign up. Were another tab given a new one just then, that
        # could replace the account's, which is still on its way to the browser.
        if found and found[0].created is None and time.time() < found[0].ended + _SIGN_UP_SECONDS:
            raise RefusedError(Refusal.BUSY)
        return bool(found)

    async def sessions(self, visitor: str) -> list[Json]:
        query = select(keys).where(keys.c.visitor == visitor, _IN_USE)
        return [
            {"id": session_id(row.digest), "created": row.created, "agent": row.agent}
            for row in await self._database.rows(query.order_by(keys.c.created.desc()))
        ]

    async def end(self, visitor: str, session: str) -> None:
        await self.change(
            visitor, lambda c: end_keys(c, visitor, keys.c.digest.startswith(session))
        )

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
        """Trade a guest's link for a cookie with this secret, unless an earlier try has done so."""
        trade = update(keys).where(keys.c.digest == digest(link), keys.c.expires > time.time())
        trade = trade.where(
            keys.c.ended.is_(None), keys.c.visitor.not_in(select(accounts.c.visitor))
        )
        trade = trade.values(digest=digest(secret), expires=None)
        return bool(await self._database.change(trade) or await self.holder_of(secret))


def session_id(key: str) -> str:
    """From the digest of its secret, of which it gives nothing away."""
    return key[:16]


def add_visitor(connection: Connection, visitor: str) -> None:
    connection.execute(insert(visitors), {"id": visitor, "name": "", "rated_games": 0})


def add_key(connection: Connection, visitor: str, session: Session) -> None:
    row = {"digest": digest(session.secret), "visitor": visitor, "agent": session.agent}
    connection.execute(insert(keys), row | {"created": time.time()})


def end_keys(connection: Connection, visitor: str, *only: ColumnElement[bool]) -> None:
    """Within `Credentials.change`. The rows stay, or their cookies could start anew as guests."""
    ended = update(keys).where(keys.c.visitor == visitor, keys.c.ended.is_(None), *only)
    connection.execute(ended.values(ended=time.time(), agent=None))
