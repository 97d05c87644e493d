"""Slowing down those who guess passwords. The counts are stored, so all servers share them.

Each source has its own allowance at an account. Strangers also share a larger one, which a browser
that has been signed in before does not need: so nobody can use up the owner's tries.
"""

import time
from math import ceil

from sqlalchemy import Connection, case, delete, update
from sqlalchemy.dialects import postgresql, sqlite

from kropki.app.errors import Refusal, RefusedError
from kropki.app.tokens import digest
from kropki.server.rates import GUESSES, STRANGERS_GUESSES
from kropki.server.storage.database import Database
from kropki.server.storage.schema import guesses


class Guess:
    """It is counted before the password is checked, or many could be tried at once."""

    def __init__(self, database: Database, account: str, source: str, *, stranger: bool) -> None:
        self._database = database
        self._rates = {digest(f"{account} {source}"): GUESSES}
        if stranger:
            self._rates[digest(account)] = STRANGERS_GUESSES

    async def count(self) -> None:
        insert = postgresql.insert if self._database.shared else sqlite.insert
        now, until = time.time(), guesses.c.until

        def store(connection: Connection) -> None:
            for key, rate in self._rates.items():
                step = 1 / rate.per_second
                later = {"until": case((until > now, until), else_=now) + step}
                first = insert(guesses).values(key=key, until=now + step)
                connection.execute(first.on_conflict_do_update(index_elements=["key"], set_=later))
                owed = connection.execute(guesses.select().where(guesses.c.key == key)).one().until
                if (wait := owed - now - rate.burst * step) > 0:
                    raise RefusedError(Refusal.TOO_MANY_GUESSES, seconds=ceil(wait))

        await self._database.write(store)
        await self._database.change(delete(guesses).where(until < now))

    async def was_right(self) -> None:
        for key, rate in self._rates.items():
            refund = update(guesses).values(until=guesses.c.until - 1 / rate.per_second)
            await self._database.change(refund.where(guesses.c.key == key))
