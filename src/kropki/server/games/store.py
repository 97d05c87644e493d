"""The app's `GameStore`, in SQL."""

from collections.abc import Collection

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from kropki.app.fields import Json
from kropki.app.games.store import Change, Summary
from kropki.app.games.table.events import event_data
from kropki.app.games.table.loading import DamagedGameError
from kropki.app.games.table.state import Status
from kropki.server.people.store import SqlTransaction
from kropki.server.storage.batches import Batches
from kropki.server.storage.database import Database
from kropki.server.storage.errors import ConflictError
from kropki.server.storage.listener import CHANNEL
from kropki.server.storage.schema import events, games, members
from kropki.server.storage.values import as_text, parsed

_ADVANCE = update(games).where(games.c.id == bindparam("game"), games.c.version == bindparam("was"))
_ADVANCE_AND_NOTIFY = _ADVANCE.returning(func.pg_notify(CHANNEL, bindparam("notice")))
_NEW_EVENT = insert(events)
_EVENTS_AFTER = (
    select(events.c.number, as_text(events.c.event))
    .where(events.c.game == bindparam("game"), events.c.number > bindparam("after"))
    .order_by(events.c.number)
)


class SqlGameStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._changes = Batches(self._write)

    async def create(self, change: Change) -> bool:
        def store(connection: Connection) -> None:
            connection.execute(insert(games), game_row(change))
            _insert_events(connection, [change])
            _update_members(connection, change)

        try:
            await self._database.write(store)
        except ConflictError:
            return False
        return True

    async def append(self, change: Change) -> bool:
        return await self._changes.add(change)

    async def load(self, game_id: str) -> tuple[Json, list[Json]] | None:
        query = select(as_text(games.c.terms), games.c.version).where(games.c.id == game_id)
        if not (found := await self._database.rows(query)):
            return None
        (settings, version), log = found[0], await self.events_after(game_id, 0)
        if len(log) < version:
            raise DamagedGameError(game_id, len(log) + 1)
        return parsed(settings), log

    async def events_after(self, game_id: str, version: int) -> list[Json]:
        rows = await self._database.rows(_EVENTS_AFTER, game=game_id, after=version)
        for wanted, (number, _) in enumerate(rows, version + 1):
            if number != wanted:
                raise DamagedGameError(game_id, wanted)
        return [parsed(event) for _, event in rows]

    async def due(self, now: float) -> list[str]:
        rows = await self._database.rows(select(games.c.id).where(games.c.due <= now))
        return [row.id for row in rows]

    async def count(self, member: str, statuses: Collection[Status], *, rated_only: bool) -> int:
        query = select(func.count()).select_from(members.join(games))
        query = query.where(members.c.visitor == member, games.c.status.in_(statuses))
        ((count,),) = await self._database.rows(query.where(games.c.rated) if rated_only else query)
        return int(count)

    async def listings(
        self,
        statuses: Collection[Status],
        *,
        member: str | None = None,
        public_only: bool = False,
        excluding: Collection[str] = (),
        limit: int | None = None,
        offset: int = 0,
    ) -> list[tuple[str, float, Json]]:
        query = select(games.c.id, games.c.updated, as_text(games.c.listing))
        query = query.where(games.c.status.in_(statuses), games.c.id.not_in(excluding))
        if member:
            query = query.join(members).where(members.c.visitor == member)
        if public_only:
            query = query.where(games.c.public)
        query = query.order_by(games.c.updated.desc()).limit(limit).offset(offset)
        rows = await self._database.rows(query)
        return [(game_id, updated, parsed(listing)) for game_id, updated, listing in rows]

    async def replace_summary(self, game_id: str, summary: Summary) -> None:
        await self._database.change(
            _ADVANCE, game=game_id, was=summary.version, **summary._asdict()
        )

    async def touch(self, game_ids: Collection[str], updated: float) -> None:
        await self._database.change(update(games).where(games.c.id.in_(game_ids)), updated=updated)

    async def _write(self, changes: list[Change]) -> list[bool]:
        def store(connection: Connection) -> list[bool]:
            # Locking games in one order keeps two servers' batches from deadlocking.
            ordered = sorted(changes, key=lambda change: change.table.id)
            won = {c.table.id: c for c in ordered if self._advance(connection, c)}
            for change in won.values():
                _update_members(connection, change)
                if change.on_end:
                    change.on_end(SqlTransaction(connection))
            _insert_events(connection, won.values())
            return [won.get(change.table.id) is change for change in changes]

        return await self._database.write(store)

    def _advance(self, connection: Connection, change: Change) -> bool:
        """Update a game's row, unless another server has moved its version on."""
        game_id, version = change.table.id, change.summary.version
        row = {"game": game_id, "was": version - len(change.events)} | change.summary._asdict()
        if not self._database.shared:
            return bool(connection.execute(_ADVANCE, row).rowcount)
        notice = {"notice": f"{game_id} {version}"}
        return bool(connection.execute(_ADVANCE_AND_NOTIFY, row | notice).all())


def game_row(change: Change) -> Json:
    table = change.table
    settings = table.settings.model_dump(mode="json", exclude_defaults=True)
    fixed = {"id": table.id, "terms": settings, "public": table.public, "rated": table.rated}
    return fixed | change.summary._asdict()


def event_rows(change: Change) -> list[Json]:
    numbered = enumerate(change.events, change.summary.version - len(change.events) + 1)
    return [{"game": change.table.id, "number": n, "event": event_data(e)} for n, e in numbered]


def _insert_events(connection: Connection, changes: Collection[Change]) -> None:
    if rows := [row for change in changes for row in event_rows(change)]:
        connection.execute(_NEW_EVENT, rows)


def _update_members(connection: Connection, change: Change) -> None:
    game_id, before, after = change.table.id, change.members_before, change.table.members
    if came := after - before:
        connection.execute(insert(members), [{"visitor": v, "game": game_id} for v in came])
    if went := before - after:
        gone = delete(members).where(members.c.game == game_id, members.c.visitor.in_(went))
        connection.execute(gone)
