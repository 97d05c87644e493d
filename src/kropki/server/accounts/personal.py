"""All that is stored of a member: exporting it, and erasing it with the account.

A column that names a visitor belongs in one of the lists here, and a test fails until it is.
"""

from collections.abc import Awaitable, Callable
from dataclasses import asdict
from typing import Any

from sqlalchemy import Column, Connection, delete, exists, select, update

from kropki.app.errors import Refusal, RefusedError
from kropki.app.fields import Json
from kropki.app.people.store import Person, Profile
from kropki.app.stored import parsed
from kropki.server.accounts.store import lock_account
from kropki.server.bots.store import bots_of
from kropki.server.people.credentials import end_keys
from kropki.server.services import Services
from kropki.server.storage import schema
from kropki.server.storage.schema import accounts, events, games, members, speakers, visitors
from kropki.server.storage.values import as_text

Columns = list[Column[Any]]

IN_BACKUP: Columns = [
    schema.exercises.c.visitor,
    schema.studies.c.owner,
    schema.collected_games.c.visitor,
    schema.collected_files.c.visitor,
]
"""These rows are erased. A backup or the collection's file exports them, ready to import again."""
OWN: Columns = [
    schema.inboxes.c.visitor,
    schema.bots.c.visitor,
    schema.bots.c.owner,
    schema.speakers.c.visitor,
    schema.sanctions.c.visitor,
    schema.reports.c.author,
]
"""These rows are exported and erased, so they must hold no secret."""
SHARED: Columns = [members.c.visitor, schema.tournaments.c.organiser, schema.entrants.c.visitor]
"""These rows are exported, and stay, since they are other people's history too."""
APART: Columns = [
    accounts.c.visitor,
    schema.keys.c.visitor,
    schema.moderation_log.c.author,
]
"""These have code of their own, or are not the member's to see."""

BEFORE_ERASING: list[Callable[[Services, str], Awaitable[None]]] = [
    lambda server, visitor: _erase_bots(server, visitor),
    lambda server, visitor: server.tournaments.withdraw_everywhere(visitor),
    lambda server, visitor: server.tournaments.rename(visitor, ""),
    lambda server, visitor: server.app.games.leave_all(visitor),
]
"""What features must wind up first. If the erasing fails, they are called again."""


async def export(server: Services, member: Profile) -> Json:
    def read(connection: Connection) -> Json:
        data: dict[str, list[Json]] = {}
        for column in (*OWN, *SHARED):
            rows = connection.execute(select(column.table).where(column == member.id))
            name = "games" if column.table is members else column.table.name
            data.setdefault(name, []).extend(row._asdict() for row in rows)
        created = connection.scalar(
            select(accounts.c.created).where(accounts.c.visitor == member.id)
        )
        account = asdict(member) | {"created": created}
        return {"account": account, **data, "chat": _chat(connection, member.id)}

    sessions = await server.credentials.sessions(member.id)
    return await server.database.read(read) | {"sessions": sessions}


def _chat(connection: Connection, visitor: str) -> list[Json]:
    text = as_text(events.c.event)
    query = select(events.c.game, text).join(speakers, speakers.c.game == events.c.game)
    query = query.where(speakers.c.visitor == visitor, text.contains('"chat"'))
    found = connection.execute(query.order_by(events.c.game, events.c.number))
    lines = ((game, parsed(event)) for game, event in found)
    return [
        {"game": game, "text": line["text"]}
        for game, line in lines
        if line.get("kind") == "chat" and line.get("by") == visitor
    ]


async def erase(server: Services, visitor: str) -> None:
    """The visitor's row stays, empty, since games with other people name it."""
    for wind_up in BEFORE_ERASING:
        await wind_up(server, visitor)

    def store(connection: Connection) -> None:
        # Signing in and making a bot take this lock too, so neither can outlive the account.
        lock_account(connection, visitor)
        if bots_of(connection, visitor):
            raise RefusedError(Refusal.BUSY)
        end_keys(connection, visitor)
        for column in (*OWN, *IN_BACKUP, accounts.c.visitor):
            connection.execute(delete(column.table).where(column == visitor))
        _erase_lone_games(connection, visitor)
        connection.execute(update(visitors).where(visitors.c.id == visitor), Person()._asdict())

    await server.credentials.change(visitor, store)


async def _erase_bots(server: Services, owner: str) -> None:
    for bot in await server.database.read(lambda connection: bots_of(connection, owner)):
        await erase(server, bot["id"])


def _erase_lone_games(connection: Connection, visitor: str) -> None:
    """Those that are nobody else's, and to which nothing else refers."""
    others = members.alias()
    query = select(members.c.game).where(
        members.c.visitor == visitor,
        ~exists().where(others.c.game == members.c.game, others.c.visitor != visitor),
    )
    for table in set(schema.metadata.sorted_tables) - {events, members}:
        for link in table.foreign_keys:
            if link.references(games):
                query = query.where(~exists().where(link.parent == members.c.game))
    for game in connection.scalars(query).all():
        for column in (events.c.game, members.c.game, games.c.id):
            connection.execute(delete(column.table).where(column == game))
