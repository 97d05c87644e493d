"""Making an account, and proving that it is one's own."""

import time
from collections.abc import Collection
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection, select

from kropki.app.errors import Refusal, RefusedError
from kropki.app.fields import Json
from kropki.app.tokens import digest, new_id
from kropki.server.accounts.codes import code_digest
from kropki.server.accounts.guessing import Guess
from kropki.server.accounts.passwords import Passwords
from kropki.server.accounts.requests import PasswordChange, Recovery, SignIn, SignUp
from kropki.server.accounts.store import add_account, change_account, lock_account
from kropki.server.people.credentials import Credentials, Session, add_key, add_visitor, end_keys
from kropki.server.people.names import name_keys, without_accents
from kropki.server.storage.database import Database
from kropki.server.storage.errors import ConflictError
from kropki.server.storage.schema import accounts, keys, visitors

MAX_SESSIONS = 50


class Accounts:
    def __init__(self, database: Database, credentials: Credentials) -> None:
        self._database, self._credentials = database, credentials
        self._passwords = Passwords()

    async def sign_up(self, guest: str | None, wish: SignUp, code: str, session: Session) -> str:
        """The guest's cookies and links end, since whoever has one has not shown the password."""
        visitor, password = guest or new_id(), await self._passwords.hash(wish.password)

        def store(connection: Connection) -> None:
            if not guest:
                add_visitor(connection, visitor)
            add_account(
                connection, visitor, wish.name, password=password, recovery=code_digest(code)
            )
            end_keys(connection, visitor)
            add_key(connection, visitor, session)

        try:
            await self._credentials.change(visitor, store)
        except (ConflictError, RefusedError):
            # Another try of the same request may have been quicker.
            if await self._credentials.holder_of(session.secret) != visitor:
                raise RefusedError(Refusal.NAME_TAKEN, name=wish.name) from None
        return visitor

    async def sign_in(self, claim: SignIn, session: Session, address: str, earlier: str) -> str:
        """`earlier` is the secret of this browser's last session, if it has had one."""
        folded = name_keys(claim.name).folded
        found = await self._database.rows(select(accounts).where(accounts.c.folded == folded))
        # An unknown name may be a password in the wrong field, so next to nothing of it is stored.
        visitor, stored = (
            (found[0].visitor, found[0].password) if found else (digest(folded)[:4], None)
        )
        own = select(keys).where(keys.c.digest == digest(earlier), keys.c.visitor == visitor)
        stranger = not await self._database.rows(own)
        guess = Guess(self._database, visitor, address if stranger else earlier, stranger=stranger)
        await self._check(guess, claim.password, stored)

        def store(connection: Connection) -> None:
            _check_unchanged(connection, visitor, stored)
            add_key(connection, visitor, session)

        # The conflict is with another try of the same request.
        with suppress(ConflictError):
            await self._database.write(store)
        for oldest in (await self._credentials.sessions(visitor))[MAX_SESSIONS:]:
            await self._credentials.end(visitor, oldest["id"])
        return visitor

    async def confirm(self, visitor: str, secret: str, password: str) -> str | None:
        """That the session with this secret knows the password, whose hash is returned."""
        query = select(accounts.c.password).where(accounts.c.visitor == visitor)
        stored: str | None = await self._database.read(lambda connection: connection.scalar(query))
        await self._check(Guess(self._database, visitor, secret, stranger=False), password, stored)
        return stored

    async def change_password(self, visitor: str, secret: str, change: PasswordChange) -> None:
        """All other sessions end, and any link from a moderator."""
        try:
            stored = await self.confirm(visitor, secret, change.password)
        except RefusedError as refusal:
            if refusal.code != Refusal.WRONG_PASSWORD:
                raise
            # An earlier try of this request may have changed it.
            await self.confirm(visitor, secret, change.new_password)
            return
        password = await self._passwords.hash(change.new_password)

        def store(connection: Connection) -> None:
            _check_unchanged(connection, visitor, stored)
            change_account(connection, visitor, password=password, reset=None)
            end_keys(connection, visitor, keys.c.digest != digest(secret))

        await self._credentials.change(visitor, store)

    async def replace_code(self, visitor: str, secret: str, password: str, code: str) -> None:
        stored = await self.confirm(visitor, secret, password)

        def store(connection: Connection) -> None:
            _check_unchanged(connection, visitor, stored)
            change_account(connection, visitor, recovery=code_digest(code))

        await self._database.write(store)

    async def has_code(self, visitor: str, code: str) -> bool:
        query = select(accounts.c.visitor).where(accounts.c.recovery == code_digest(code))
        return bool(await self._database.rows(query.where(accounts.c.visitor == visitor)))

    async def recover(self, claim: Recovery, new_code: str, session: Session) -> str:
        """Set a password by a code, which is then replaced. Every earlier session ends."""
        key = code_digest(claim.code)
        by_link = (accounts.c.reset == key) & (accounts.c.reset_expires > time.time())
        holder = select(accounts.c.visitor).where((accounts.c.recovery == key) | by_link)

        def store(visitor: str, password: str, connection: Connection) -> None:
            if connection.scalar(holder.with_for_update()):
                recovery = code_digest(new_code)
                change_account(
                    connection, visitor, password=password, recovery=recovery, reset=None
                )
                end_keys(connection, visitor)
                add_key(connection, visitor, session)

        if found := await self._database.rows(holder):
            visitor, password = found[0].visitor, await self._passwords.hash(claim.password)
            await self._credentials.change(visitor, partial(store, visitor, password))
        # This is read last, since another try of the same request may use the code at any time.
        if not (member := await self._credentials.holder_of(session.secret)):
            raise RefusedError(Refusal.BAD_CODE)
        return member

    async def members_among(self, ids: Collection[str]) -> Json:
        query = select(visitors.c.id, visitors.c.name, accounts.c.bot).join(accounts)
        rows = await self._database.rows(query.where(visitors.c.id.in_(ids)))
        return {visitor: {"name": name, "bot": bot} for visitor, name, bot in rows}

    async def named_but_for_accents(self, name: str) -> str:
        """The only member who fits, for someone whose keyboard lacks the letters."""
        plain = without_accents(name_keys(name).folded)
        query = select(accounts.c.visitor, accounts.c.folded)
        rows = await self._database.rows(query.where(accounts.c.folded.like("%".join(plain) + "%")))
        found: list[str] = [row.visitor for row in rows if without_accents(row.folded) == plain]
        if len(found) != 1:
            raise RefusedError(Refusal.NO_MEMBER, name=name)
        return found[0]

    async def _check(self, guess: Guess, password: str, stored: str | None) -> None:
        await guess.count()
        # Members' names are public, so the time of the answer has nothing to give away.
        if not (stored and await self._passwords.matches(password, stored)):
            raise RefusedError(Refusal.WRONG_PASSWORD)
        await guess.was_right()


def _check_unchanged(connection: Connection, visitor: str, password: str | None) -> None:
    """The password may have been changed while it was checked."""
    account = lock_account(connection, visitor)
    if not account or account.password != password:
        raise RefusedError(Refusal.WRONG_PASSWORD)
