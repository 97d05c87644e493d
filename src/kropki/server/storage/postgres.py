"""PostgreSQL, through asyncpg. A job looks blocking, but SQLAlchemy runs it in a greenlet."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Any, TypeVar

from sqlalchemy import URL, Connection
from sqlalchemy.util import greenlet_spawn

from kropki.server.storage.errors import PATIENCE, DatabaseError

T = TypeVar("T")


class Postgres:
    def __init__(self, url: URL) -> None:
        from sqlalchemy.ext.asyncio import create_async_engine

        if not find_spec("asyncpg"):
            raise DatabaseError('PostgreSQL needs the extra "postgres": pip install ".[postgres]"')
        self.engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=lambda: connect(url),
            pool_size=10,
            max_overflow=0,
            pool_timeout=PATIENCE,
        ).sync_engine
        self._without_transactions = self.engine.execution_options(isolation_level="AUTOCOMMIT")

    async def read(self, job: Callable[[Connection], T]) -> T:
        def run() -> T:
            with self._without_transactions.connect() as connection:
                return job(connection)

        return await greenlet_spawn(run)

    async def write(self, job: Callable[[Connection], T]) -> T:
        def run() -> T:
            with self.engine.begin() as connection:
                return job(connection)

        return await greenlet_spawn(run)

    async def close(self) -> None:
        await greenlet_spawn(self.engine.dispose)


async def connect(url: URL) -> Any:
    """asyncpg reads the address itself, so that PostgreSQL's own options (sslmode…) work."""
    import asyncpg

    try:
        return await asyncpg.connect(
            url.render_as_string(hide_password=False),
            timeout=PATIENCE,
            command_timeout=2 * PATIENCE,
            # A server that freezes in mid-transaction must not keep its locks from the others.
            server_settings={"idle_in_transaction_session_timeout": f"{2 * PATIENCE}s"},
        )
    except (ValueError, OverflowError) as error:
        raise DatabaseError(str(error)) from None
