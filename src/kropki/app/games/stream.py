"""A game as a program follows it: the public state, with only the moves that it lacks."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from kropki.app.games.room import Watcher, encode
from kropki.app.games.table import views
from kropki.app.games.table.state import Table
from kropki.app.games.table_service import TableService

Changes = AsyncIterator[tuple[int, str]]
"""Each is a version of the table, and its state as JSON."""


@asynccontextmanager
async def following(
    tables: TableService, caller: str, game_id: str, version: int | None
) -> AsyncIterator[Changes]:
    """The changes since a version, or else from the start. Meanwhile the caller is at the table."""
    watcher = Watcher(caller)
    room = await tables.watch(game_id, watcher)
    try:
        yield _changes(tables, watcher, game_id, version)
    finally:
        room.remove(watcher)


async def _changes(
    tables: TableService, watcher: Watcher, game_id: str, known: int | None
) -> Changes:
    def news(table: Table, now: float) -> tuple[int, str] | None:
        if known == table.version:
            return None
        # A caller can be ahead of us only if the database has been restored from a backup.
        kept = 0 if known is None or known > table.version else table.moves_kept_since(known)
        return table.version, encode(views.state(table, now, kept) | {"kept": kept})

    while not watcher.overrun.is_set():
        # These messages are in the page's private form, and here only show that something changed.
        await watcher.outbox.get()
        while not watcher.outbox.empty():
            watcher.outbox.get_nowait()
        if change := await tables.read(game_id, watcher.visitor, news):
            known = change[0]
            yield change
