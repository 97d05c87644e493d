"""One face for both databases. Work is given as a *job*, a plain function of a connection."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_data_path
from sqlalchemy import URL, Connection, Executable, Row, make_url
from sqlalchemy.exc import ArgumentError

from kropki.server.storage.errors import DatabaseError, as_database_errors
from kropki.server.storage.migrating import migrate
from kropki.server.storage.postgres import Postgres
from kropki.server.storage.sqlite import Sqlite

T = TypeVar("T")


def default_url() -> str:
    return f"sqlite:///{user_data_path('kropki', appauthor=False) / 'kropki.sqlite3'}"


class Database:
    def __init__(self, url: str) -> None:
        self.url = _parse(url)
        self.shared = self.url.drivername == "postgresql"
        """Whether other servers may use it too."""
        self._driver = Postgres(self.url) if self.shared else Sqlite(self.url)
        self.engine = self._driver.engine

    def __str__(self) -> str:
        """Without the password, which may also stand among the options."""
        return self.url.set(query={}).render_as_string() if self.shared else str(self.url.database)

    async def open(self) -> None:
        """Make the schema, or bring it up to date."""
        await self.write(migrate)
        if not self.shared:
            # This changes the file for good, so it waits until the file is known to be ours.
            await self.read(lambda link: link.exec_driver_sql("PRAGMA journal_mode=WAL").all())

    async def read(self, job: Callable[[Connection], T]) -> T:
        with as_database_errors():
            return await self._driver.read(job)

    async def rows(self, query: Executable, **values: Any) -> list[Row[Any]]:
        return await self.read(lambda connection: list(connection.execute(query, values)))

    async def write(self, job: Callable[[Connection], T]) -> T:
        """All or nothing, and on the disk once it returns."""
        with as_database_errors():
            return await self._driver.write(job)

    async def close(self) -> None:
        await self._driver.close()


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
