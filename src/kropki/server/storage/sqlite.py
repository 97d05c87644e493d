"""SQLite, used from threads: a few that read, and one that writes."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, create_engine, event

from kropki.app.errors import StoreError
from kropki.server.storage.errors import TIMEOUT

T = TypeVar("T")

_READERS = 3
# On macOS, only `fullfsync` makes the disk empty its own cache.
_PRAGMAS = ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON")


class Sqlite:
    def __init__(self, file: Path) -> None:
        self._folder = file.parent
        # With no isolation level, the driver leaves it to us to begin transactions.
        options = {"timeout": TIMEOUT, "isolation_level": None}
        self.engine = create_engine(URL.create("sqlite", database=str(file)), connect_args=options)
        event.listen(self.engine, "do_connect", self._make_folder)
        event.listen(self.engine, "connect", _configure)
        self._readers, self._writer = ThreadPoolExecutor(_READERS), ThreadPoolExecutor(1)

    async def read(self, job: Callable[[Connection], T]) -> T:
        def run() -> T:
            with self.engine.connect() as connection:
                return job(connection)

        return await asyncio.wrap_future(self._readers.submit(run))

    async def write(self, job: Callable[[Connection], T]) -> T:
        deadline = monotonic() + 2 * TIMEOUT

        def run() -> T:
            # Each write may wait for the file's lock, and a queue must not add those waits up.
            if monotonic() > deadline:
                raise StoreError("database is locked")
            with self.engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                return job(connection)

        return await asyncio.wrap_future(self._writer.submit(run))

    def close(self) -> None:
        self._readers.shutdown()
        self._writer.shutdown()
        self.engine.dispose()

    def _make_folder(self, *_: object) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)


def _configure(connection: Any, _: object) -> None:
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
