"""Accounts in SQL. Each function is a step of a write, so that features can join them in one."""

import time
from typing import Any

from sqlalchemy import Connection, Row, insert, select, update

from kropki.app.errors import Refusal, RefusedError
from kropki.server.accounts.codes import code_digest
from kropki.server.accounts.reserved import is_reserved
from kropki.server.people.names import name_keys
from kropki.server.people.store import is_alike
from kropki.server.storage.schema import accounts, visitors

RESET_HOURS = 24


def add_account(connection: Connection, visitor: str, name: str, **columns: Any) -> None:
    """If another server takes the name at the same moment, the write fails with ConflictError."""
    row = {"visitor": visitor, "bot": False, "moderator": False, "created": time.time()}
    connection.execute(insert(accounts), row | _take_name(connection, visitor, name) | columns)


def lock_account(connection: Connection, visitor: str) -> Row[*tuple[Any, ...]] | None:
    """Its row, or None if it has been deleted. The lock lasts for the write."""
    query = select(accounts).where(accounts.c.visitor == visitor).with_for_update()
    return connection.execute(query).first()


def rename_account(connection: Connection, visitor: str, name: str) -> None:
    change_account(connection, visitor, **_take_name(connection, visitor, name))


def set_reset_code(connection: Connection, visitor: str, code: str) -> None:
    # A bot has no password, and must not get one.
    person = (accounts.c.visitor == visitor) & accounts.c.password.is_not(None)
    link = {"reset": code_digest(code), "reset_expires": time.time() + RESET_HOURS * 3600}
    if not connection.execute(update(accounts).where(person), link).rowcount:
        raise RefusedError(Refusal.NO_PLAYER)


def change_account(connection: Connection, visitor: str, **columns: Any) -> None:
    connection.execute(update(accounts).where(accounts.c.visitor == visitor), columns)


def _take_name(connection: Connection, visitor: str, name: str) -> dict[str, str]:
    keys = name_keys(name)
    others = select(accounts.c.visitor).where(is_alike([keys]), accounts.c.visitor != visitor)
    if is_reserved(keys) or connection.scalar(others):
        raise RefusedError(Refusal.NAME_TAKEN, name=name)
    connection.execute(update(visitors).where(visitors.c.id == visitor), {"name": name})
    return keys._asdict()
