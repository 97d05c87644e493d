"""Hearing of the changes that other servers make to the same database.

A notice names only a game and its version, or a visitor. What has changed is read from the tables.
"""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, func, insert, select, text

from kropki.server.storage import schema
from kropki.server.storage.database import Database

CHANNEL = "kropki"
_POLL_SECONDS = 0.05
NOTICE_SECONDS = 2 * _POLL_SECONDS
"""By when the other servers have heard, unless they are overloaded."""
_RETRY_SECONDS = 0.25
log = logging.getLogger(__name__)

Versions = dict[str, int]
_OF_VISITOR = -1
"""In place of a version, it says that the id is a visitor's."""
_NOTIFY = text(f"SELECT pg_notify('{CHANNEL}', n) FROM unnest(CAST(:notices AS text[])) AS n")
_EVENT = "game || ' ' || number"
_EVENTS_FROM = f"SELECT max(rowid), {_EVENT}, group_concat({_EVENT}) FROM events WHERE rowid >= ?"
"""One row holds them all, since the driver gives up the GIL for each.

Beside `max`, SQLite takes a plain column from the row that has the maximum.
"""


def announce_games(connection: Connection, versions: Versions) -> None:
    """Every server hears of them once this write is stored. On SQLite, it finds their events."""
    if connection.dialect.name == "postgresql":
        _notify(connection, versions)


def announce(connection: Connection, visitor: str) -> None:
    """Every server hears of it once this write is stored."""
    if connection.dialect.name == "postgresql":
        _notify(connection, {visitor: _OF_VISITOR})
    else:
        last = connection.scalar(select(func.max(schema.notices.c.number))) or 0
        connection.execute(insert(schema.notices), {"number": last + 1, "visitor": visitor})


def _notify(connection: Connection, versions: Versions) -> None:
    notices = [f"{subject} {version}" for subject, version in versions.items()]
    connection.execute(_NOTIFY, {"notices": notices})


async def listen(
    database: Database,
    changed: Callable[[str, int], None],
    visitor_changed: Callable[[str], None],
    missed: Callable[[], None],
) -> None:
    """Run until cancelled. `missed` is called once listening has begun, after every gap."""
    loop, stop = asyncio.get_running_loop(), threading.Event()

    def pass_on(versions: Versions) -> None:
        for subject, version in versions.items():
            if version == _OF_VISITOR:
                visitor_changed(subject)
            else:
                changed(subject, version)

    def tell(callback: Callable[..., None], *args: Versions) -> None:
        loop.call_soon_threadsafe(lambda: None if stop.is_set() else callback(*args))

    def run() -> None:
        failing = False
        while not stop.is_set():
            try:
                with _own_connection(database) as connection:
                    notices = _notices(connection) if database.shared else _polls(connection, stop)
                    while not stop.is_set():
                        versions = next(notices)
                        if failing:
                            log.info("listening to the other servers again")
                        failing = False
                        if versions is None:
                            tell(missed)
                        elif versions:
                            tell(pass_on, versions)
            except Exception as error:
                if not (failing or stop.is_set()):
                    log.warning("cannot listen to the other servers: %r", error)
                failing = True
                stop.wait(_RETRY_SECONDS)

    listening = loop.run_in_executor(None, run)
    try:
        await asyncio.shield(listening)
    finally:
        stop.set()
        # Its connection should be closed before the database is.
        await asyncio.wait([listening], timeout=1)


@contextmanager
def _own_connection(database: Database) -> Iterator[Any]:
    """The driver's own kind, which does not count against the pool or return to it."""
    link = database.engine.raw_connection()
    connection = link.driver_connection
    link.detach()
    try:
        yield connection
    finally:
        link.invalidate()


def _notices(connection: Any) -> Iterator[Versions | None]:
    """PostgreSQL's LISTEN and NOTIFY. None says that earlier changes may have been missed."""
    connection.autocommit = True
    connection.execute(f"LISTEN {CHANNEL}")
    yield None
    while True:
        notices = connection.notifies(timeout=_RETRY_SECONDS, stop_after=1)
        yield {game: int(version) for game, version in (n.payload.split() for n in notices)}


def _polls(connection: Any, stop: threading.Event) -> Iterator[Versions | None]:
    """The same for SQLite, which sends no notices, by watching the rowids of events grow."""
    last, last_event = _newest_event(connection)
    ((heard,),) = connection.execute("SELECT coalesce(max(number), 0) FROM notices").fetchall()
    yield None
    while True:
        stop.wait(_POLL_SECONDS)
        ((newest, newest_event, found),) = connection.execute(_EVENTS_FROM, (last,)).fetchall()
        events = set(found.split(",")) if found else set()
        if last_event and last_event not in events:
            # Its game has been erased, and SQLite gives the highest rowids out again.
            newest, newest_event = _newest_event(connection)
            yield None
        games = sorted((game, int(n)) for game, n in map(str.split, events - {last_event}))
        last, last_event = newest or 0, newest_event
        query = "SELECT visitor, number FROM notices WHERE number > ? ORDER BY number"
        visitors = connection.execute(query, (heard,)).fetchall()
        heard = visitors[-1][1] if visitors else heard
        yield dict(games) | {v: _OF_VISITOR for v, _ in visitors}


def _newest_event(connection: Any) -> tuple[int, str | None]:
    query = f"SELECT coalesce(max(rowid), 0), {_EVENT} FROM events"
    ((rowid, event),) = connection.execute(query).fetchall()
    return rowid, event
