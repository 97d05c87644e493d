"""Connections and transactions. Any failure of the database comes out as a DatabaseError."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from sqlalchemy import URL, event, make_url
from sqlalchemy.exc import ArgumentError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

PATIENCE = 5
"""Seconds to wait for a lock, a connection or an answer."""


class DatabaseError(Exception):
    """The database could not be opened, read or written."""


def default_url() -> str:
    return f"sqlite:///{user_data_path('kropki', appauthor=False) / 'kropki.sqlite3'}"


class Database:
    def __init__(self, url: str) -> None:
        self.url = _parse(url)
        self.shared = self.url.drivername == "postgresql"
        """Whether other servers may use it too."""
        self._engine = _postgres(self.url) if self.shared else _sqlite(self.url)
        # SQLite has one writer, and makes the others poll. A queue is fairer and faster.
        self._writer: AbstractAsyncContextManager[Any] = nullcontext() if self.shared else _Queue()

    def __str__(self) -> str:
        return self.url.render_as_string() if self.shared else str(self.url.database)

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        try:
            async with self._engine.connect() as connection:
                yield connection
        except Exception as error:
            if not _is_database_failure(error):
                raise
            cause = getattr(error, "orig", None) or error
            raise DatabaseError(str(cause) or type(cause).__name__) from error

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[AsyncConnection]:
        """A transaction that is on the disk once the block ends without an error."""
        async with self._writer, self.reading() as connection, connection.begin():
            yield connection

    async def close(self) -> None:
        await self._engine.dispose()


class _Queue(asyncio.Lock):
    """A lock that gives up, so that requests do not pile up behind a locked file."""

    async def __aenter__(self) -> None:
        try:
            async with asyncio.timeout(PATIENCE):
                await self.acquire()
        except TimeoutError:
            raise DatabaseError("database is locked") from None


def _is_database_failure(error: Exception) -> bool:
    # While it connects, asyncpg raises its own errors past SQLAlchemy.
    driver = type(error).__module__.partition(".")[0] in ("asyncpg", "sqlite3")
    return driver or isinstance(error, SQLAlchemyError | OSError)


def _parse(text: str) -> URL:
    wanted = "a database is named sqlite:///FILE or postgresql://USER@HOST/NAME"
    if text.startswith("sqlite:///"):
        # A file's name is taken as it is, even with a ? or a % in it.
        name = text.removeprefix("sqlite:///")
        if name in ("", ":memory:"):
            raise DatabaseError(wanted)
        return URL.create("sqlite", database=str(Path(name).expanduser().absolute()))
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise DatabaseError(wanted) from None
    if url.get_backend_name() not in ("postgresql", "postgres"):
        raise DatabaseError(wanted)
    return url.set(drivername="postgresql")


def _sqlite(url: URL) -> AsyncEngine:
    Path(url.database or "").parent.mkdir(parents=True, exist_ok=True)
    engine = create_async_engine(
        url.set(drivername="sqlite+aiosqlite"),
        connect_args={"timeout": PATIENCE},
        pool_timeout=PATIENCE,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine


def _postgres(url: URL) -> AsyncEngine:
    if not find_spec("asyncpg"):
        raise DatabaseError('PostgreSQL needs the extra "postgres": pip install ".[postgres]"')
    return create_async_engine(
        "postgresql+asyncpg://",
        async_creator=lambda: connect_postgres(url),
        pool_size=10,
        pool_timeout=PATIENCE,
    )


async def connect_postgres(url: URL) -> Any:
    """asyncpg reads the address itself, so that PostgreSQL's own options (sslmode…) work."""
    import asyncpg

    address = url.render_as_string(hide_password=False)
    return await asyncpg.connect(address, timeout=PATIENCE, command_timeout=2 * PATIENCE)
