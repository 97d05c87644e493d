"""How a store reads JSON, so that one damaged value does not fail a whole query."""

import json

from kropki.app.fields import Json


def parsed(text: str) -> Json:
    """Empty if it is no JSON object, which whoever reads its fields will notice."""
    try:
        value = json.loads(text)
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}
