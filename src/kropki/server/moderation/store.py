"""The app's `ModerationStore`, in SQL."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from sqlalchemy import ColumnElement, Connection, delete, insert, select, union, update

from kropki.app.errors import Refusal, RefusedError
from kropki.app.fields import Json
from kropki.app.games.store import Change
from kropki.app.games.table.events import Event
from kropki.app.games.table.state import Table
from kropki.app.moderation.store import Entry, SanctionKind, Subject
from kropki.app.people.store import Transaction
from kropki.app.tournaments.state import Tournament
from kropki.rules.messages import MessageError
from kropki.server.accounts.codes import code_from
from kropki.server.accounts.requests import member_name
from kropki.server.accounts.store import rename_account, set_reset_code
from kropki.server.games.store import append_in_place
from kropki.server.people.credentials import Credentials, is_under
from kropki.server.people.store import SqlTransaction
from kropki.server.storage.database import Database
from kropki.server.storage.errors import ConflictError
from kropki.server.storage.schema import (
    accounts,
    bots,
    inboxes,
    members,
    moderation_log,
    reports,
    sanctions,
    speakers,
    visitors,
)
from kropki.server.tournaments.store import save_tournament

Step = Callable[[Connection], object]
"""Part of a write. What it returns is true if it has changed anything."""


class SqlModerationStore:
    def __init__(self, database: Database, credentials: Credentials) -> None:
        self._database, self._credentials = database, credentials

    async def add_report(self, report: Entry) -> None:
        earlier = select(reports.c.id).where(reports.c.author == report.author, *_on(report))

        def store(connection: Connection) -> None:
            if not connection.scalar(earlier):
                row = _row(report)
                del row["action"], row["new_name"]
                connection.execute(insert(reports), row | {"open": True})

        with suppress(ConflictError):
            await self._database.write(store)

    async def reported(self, report_id: str) -> Subject | None:
        query = select(*reports.c[Subject._fields]).where(reports.c.id == report_id)
        rows = await self._database.rows(query)
        return Subject(*rows[0]) if rows else None

    async def close_reports(self, entry: Entry) -> None:
        close = update(reports).where(*_on(entry)).values(open=False)
        await self._database.write(_logged(entry, lambda c: c.execute(close).rowcount))

    async def open_reports(self, limit: int, offset: int) -> list[Json]:
        query = select(reports).where(reports.c.open).order_by(reports.c.at)
        rows = await self._database.rows(query.limit(limit).offset(offset))
        return [row._asdict() for row in rows]

    async def is_logged(self, entry_id: str) -> bool:
        return await self._database.read(lambda connection: _is_logged(connection, entry_id))

    async def log(self, limit: int, offset: int) -> list[Json]:
        query = select(moderation_log).order_by(moderation_log.c.at.desc())
        rows = await self._database.rows(query.limit(limit).offset(offset))
        return [row._asdict() for row in rows]

    async def sanctions_of(self, visitor: str) -> dict[SanctionKind, str]:
        query = select(sanctions.c.kind, sanctions.c.reason).where(is_under(visitor))
        return {row.kind: row.reason for row in await self._database.rows(query)}

    async def set_sanction(self, entry: Entry, kind: SanctionKind, *, on: bool) -> None:
        visitor = _player(entry)
        this = sanctions.c.visitor == visitor, sanctions.c.kind == kind

        def step(connection: Connection) -> object:
            if not on:
                return connection.execute(delete(sanctions).where(*this)).rowcount
            if connection.scalar(select(sanctions.c.kind).where(*this)):
                return False
            row = {"visitor": visitor, "kind": kind, "reason": entry.reason}
            return connection.execute(insert(sanctions), row)

        await self._change_player(entry, step, await self.bots_of(visitor))

    async def bots_of(self, visitor: str) -> list[str]:
        query = select(bots.c.visitor).where(bots.c.owner == visitor)
        return [bot for (bot,) in await self._database.rows(query)]

    async def rename(self, entry: Entry, *, member: bool) -> None:
        visitor, name = _player(entry), entry.new_name or ""
        try:
            name = member_name(name) if member else name
        except MessageError as error:
            raise RefusedError(Refusal.BAD_REQUEST, cause=error.message) from None

        def step(connection: Connection) -> object:
            if member:
                rename_account(connection, visitor, name)
            return connection.execute(
                update(visitors).where(visitors.c.id == visitor), {"name": name}
            )

        try:
            await self._change_player(entry, step)
        except ConflictError:
            raise RefusedError(Refusal.NAME_TAKEN, name=name) from None

    async def reset_link(self, entry: Entry, secret: str) -> str:
        code = code_from(secret)

        def step(connection: Connection) -> bool:
            set_reset_code(connection, _player(entry), code)
            return True

        await self._change_player(entry, step)
        return code

    async def set_moderator(self, entry: Entry, *, on: bool) -> None:
        this = accounts.c.visitor == _player(entry), accounts.c.moderator != on
        change = update(accounts).where(*this).values(moderator=on)
        await self._change_player(entry, lambda connection: connection.execute(change).rowcount)

    async def games_of(self, visitor: str) -> list[str]:
        found = (select(t.c.game).filter_by(visitor=visitor) for t in (members, inboxes, speakers))
        return [game for (game,) in await self._database.rows(union(*found))]

    async def append(
        self,
        table: Table,
        events: Sequence[Event],
        entry: Entry | None,
        also: Callable[[Transaction], None] | None,
    ) -> bool:
        def step(connection: Connection) -> bool:
            stored = append_in_place(connection, table, events)
            if stored and also:
                also(SqlTransaction(connection))
            return stored

        return await self._database.write(_logged(entry, step) if entry else step)

    async def save_tournament(
        self, entry: Entry, tournament: Tournament, games: Sequence[Change]
    ) -> bool:
        return await self._database.write(
            _logged(entry, lambda connection: save_tournament(connection, tournament, games))
        )

    async def _change_player(self, entry: Entry, step: Step, others: Sequence[str] = ()) -> None:
        def store(connection: Connection) -> None:
            # The lock keeps two moderators, or two tries of one request, from both acting.
            SqlTransaction(connection).lock_people([_player(entry)])
            _logged(entry, step)(connection)

        await self._credentials.change(_player(entry), store, others)


def _logged(entry: Entry, step: Step) -> Callable[[Connection], bool]:
    """The step with its entry, unless an earlier try has stored them. False if it did nothing."""

    def store(connection: Connection) -> bool:
        if _is_logged(connection, entry.id):
            return True
        if changed := bool(step(connection)):
            connection.execute(insert(moderation_log), _row(entry))
        return changed

    return store


def _is_logged(connection: Connection, entry_id: str) -> bool:
    return bool(connection.scalar(select(moderation_log.c.id).filter_by(id=entry_id)))


def _on(entry: Entry) -> list[ColumnElement[bool]]:
    """Whether a report is open, and on the entry's subject."""
    ids = ("player", "game", "line", "tournament")
    return [reports.c.open, *(reports.c[name] == getattr(entry.subject, name) for name in ids)]


def _player(entry: Entry) -> str:
    assert entry.subject.player
    return entry.subject.player


def _row(entry: Entry) -> Json:
    row = entry._asdict() | entry.subject._asdict()
    del row["subject"]
    return row
