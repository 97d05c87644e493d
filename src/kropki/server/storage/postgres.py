"""PostgreSQL, through psycopg, which is libpq and so knows all of its options.

It is used from threads, since its asynchronous form does not run on Windows's event loop.
"""

import asyncio
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from typing import Any, TypeVar
from weakref import WeakSet

from sqlalchemy import Connection, create_engine, event

from kropki.server.storage.errors import PATIENCE, DatabaseError
from kropki.server.storage.postgres_url import PostgresUrl

T = TypeVar("T")

_CONNECTIONS = 10
_LONGEST_JOB = 3 * PATIENCE
_PARAMETERS = {
    "connect_timeout": PATIENCE,
    "fallback_application_name": "kropki",
    # Without these, a machine that has died in silence is waited for during hours.
    "keepalives_idle": PATIENCE,
    "keepalives_interval": 1,
    "keepalives_count": PATIENCE,
    "tcp_user_timeout": 2000 * PATIENCE,
}
_SETTINGS = {
    "statement_timeout": f"{2 * PATIENCE}s",
    # A server that freezes in mid-transaction must not keep its locks from the others.
    "idle_in_transaction_session_timeout": f"{2 * PATIENCE}s",
}


class Postgres:
    def __init__(self, url: PostgresUrl) -> None:
        try:
            import_module("psycopg")
        except ImportError as error:
            advice = 'PostgreSQL needs the extra "postgres": pip install ".[postgres]"'
            raise DatabaseError(f"{advice} ({' '.join(str(error).split())})") from None
        parameters, self._settings = url.options()
        self.engine = create_engine(
            "postgresql+psycopg://",
            connect_args=_PARAMETERS | parameters | {"client_encoding": "utf8"},
            use_native_hstore=False,
            pool_size=_CONNECTIONS,
            max_overflow=0,
            pool_timeout=PATIENCE,
        )
        event.listen(self.engine, "connect", self._configure, insert=True)
        self._without_transactions = self.engine.execution_options(isolation_level="AUTOCOMMIT")
        self._threads = ThreadPoolExecutor(_CONNECTIONS)
        self._connections: WeakSet[Any] = WeakSet()

    async def read(self, job: Callable[[Connection], T]) -> T:
        def run() -> T:
            with self._without_transactions.connect() as connection:
                return job(connection)

        return await self._in_thread(run)

    async def write(self, job: Callable[[Connection], T]) -> T:
        def run() -> T:
            with self.engine.begin() as connection:
                return job(connection)

        return await self._in_thread(run)

    def close(self) -> None:
        import psycopg

        self._threads.shutdown(wait=False, cancel_futures=True)
        self.engine.dispose()
        # A thread that waits for a frozen database would keep this process from ending.
        for busy in list(self._connections):
            with suppress(psycopg.Error, OSError):
                link = socket.socket(fileno=socket.dup(busy.fileno()))
                with link:
                    link.shutdown(socket.SHUT_RDWR)

    async def _in_thread(self, run: Callable[[], T]) -> T:
        try:
            return await asyncio.wait_for(
                asyncio.wrap_future(self._threads.submit(run)), _LONGEST_JOB
            )
        except TimeoutError:
            raise DatabaseError(f"it has not answered for {_LONGEST_JOB} s") from None

    def _configure(self, connection: Any, _: object) -> None:
        self._connections.add(connection)
        for setting in (_SETTINGS | self._settings).items():
            connection.execute("SELECT set_config(%s, %s, false)", setting)
        connection.commit()
