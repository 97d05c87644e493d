"""Many rows in one call of the driver.

A driver gives up the GIL for each row, and waits for it again while the event loop is busy. So a
batch travels as one JSON parameter, which both databases take apart with `json_each`.
"""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from pydantic_core import to_json
from sqlalchemy import JSON, Column, Connection, Table
from sqlalchemy.dialects import postgresql

_POSTGRES = postgresql.dialect()  # type: ignore[no-untyped-call]


class BulkInsert:
    def __init__(self, table: Table, names: Sequence[str], ending: str = "") -> None:
        """`ending` is SQL, for what to do on a conflict."""
        self._columns = [table.c[name] for name in names]
        start = f"INSERT INTO {table.name} ({', '.join(names)}) SELECT"
        in_sqlite = (f"json_extract(value, '$[{n}]')" for n in range(len(names)))
        types = (column.type.compile(_POSTGRES) for column in self._columns)
        in_postgres = (f"CAST(value ->> {n} AS {kind})" for n, kind in enumerate(types))
        # Without a WHERE, SQLite takes ON CONFLICT for a part of a join.
        self._statements = {
            "sqlite": f"{start} {', '.join(in_sqlite)} FROM json_each(?) WHERE 1 {ending}",
            "postgresql": f"{start} {', '.join(in_postgres)} FROM json_each(%s) {ending}",
        }

    def run(self, connection: Connection, rows: Iterable[dict[str, Any]]) -> None:
        # PostgreSQL's `json_each` takes only an object.
        numbered = {n: [_value(c, row) for c in self._columns] for n, row in enumerate(rows)}
        if numbered:
            statement = self._statements[connection.dialect.name]
            connection.exec_driver_sql(statement, (to_json(numbered).decode(),))


def _value(column: Column[Any], row: dict[str, Any]) -> Any:
    """JSON goes as text, since PostgreSQL takes no JSON apart that holds a NUL."""
    return json.dumps(row[column.name]) if isinstance(column.type, JSON) else row[column.name]
