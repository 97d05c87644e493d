"""Making an account, and proving that it is one's own."""

from sqlalchemy import Connection, select

from kropki.app.errors import Refusal, RefusedError
from kropki.app.tokens import digest, new_id
from kropki.server.accounts.guessing import Guess
from kropki.server.accounts.passwords import Passwords
from kropki.server.accounts.requests import SignIn, SignUp
from kropki.server.accounts.store import add_account
from kropki.server.people.credentials import Credentials, Session, add_key, add_visitor, end_keys
from kropki.server.people.names import name_keys
from kropki.server.storage.database import Database
from kropki.server.storage.errors import ConflictError
from kropki.server.storage.schema import accounts, keys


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
            add_account(connection, visitor, wish.name, password=password, recovery=digest(code))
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
        visitor, stored = (found[0].visitor, found[0].password) if found else (folded, None)
        own = select(keys).where(keys.c.digest == digest(earlier), keys.c.visitor == visitor)
        stranger = not await self._database.rows(own)
        guess = Guess(self._database, visitor, address if stranger else earlier, stranger=stranger)
        await self._check(guess, claim.password, stored)

        def store(connection: Connection) -> None:
            _check_unchanged(connection, visitor, stored)
            add_key(connection, visitor, session)

        await self._database.write(store)
        return visitor

    async def _check(self, guess: Guess, password: str, stored: str | None) -> None:
        await guess.count()
        # Members' names are public, so the time of the answer has nothing to give away.
        if not (stored and await self._passwords.matches(password, stored)):
            raise RefusedError(Refusal.WRONG_PASSWORD)
        await guess.was_right()


def _check_unchanged(connection: Connection, visitor: str, password: str | None) -> None:
    """The password may have been changed while it was checked. The lock lasts for the write."""
    query = select(accounts.c.password).where(accounts.c.visitor == visitor).with_for_update()
    if connection.scalar(query) != password:
        raise RefusedError(Refusal.WRONG_PASSWORD)
