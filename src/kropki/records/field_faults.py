"""pydantic's validation errors as our own messages, which the page can translate."""

from typing import Any

from kropki.records.messages import FieldFault
from kropki.rules.messages import General, Message, MessageError


def first_fault(faults: Any, within: str = "") -> Message:
    """The first of pydantic's errors, with the path of its field, which may start `within` one."""
    keys, cause = faults[0]["loc"], _cause(faults[0]["type"], faults[0].get("ctx", {}))
    path = within + "".join(f"[{key}]" if isinstance(key, int) else f".{key:.40}" for key in keys)
    return cause.at(path.lstrip(".")) if path else cause


def _cause(kind: str, context: dict[str, Any]) -> Message:
    if kind == "value_error":
        error = context["error"]
        return error.message if isinstance(error, MessageError) else General.PLAIN(text=str(error))
    if "expected" in context:
        # pydantic gives the choices only as one text, with an English word before the last.
        context = {"expected": context["expected"].replace(" or ", ", ")}
    # A type that we do not list may have a relative that we do: `int_parsing` is like `int_type`.
    codes, relative = FieldFault.__members__, kind.partition("_")[0] + "_type"
    code = codes.get(kind.upper()) or codes.get(relative.upper(), FieldFault.VALUE_ERROR)
    return code(**context)
