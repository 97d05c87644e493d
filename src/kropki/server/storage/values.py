"""Reading JSON a row at a time, so that one damaged row does not fail a whole query."""

import json
from typing import Any

from sqlalchemy import ColumnElement, Text, cast


def as_text(column: ColumnElement[Any]) -> ColumnElement[str]:
    return cast(column, Text)


def parsed(text: str) -> dict[str, Any]:
    """Empty if it is no JSON object, which whoever reads its fields will notice."""
    try:
        value = json.loads(text)
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}
