"""JSON text into plain data, within a bound on memory."""

import json
import re
from typing import Any

from kropki.records.errors import RecordError
from kropki.records.messages import FieldFault, JsonFault, Place
from kropki.records.record import MAX_STEPS
from kropki.rules.messages import quoted

MAX_FIELDS = 1000
_MAX_DEPTH = 32
# Once parsed, `{}` takes thirty times the memory of its text. So objects, fields and values are
# counted beforehand, by the punctuation that stands before each.
_LIMITS = {"{": 3 * MAX_STEPS, ":": 7 * MAX_STEPS, ",[{": 10 * MAX_STEPS}
_STRING = r'"(?:[^"\\]++|\\.)*+"'
# The standard parser's errors have no code, but their `msg` is always one of a few constants.
_FAULTS = {
    "Unterminated string starting at": JsonFault.JSON_TRUNCATED,
    "Expecting value": JsonFault.VALUE_EXPECTED,
    "Expecting property name enclosed in double quotes": JsonFault.NAME_EXPECTED,
    "Expecting ',' delimiter": JsonFault.COMMA_EXPECTED,
    "Expecting ':' delimiter": JsonFault.COLON_EXPECTED,
    "Illegal trailing comma before end of object": JsonFault.TRAILING_COMMA,
    "Illegal trailing comma before end of array": JsonFault.TRAILING_COMMA,
    "Invalid control character at": JsonFault.BARE_CONTROL,
    "Invalid \\escape": JsonFault.BARE_BACKSLASH,
    "Invalid \\uXXXX escape": JsonFault.BARE_BACKSLASH,
    "Extra data": JsonFault.TRAILING_TEXT,
}


def check_json_size(text: str | bytes) -> None:
    """Refuse JSON that no record could need, before a parser builds it."""
    text = text.decode("latin-1") if isinstance(text, bytes) else text
    for marks, limit in _LIMITS.items():
        up_to_mark = rf'(?:[^"{re.escape(marks)}]++|{_STRING})*+[^"]'
        if len(text) > limit and re.match(rf"(?s)(?:{up_to_mark}){{{limit + 1}}}+", text):
            objects, fields, values = _LIMITS.values()
            raise RecordError(JsonFault.JSON_TOO_BIG(objects=objects, fields=fields, values=values))


def share_of_limits(text: str) -> float:
    """At most what part this text takes of the limit that it comes nearest to."""
    return max(sum(map(text.count, marks)) / limit for marks, limit in _LIMITS.items())


def _check_depth(text: str) -> None:
    """In a browser, the parser would overflow the stack and end Python, with no RecursionError."""
    # Every other fault, such as an unclosed string or bracket, is left for the parser to name.
    flat = r'[^"\[\]{}]++|"(?:[^"\\]++|\\.?)*+"?'
    nested = rf"(?:{flat})*+"
    for _ in range(_MAX_DEPTH):
        nested = rf"(?:{flat}|[\[{{]{nested}(?:[\]}}]|\Z))*+"
    if not re.match(rf"(?s){nested}(?:[\]}}]|\Z)", text):
        raise RecordError(JsonFault.JSON_TOO_DEEP())


def parse_json(text: str) -> Any:
    check_json_size(text)
    _check_depth(text)
    try:
        return json.loads(text, object_pairs_hook=_as_object)
    except json.JSONDecodeError as error:
        known = _FAULTS.get(error.msg, FieldFault.JSON_INVALID)
        code = JsonFault.JSON_TRUNCATED if error.pos >= len(text.rstrip()) else known
        raise RecordError(code().at(Place.COLUMN(line=error.lineno, column=error.colno))) from None
    except RecordError:
        raise
    except ValueError:
        raise RecordError(JsonFault.NUMBER_TOO_LONG()) from None


def _as_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > MAX_FIELDS:
        raise RecordError(JsonFault.TOO_MANY_FIELDS(limit=MAX_FIELDS))
    fields = dict(pairs)
    # The parser would keep the last of the two, and lose the other in silence.
    if len(fields) < len(pairs):
        names = [name for name, _ in pairs]
        twice = next(name for name in names if names.count(name) > 1)
        raise RecordError(JsonFault.REPEATED_FIELD(name=quoted(twice)))
    return fields
