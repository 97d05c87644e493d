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

from kropki.app.errors import StoreError
from kropki.server.storage.errors import TIMEOUT
from kropki.server.storage.postgres_url import PostgresUrl

T = TypeVar("T")

_CONNECTIONS = 10
_MAX_JOB_SECONDS = 3 * TIMEOUT
_PARAMETERS = {
    "connect_timeout": TIMEOUT,
    "fallback_application_name": "kropki",
    # Without these, a machine that has died in silence is waited for during hours.
    "keepalives_idle": TIMEOUT,
    "keepalives_interval": 1,
    "keepalives_count": TIMEOUT,
    "tcp_user_timeout": 2000 * TIMEOUT,
}
_SETTINGS = {
    "statement_timeout": f"{2 * TIMEOUT}s",
    # A server that freezes in mid-transaction must not keep its locks from the others.
    "idle_in_transaction_session_timeout": f"{2 * TIMEOUT}s",
}


class Postgres:
    def __init__(self, url: PostgresUrl) -> None:
        try:
            import_module("psycopg")
        except ImportError as error:
            advice = 'PostgreSQL needs the extra "postgres": pip install ".[postgres]"'
            raise StoreError(f"{advice} ({' '.join(str(error).split())})") from None
        parameters, self._settings = url.options()
        self.engine = create_engine(
            "postgresql+psycopg://",
            connect_args=_PARAMETERS | parameters | {"client_encoding": "utf8"},
            use_native_hstore=False,
            pool_size=_CONNECTIONS,
            max_overflow=0,
            pool_timeout=TIMEOUT,
        )
        event.listen(self.engine, "connect", self._configure, insert=True)
        self._without_transactions = self.engine.execution_options(isolation_level="AUTOCOMMIT")
        self._threads = ThreadPoolExecutor(_CONNECTIONS)
        self._connections: WeakSet[Any] = WeakSet()

    async def read(self, job: Callable[[Connection], T]) -> T:
        return await self._in_thread(self._without_transactions.connect, job)

    async def write(self, job: Callable[[Connection], T]) -> T:
        return await self._in_thread(self.engine.begin, job)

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

    async def _in_thread(self, connect: Callable[[], Any], job: Callable[[Connection], T]) -> T:
        def run() -> T:
            with connect() as connection:
                return job(connection)

        try:
            # Python 3.11's `wait_for` can swallow a cancellation, and the server would never stop.
            async with asyncio.timeout(_MAX_JOB_SECONDS):
                return await asyncio.wrap_future(self._threads.submit(run))
        except TimeoutError:
            raise StoreError(f"it has not answered for {_MAX_JOB_SECONDS} s") from None

    def _configure(self, connection: Any, _: object) -> None:
        self._connections.add(connection)
        for setting in (_SETTINGS | self._settings).items():
            connection.execute("SELECT set_config(%s, %s, false)", setting)
        connection.commit()
