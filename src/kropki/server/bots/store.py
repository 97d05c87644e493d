"""Bots in SQL. A token is a row of `keys`, as a cookie is. Each function is a database job."""

from sqlalchemy import Connection, exists, func, insert, select

from kropki.app.errors import Refusal, RefusedError
from kropki.app.fields import Json
from kropki.app.tokens import digest
from kropki.server.accounts.store import add_account, lock_account
from kropki.server.people.credentials import Session, add_key, add_visitor, end_keys, is_under
from kropki.server.storage.schema import bots, keys, sanctions, visitors

MAX_BOTS = 5
_MAX_LISTED = 20


def bots_of(connection: Connection, owner: str) -> list[Json]:
    """`token_made` is null for a bot that has no token."""
    token = select(func.max(keys.c.created)).where(
        keys.c.visitor == bots.c.visitor, keys.c.ended.is_(None)
    )
    query = select(visitors.c.id, visitors.c.name, token.scalar_subquery().label("token_made"))
    query = query.join(bots, bots.c.visitor == visitors.c.id).where(bots.c.owner == owner)
    return [row._asdict() for row in connection.execute(query.order_by(visitors.c.name))]


def listed_bots(connection: Connection) -> list[Json]:
    """For the lobby: those that can play, with the most rated games first."""
    query = select(visitors.c.id, visitors.c.name).join(bots, bots.c.visitor == visitors.c.id)
    query = query.where(
        exists().where(keys.c.visitor == visitors.c.id, keys.c.ended.is_(None)),
        ~exists().where(is_under(visitors.c.id), sanctions.c.kind == "ban"),
    )
    query = query.order_by(visitors.c.rated_games.desc(), visitors.c.name).limit(_MAX_LISTED)
    return [row._asdict() for row in connection.execute(query)]


def add_bot(connection: Connection, owner: str, bot: str, name: str, secret: str) -> None:
    """Unless an earlier try of the same request has."""
    _lock_or_refuse(connection, owner)
    if connection.scalar(select(visitors.c.id).where(visitors.c.id == bot)):
        return
    if len(bots_of(connection, owner)) >= MAX_BOTS:
        raise RefusedError(Refusal.TOO_MANY_BOTS, limit=MAX_BOTS)
    add_visitor(connection, bot)
    add_account(connection, bot, name, bot=True)
    connection.execute(insert(bots), {"visitor": bot, "owner": owner})
    add_key(connection, bot, Session(secret))


def replace_token(connection: Connection, bot: str, secret: str) -> None:
    """Within `Credentials.change`. A request that arrives again ends no later token."""
    _lock_or_refuse(connection, bot)
    if not connection.scalar(select(keys.c.visitor).where(keys.c.digest == digest(secret))):
        end_keys(connection, bot)
        add_key(connection, bot, Session(secret))


def _lock_or_refuse(connection: Connection, visitor: str) -> None:
    """So that two servers take turns, and a deleted account gains nothing."""
    if not lock_account(connection, visitor):
        raise RefusedError(Refusal.NO_PLAYER)
