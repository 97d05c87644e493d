"""The app's `CollectionStore`, in SQL."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, func, insert, select

from kropki.app.collection.store import Content, StoredGame, Usage
from kropki.server.storage.database import Database
from kropki.server.storage.schema import collected_files as files
from kropki.server.storage.schema import collected_games as listed

_IDS_A_STATEMENT = 500


class SqlCollectionStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def usage(self, visitor: str) -> Usage:
        query = select(func.count(), func.sum(listed.c.size)).where(listed.c.visitor == visitor)
        ((count, size),) = await self._database.rows(query)
        return Usage(count, size or 0)

    async def summaries(self, visitor: str, ids: Sequence[str] | None = None) -> list[str]:
        # One long text is fetched far quicker than thousands of rows.
        lines = func.aggregate_strings(listed.c.summary, "\n")
        query = select(lines).where(listed.c.visitor == visitor)
        queries = [query] if ids is None else [query.where(listed.c.id.in_(s)) for s in _some(ids)]
        texts = await self._database.read(lambda connection: list(map(connection.scalar, queries)))
        return [line for text in texts if text for line in text.split("\n")]

    async def contents(
        self, visitor: str, kind: Content, first: str, last: str
    ) -> dict[str, bytes]:
        query = select(files.c.id, files.c[kind])
        query = query.where(files.c.visitor == visitor, files.c.id.between(first, last))
        return await self._database.read(lambda link: dict(link.execute(query).all()))

    async def add(self, visitor: str, games: Sequence[StoredGame]) -> None:
        rows = [game._asdict() | {"visitor": visitor, "size": len(game.record)} for game in games]

        def store(connection: Connection) -> None:
            for table in (listed, files):
                connection.execute(insert(table), rows)

        await self._database.write(store)

    async def remove(self, visitor: str, ids: Sequence[str]) -> None:
        # Each part is a transaction of its own, so that moves are stored in between.
        for some in _some(ids):

            def remove(connection: Connection, some: Sequence[str] = some) -> None:
                for table in (files, listed):
                    chosen = table.c.visitor == visitor, table.c.id.in_(some)
                    connection.execute(delete(table).where(*chosen))

            await self._database.write(remove)


def _some(ids: Sequence[str]) -> list[Sequence[str]]:
    return [ids[at : at + _IDS_A_STATEMENT] for at in range(0, len(ids), _IDS_A_STATEMENT)]
