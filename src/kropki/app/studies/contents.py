"""A study's record in its stored form. These functions are jobs for the host's `Workers`."""

import json
from functools import reduce
from operator import getitem
from typing import Any, NamedTuple

from kropki.app.errors import BadRequest, DamagedDataError
from kropki.app.fields import Format, Json
from kropki.app.limits import MAX_NAME
from kropki.app.stored import parsed
from kropki.records.errors import RecordError
from kropki.records.files import choose_game, read_records, render
from kropki.records.json_text import parse_json
from kropki.records.native import from_data, to_data
from kropki.records.record import count_moves


class Contents(NamedTuple):
    record: str
    size: int
    listing: Json


def from_file(file: bytes, game: int) -> tuple[Contents, list[str]]:
    """A game of a file in any format, and the warnings about it."""
    record = choose_game(read_records(file), game)
    return _contents(to_data(record)), [str(warning) for warning in record.warnings]


def from_json(text: str | bytes) -> Contents:
    return _contents(_parse(text))


def patched(stored: str, patch: bytes) -> Contents:
    """A patch is a list of `[path, value]`, to set, and `[path]`, to remove or to cut a list."""
    record, changes = _stored_data(stored), _parse(patch)
    try:
        for (*path, key), *value in changes:
            parent: Any = reduce(getitem, path, record)
            if isinstance(parent, list):
                parent[key : key + 1 if value else None] = value
            elif value:
                parent[key] = value[0]
            else:
                del parent[key]
    except (LookupError, TypeError, ValueError):
        raise RecordError(BadRequest.NO_SUCH_POSITION()) from None
    return _contents(record)


def to_file(stored: str, kind: Format) -> bytes:
    return render(from_data(_stored_data(stored)), kind)


def with_record(fields: Json, stored: str) -> str:
    """The text of these fields and the `record`."""
    return _text(fields | {"record": _stored_data(stored)})


def _contents(data: Any) -> Contents:
    """Only the form is checked: a person's notes are worth keeping even beside an illegal move.

    The data is stored just as it came, so that the page's next patch fits it.
    """
    record, text = from_data(data), _text(data)
    listing = {field: data[field] for field in ("width", "height", "rules")} | {
        "names": [name[:MAX_NAME] for name in record.settings.names],
        "moves": count_moves(record.main_line),
    }
    # `from_data` does not look inside `result`, where half of a surrogate pair could hide.
    encoded = text.encode(errors="replace")
    return Contents(encoded.decode(), len(encoded), listing)


def _parse(text: str | bytes) -> Any:
    return parse_json(text if isinstance(text, str) else text.decode(errors="replace"))


def _stored_data(stored: str) -> Json:
    if data := parsed(stored):
        return data
    raise DamagedDataError("a study's record is not JSON")


def _text(data: Json) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
