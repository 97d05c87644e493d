"""Copying one moment of a database into an empty one, of either kind, in one transaction.

A damaged row is reported but still copied, so that it does not keep the rest from a backup.
"""

import json
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from typing import Any

from sqlalchemy import JSON, Connection, LargeBinary, Row, Table, delete, insert, select

from kropki.app.errors import StoreError
from kropki.app.fields import Json
from kropki.server.storage import schema
from kropki.server.storage.checking import find_damage
from kropki.server.storage.database import Database
from kropki.server.storage.errors import as_store_errors
from kropki.server.storage.migrating import migrate, revision_of
from kropki.server.storage.values import as_text

_ROWS_AT_A_TIME = 2000
Progress = Callable[[str, int], None]
"""Told a table's name, and how many more of its rows are copied."""
Warn = Callable[[str], None]
"""Told of each damaged row."""


class CopyError(Exception):
    """Says which of the two databases failed."""


def copy(source: Database, target: Database, progress: Progress, warn: Warn) -> None:
    if source.file and not source.file.is_file():
        raise CopyError(f"cannot read {source}: there is no such file")
    new_file = target.file if target.file and not target.file.exists() else None
    try:
        with closing(_read(source, warn)) as batches, _transaction(target, "write") as connection:
            if revision_of(connection):
                raise StoreError("it is not empty")
            migrate(connection)
            connection.execute(delete(schema.pulse))
            for table, rows in batches:
                connection.execute(insert(table), rows)
                progress(table.name, len(rows))
    except BaseException:
        if new_file and new_file.exists():
            new_file.unlink()
        raise


def check(database: Database, warn: Warn) -> None:
    with _transaction(database, "read") as connection:
        for fault in find_damage(connection):
            warn(fault)


def _read(source: Database, warn: Warn) -> Generator[tuple[Table, list[Json]], None, None]:
    with _transaction(source, "read") as connection:
        revision = revision_of(connection)
        if revision is None:
            raise StoreError("it is empty")
        if revision != schema.REVISION:
            raise StoreError("an older Kropki wrote it: serve it once, which upgrades it")
        if source.file:
            driver: Any = connection.connection.driver_connection
            driver.text_factory = _text_or_bytes
        for table in schema.metadata.sorted_tables:
            columns = [as_text(c) if isinstance(c.type, JSON) else c for c in table.columns]
            query = select(*columns).execution_options(yield_per=_ROWS_AT_A_TIME)
            try:
                with as_store_errors(), connection.execute(query) as result:
                    for rows in result.partitions(_ROWS_AT_A_TIME):
                        yield table, [_values(table, row, warn) for row in rows]
            except StoreError as error:
                raise StoreError(f"table {table.name}: {error}") from None


def _values(table: Table, row: Row[Any], warn: Warn) -> Json:
    """Bad bytes become escapes and bad JSON a JSON string, as PostgreSQL would store neither."""
    values = {}
    for column, value in zip(table.columns, row, strict=True):
        if isinstance(value, bytes) and not isinstance(column.type, LargeBinary):
            value = value.decode(errors="backslashreplace")
            key = ", ".join(f"{c.name} {row._mapping[c]}" for c in table.primary_key)
            warn(f"table {table.name}, {key}: its {column.name} is not UTF-8")
        values[column.name] = _json_or_text(value) if isinstance(column.type, JSON) else value
    return values


def _text_or_bytes(stored: bytes) -> str | bytes:
    try:
        return stored.decode()
    except UnicodeDecodeError:
        return stored


def _json_or_text(stored: str | None) -> Any:
    try:
        return None if stored is None else json.loads(stored)
    except ValueError:
        return stored


@contextmanager
def _transaction(database: Database, verb: str) -> Iterator[Connection]:
    """One that sees a single moment, while servers go on writing."""
    try:
        with as_store_errors(), database.engine.begin() as connection:
            if database.shared:
                connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            else:
                # A row whose game or player is lost is still worth keeping.
                connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
                connection.exec_driver_sql("BEGIN")
            yield connection
    except StoreError as error:
        raise CopyError(f"cannot {verb} {database}: {error}") from None
    finally:
        database.engine.dispose()
