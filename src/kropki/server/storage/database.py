"""One interface to both databases. Work is given as a *job*, a plain function of a connection."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_data_path
from sqlalchemy import Connection, Executable, Row
from sqlalchemy.exc import ArgumentError

from kropki.app.errors import StoreError
from kropki.server.storage.errors import as_store_errors
from kropki.server.storage.migrating import migrate
from kropki.server.storage.postgres import Postgres
from kropki.server.storage.postgres_url import URL_PARTS, PostgresUrl
from kropki.server.storage.sqlite import Sqlite

T = TypeVar("T")


def default_url() -> str:
    return f"sqlite:///{user_data_path('kropki', appauthor=False) / 'kropki.sqlite3'}"


class Database:
    def __init__(self, url: str) -> None:
        place = _parse(url)
        self._name = str(place)
        self.file = place if isinstance(place, Path) else None
        self.shared = self.file is None
        """Whether it is PostgreSQL, which servers on other machines may use too."""
        with as_store_errors():
            self._driver = Sqlite(place) if isinstance(place, Path) else Postgres(place)
        self.engine = self._driver.engine

    def __str__(self) -> str:
        return self._name

    async def open(self) -> None:
        """Make the schema, or bring it up to date."""
        with as_store_errors():
            # Trying each of several hosts may take longer than a job is allowed.
            await asyncio.to_thread(lambda: self.engine.connect().close())
        await self.write(migrate)
        if not self.shared:
            # This changes the file for good, so it waits until the file is known to be ours.
            await self.read(lambda link: link.exec_driver_sql("PRAGMA journal_mode=WAL").all())

    async def read(self, job: Callable[[Connection], T]) -> T:
        with as_store_errors():
            return await self._driver.read(job)

    async def rows(self, query: Executable, **values: Any) -> list[Row[*tuple[Any, ...]]]:
        return await self.read(lambda connection: list(connection.execute(query, values)))

    async def write(self, job: Callable[[Connection], T]) -> T:
        """All or nothing, and on the disk once it returns."""
        with as_store_errors():
            return await self._driver.write(job)

    async def change(self, statement: Executable, /, **values: Any) -> int:
        """Write one statement, and count the rows that it changed."""
        return await self.write(lambda connection: connection.execute(statement, values).rowcount)

    async def close(self) -> None:
        self._driver.close()


def _parse(text: str) -> Path | PostgresUrl:
    # A file's name is taken as it is, even with a ? or a % in it.
    name = text.removeprefix("sqlite:///")
    if name not in (text, "", ":memory:"):
        return Path(name).expanduser().absolute()
    if parts := URL_PARTS.fullmatch(text):
        with suppress(ArgumentError, ValueError):
            return PostgresUrl(parts)
    raise StoreError("a database is named sqlite:///FILE or postgresql://USER@HOST/NAME")
