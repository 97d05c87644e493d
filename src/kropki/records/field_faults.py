"""pydantic's complaints in a closed set of our own words, so that the page can translate each."""

import re
from typing import Any

_BY_TYPE = {
    "missing": "this is missing",
    "extra_forbidden": "unknown field",
    "finite_number": "a finite number is needed",
    "json_invalid": "the JSON is broken",
    "string_pattern_mismatch": "this text has the wrong form",
    "string_unicode": "this text holds a broken character",
}
# By the first word of the complaint's type, as in `int_type` and `int_parsing`.
_BY_KIND = {
    "int": "a whole number is needed",
    "float": "a number is needed",
    "string": "a text is needed",
    "bool": "true or false is needed",
    **dict.fromkeys(("list", "tuple"), "a list is needed"),
    **dict.fromkeys(("model", "dict"), "an object is needed here"),
}


def describe_fault(fault: Any) -> str:
    kind, context = fault["type"], fault.get("ctx", {})
    match kind:
        case "value_error":
            return str(context["error"])
        case "literal_error" | "enum":
            choices = re.sub(" or ", ", ", context["expected"])
            return f"one of these is needed: {choices}"
        case "greater_than":
            return f"this must be more than {context['gt']}"
        case "less_than":
            return f"this must be less than {context['lt']}"
        case "greater_than_equal":
            return f"this must be at least {context['ge']}"
        case "less_than_equal":
            return f"this must be at most {context['le']}"
        case "too_short" | "string_too_short":
            return f"the length must be at least {context['min_length']}"
        case "too_long" | "string_too_long":
            return f"the length must be at most {context['max_length']}"
    return _BY_TYPE.get(kind) or _BY_KIND.get(kind.partition("_")[0], "this value is not allowed")
