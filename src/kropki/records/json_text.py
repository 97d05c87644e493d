"""JSON text into plain data, within a bound on memory."""

import json
import re
from typing import Any

from kropki.records.errors import RecordError
from kropki.records.record import MAX_STEPS

MAX_FIELDS = 1000
# Parsed, `{}` takes thirty times the room of its text, so these are counted beforehand, each by the
# marks that announce one.
_LIMITS = {"{": 3 * MAX_STEPS, ":": 7 * MAX_STEPS, ",[{": 10 * MAX_STEPS}
_STRING = r'"(?:[^"\\]++|\\.)*+"'
# By the starts of the parser's own messages, which differ between Python's versions.
_FAULTS = {
    re.compile("Expecting value"): "a value is missing or misspelt",
    re.compile("Expecting property name"): "a name in double quotes is needed",
    re.compile("Expecting ','"): "a comma or a closing bracket is needed",
    re.compile("Expecting ':'"): "a colon is needed",
    re.compile("Illegal trailing comma"): "there is a comma too many",
    re.compile("Invalid control"): "a line break or tab in a text must be escaped",
    re.compile(r"Invalid \\"): "a backslash in a text must be doubled",
    re.compile("Extra data"): "more text follows the record's end",
}


def check_json_size(text: str | bytes) -> None:
    """Refuse JSON that no record could need, before a parser builds it."""
    text = text.decode("latin-1") if isinstance(text, bytes) else text
    for marks, most in _LIMITS.items():
        up_to_mark = rf'(?:[^"{re.escape(marks)}]++|{_STRING})*+[^"]'
        if len(text) > most and re.match(rf"(?s)(?:{up_to_mark}){{{most + 1}}}+", text):
            objects, fields, values = _LIMITS.values()
            raise RecordError(
                f"a record may hold {objects:,} objects, {fields:,} fields and {values:,} values"
            )


def parse_json(text: str) -> Any:
    check_json_size(text)
    try:
        return json.loads(text, object_pairs_hook=_as_object)
    except json.JSONDecodeError as error:
        known = (fault for start, fault in _FAULTS.items() if start.match(error.msg))
        cut_off = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "the file ends too early" if cut_off else next(known, "the JSON is broken")
        raise RecordError(f"line {error.lineno}, column {error.colno}: {cause}") from None
    except RecursionError:
        raise RecordError("the JSON is nested too deeply to be a record") from None
    except RecordError:
        raise
    except ValueError:
        raise RecordError("the JSON holds a number too long to read") from None


def _as_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > MAX_FIELDS:
        raise RecordError(f"an object may have {MAX_FIELDS:,} fields at most")
    fields = dict(pairs)
    # The parser would keep the last of the two, and lose the other in silence.
    if len(fields) < len(pairs):
        names = [name for name, _ in pairs]
        twice = next(name for name in names if names.count(name) > 1)
        raise RecordError(f"an object has this field twice: {twice!r:.40}")
    return fields
