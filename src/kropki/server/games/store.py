"""The app's `GameStore`, in SQL."""

from collections.abc import Collection, Iterator, Sequence

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, select, update

from kropki.app.fields import Json
from kropki.app.games.store import Change, GameQuery, inboxes_of, summary_of
from kropki.app.games.table.events import Event, Said, event_data
from kropki.app.games.table.loading import DamagedGameError
from kropki.app.games.table.state import Table
from kropki.app.stored import parsed
from kropki.server.people.store import SqlTransaction
from kropki.server.storage.batches import Batches
from kropki.server.storage.bulk import BulkInsert
from kropki.server.storage.database import Database
from kropki.server.storage.errors import ConflictError
from kropki.server.storage.listener import announce_games
from kropki.server.storage.schema import events, games, inboxes, members, speakers
from kropki.server.storage.values import as_text

_SUMMARY = ("version", "status", "due", "updated", "listing")
_UNUSED = {"terms": None, "public": False, "rated": False}
"""SQLite before 3.33 updates many rows only by an upsert. All ours exist, and keep these values."""
_ADVANCE = BulkInsert(
    games,
    ("id", *_UNUSED, *_SUMMARY),
    f"ON CONFLICT (id) DO UPDATE SET {', '.join(f'{name} = excluded.{name}' for name in _SUMMARY)}",
)
_LOCKED = (
    select(games.c.id, games.c.version)
    .where(games.c.id.in_(bindparam("ids")))
    # Locking games in one order keeps two servers' batches from deadlocking.
    .order_by(games.c.id)
    .with_for_update(key_share=True)
    .subquery()
)
_LOCK_VERSIONS = select(
    func.aggregate_strings(_LOCKED.c.id + ":" + as_text(_LOCKED.c.version), " ")
)
"""As one row, since the driver gives up the GIL for each."""
_LISTINGS = select(games.c.id, games.c.updated, as_text(games.c.listing))
_INBOXES = (
    _LISTINGS.add_columns(inboxes.c.visitor)
    .join(inboxes)
    .where(inboxes.c.visitor.in_(bindparam("visitors")))
    .order_by(games.c.updated.desc())
)
_LEAVE_INBOXES = delete(inboxes).where(inboxes.c.game == bindparam("table"))
_NEW_EVENTS = BulkInsert(events, ("game", "number", "event"))
_EVENTS_AFTER = (
    select(events.c.number, as_text(events.c.event))
    .outerjoin_from(
        games, events, (events.c.game == games.c.id) & (events.c.number > bindparam("after"))
    )
    .where(games.c.id == bindparam("game"))
    .order_by(events.c.number)
)


class SqlGameStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._changes = Batches(self._write)
        self._inboxes = Batches(self._read_inboxes)

    async def create(self, change: Change) -> bool:
        try:
            await self._database.write(lambda connection: insert_game(connection, change))
        except ConflictError:
            return False
        return True

    async def append(self, change: Change) -> bool:
        return await self._changes.add(change)

    async def load(self, game_id: str) -> tuple[Json, list[Json]] | None:
        query = select(as_text(games.c.terms), games.c.version).where(games.c.id == game_id)
        found = await self._database.rows(query)
        if not found or (log := await self.events_after(game_id, 0)) is None:
            return None
        settings, version = found[0]
        if len(log) < version:
            raise DamagedGameError(game_id, len(log) + 1)
        return parsed(settings), log

    async def events_after(self, game_id: str, version: int) -> list[Json] | None:
        if not (found := await self._database.rows(_EVENTS_AFTER, game=game_id, after=version)):
            return None
        rows = [row for row in found if row.number is not None]
        for wanted, (number, _) in enumerate(rows, version + 1):
            if number != wanted:
                raise DamagedGameError(game_id, wanted)
        return [parsed(event) for _, event in rows]

    async def due(self, now: float) -> list[str]:
        rows = await self._database.rows(select(games.c.id).where(games.c.due <= now))
        return [row.id for row in rows]

    async def count(self, query: GameQuery) -> int:
        ((count,),) = await self._database.rows(select(func.count()).where(*_conditions(query)))
        return int(count)

    async def listings(self, query: GameQuery) -> list[tuple[str, float, Json]]:
        found = _LISTINGS.where(*_conditions(query)).order_by(games.c.updated.desc())
        rows = await self._database.rows(found.limit(query.limit).offset(query.offset))
        return [(game_id, updated, parsed(listing)) for game_id, updated, listing in rows]

    async def inbox(self, visitor: str) -> list[tuple[str, float, Json]]:
        return await self._inboxes.add(visitor)

    async def _read_inboxes(self, visitors: list[str]) -> list[list[tuple[str, float, Json]]]:
        found: dict[str, list[tuple[str, float, Json]]] = {visitor: [] for visitor in visitors}
        for game_id, updated, text, visitor in await self._database.rows(
            _INBOXES, visitors=[*found]
        ):
            found[visitor].append((game_id, updated, parsed(text)))
        return [found[visitor] for visitor in visitors]

    async def replace_summary(self, table: Table) -> None:
        unchanged = update(games).filter_by(id=table.id, version=table.version)
        await self._database.change(unchanged.values(summary_of(table)))

    async def touch(self, game_ids: Collection[str], updated: float) -> None:
        await self._database.change(update(games).where(games.c.id.in_(game_ids)), updated=updated)

    async def _write(self, changes: list[Change]) -> list[bool]:
        def store(connection: Connection) -> list[bool]:
            won = _advance(connection, changes)
            for change in won.values():
                _update_members(connection, change)
                if _changes_inboxes(change):
                    connection.execute(_LEAVE_INBOXES, {"table": change.table.id})
                    _enter_inboxes(connection, change.table)
                for listener in change.on_end:
                    listener(SqlTransaction(connection))
            _insert_events(connection, won.values())
            return [won.get(change.table.id) is change for change in changes]

        return await self._database.write(store)


