"""Copying one moment of a database into an empty one, of either kind, in one transaction."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from typing import Any

from sqlalchemy import Connection, Table, delete, insert, select

from kropki.server.storage import schema
from kropki.server.storage.database import Database
from kropki.server.storage.errors import DatabaseError, as_database_errors
from kropki.server.storage.migrating import migrate, revision_of

_ROWS_AT_A_TIME = 2000
Progress = Callable[[str, int], None]
"""Told a table's name, and how many more of its rows are copied."""


class CopyError(Exception):
    """Says which of the two databases failed."""


def copy(source: Database, target: Database, progress: Progress) -> None:
    if source.file and not source.file.is_file():
        raise CopyError(f"cannot read {source}: there is no such file")
    new_file = target.file if target.file and not target.file.exists() else None
    try:
        try:
            _copy(source, target, progress)
        finally:
            source.engine.dispose()
            target.engine.dispose()
    except BaseException:
        if new_file and new_file.exists():
            new_file.unlink()
        raise


def _copy(source: Database, target: Database, progress: Progress) -> None:
    with closing(_read(source)) as batches, _transaction(target, "write") as connection:
        if revision_of(connection):
            raise DatabaseError("it is not empty")
        migrate(connection)
        connection.execute(delete(schema.pulse))
        for table, rows in batches:
            connection.execute(insert(table), rows)
            progress(table.name, len(rows))


def _read(source: Database) -> Generator[tuple[Table, list[dict[str, Any]]], None, None]:
    with _transaction(source, "read") as connection:
        revision = revision_of(connection)
        if revision is None:
            raise DatabaseError("it is empty")
        if revision != schema.REVISION:
            raise DatabaseError("an older Kropki wrote it: serve it once, which upgrades it")
        for table in schema.metadata.sorted_tables:
            query = select(table).execution_options(yield_per=_ROWS_AT_A_TIME)
            with connection.execute(query) as result:
                for rows in result.partitions(_ROWS_AT_A_TIME):
                    yield table, [row._asdict() for row in rows]


@contextmanager
def _transaction(database: Database, verb: str) -> Iterator[Connection]:
    """One that sees a single moment, while servers go on writing."""
    try:
        with as_database_errors(), database.engine.begin() as connection:
            if database.shared:
                connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            else:
                connection.exec_driver_sql("BEGIN")
            yield connection
    except DatabaseError as error:
        raise CopyError(f"cannot {verb} {database}: {error}") from None
