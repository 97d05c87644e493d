"""Reading JSON a row at a time, so that one damaged row does not fail a whole query."""

from typing import Any

from sqlalchemy import ColumnElement, Text, cast


def as_text(column: ColumnElement[Any]) -> ColumnElement[str]:
    return cast(column, Text)