def _advance(connection: Connection, changes: list[Change]) -> dict[str, Change]:
    """Update the rows of those games that no other server has changed, and return those.

    A statement costs far more than a row, so each one serves the whole batch.
    """
    stored = connection.scalar(_LOCK_VERSIONS, {"ids": [c.table.id for c in changes]}) or ""
    versions = set(stored.split())
    won = {c.table.id: c for c in changes if f"{c.table.id}:{_version_before(c)}" in versions}
    if won:
        rows = ({"id": game, "updated": c.updated} | summary_of(c.table) for game, c in won.items())
        _ADVANCE.run(connection, (row | _UNUSED for row in rows))
        announce_games(connection, {game: change.table.version for game, change in won.items()})
    return won


def _version_before(change: Change) -> int:
    return change.table.version - len(change.events)


def _conditions(query: GameQuery) -> Iterator[ColumnElement[bool]]:
    yield games.c.status.in_(query.statuses) & games.c.id.not_in(query.excluding)
    if query.member:
        yield (members.c.game == games.c.id) & (members.c.visitor == query.member)
    if query.public_only:
        yield games.c.public
    if query.rated_only:
        yield games.c.rated


def insert_game(connection: Connection, change: Change) -> None:
    connection.execute(insert(games), game_row(change))
    _insert_events(connection, [change])
    _update_members(connection, change)
    _enter_inboxes(connection, change.table)


def append_in_place(connection: Connection, table: Table, new: Sequence[Event]) -> bool:
    """For events that seat nobody and end nothing. `updated` stays as it is."""
    updated = connection.scalar(select(games.c.updated).where(games.c.id == table.id))
    won = _advance(connection, [Change(table, new, updated or 0, table.members)])
    _insert_events(connection, won.values())
    return bool(won)


def game_row(change: Change) -> Json:
    table = change.table
    settings = table.settings.model_dump(mode="json", exclude_defaults=True)
    fixed = {"id": table.id, "terms": settings, "public": table.public, "rated": table.rated}
    return fixed | {"updated": change.updated} | summary_of(table)


def event_rows(change: Change) -> list[Json]:
    numbered = enumerate(change.events, _version_before(change) + 1)
    return [{"game": change.table.id, "number": n, "event": event_data(e)} for n, e in numbered]


def _insert_events(connection: Connection, changes: Collection[Change]) -> None:
    _NEW_EVENTS.run(connection, (row for change in changes for row in event_rows(change)))
    said = {(e.by, c.table.id) for c in changes for e in c.events if isinstance(e, Said)}
    for visitor, game in said:
        if not connection.scalar(select(speakers.c.game).filter_by(visitor=visitor, game=game)):
            connection.execute(insert(speakers), {"visitor": visitor, "game": game})


def _update_members(connection: Connection, change: Change) -> None:
    game_id, before, after = change.table.id, change.members_before, change.table.members
    if came := after - before:
        connection.execute(insert(members), [{"visitor": v, "game": game_id} for v in came])
    if went := before - after:
        gone = delete(members).where(members.c.game == game_id, members.c.visitor.in_(went))
        connection.execute(gone)


def _changes_inboxes(change: Change) -> bool:
    """A move that does not end the game leaves them alone, and costs no statement here."""
    seated = any(event.kind in ("sit", "computer") for event in change.events)
    return seated or change.table.status != "live"


def _enter_inboxes(connection: Connection, table: Table) -> None:
    if visitors := inboxes_of(table):
        connection.execute(insert(inboxes), [{"visitor": v, "game": table.id} for v in visitors])
