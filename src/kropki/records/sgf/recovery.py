"""Error recovery: where a value ends, if its writer left a bracket unescaped or left one out."""

import re

_VALUE = re.compile(r"(?:[^\\\]]++|\\.)*+\]", re.DOTALL)
# What may follow the `]` that really ends a value: a value, a property, a branch or a node.
_SYNTAX = (
    r"\s*+(?:\[|[A-Z]++\s*+\[|(?:[A-Z][A-Za-z]*+|[a-z]{1,2})\[|\Z|\(\s*+;|\)[ \t]*+(?:[()\r\n]|\Z)"
    r"|;\s*+(?:[A-Za-z]++\s*+\[|[;()]|\Z))"
)
_SURELY_SYNTAX = {False: re.compile(_SYNTAX), True: re.compile(_SYNTAX, re.IGNORECASE)}
_NODE_START = re.compile(r";\s*+(?:[A-Z][A-Za-z]*+|[a-z]{1,2})\s*+\[")
_INFO = r"(?:P[BWL]|R[EU]|SZ|KM|GM|A[BW]|T[BW]|DT)"
# The remains of a move or of game information that has lost one of its brackets.
_DAMAGED_PROPERTY = re.compile(
    rf";[A-Za-z\[\s]{{2,5}}\]|(?<=\])\s*+(?:{_INFO}|[BW]\s*+[A-Za-z]{{2}}\])"
    rf"|(?<![A-Za-z])(?:{_INFO}|[BW])\s*+\["
)
# A property's name, with any `;` or parentheses before it, at the end of the text searched.
_NAME_BEFORE = re.compile(
    rf"[\s()]*;[\s;]*(?:[A-Z][A-Za-z]*|[a-z]{{1,2}})\s*\Z|(?:{_INFO}|(?<![A-Za-z])(?i:{_INFO}))\s*\Z"
)
_MOVE_NAME_BEFORE = re.compile(r"[\s()]*(?:[BW]|(?<![A-Za-z])[bw])\s*\Z")
LIKE_A_MOVE = re.compile(r"[A-Za-z]{2}(?:\.[A-Za-z.]*+)?")
_NAME_BEFORE_LENGTH, _MAX_BARE_BRACKETS = 40, 10_000
_COMMENTS = ("C", "GC", "N")


def value_end(text: str, start: int) -> int | None:
    """The place of the first unescaped closing bracket."""
    value = _VALUE.match(text, start)
    return value and value.end() - 1


def text_end(text: str, start: int, end: int, *, lower_case: bool) -> int:
    """Where free text ends: past each `]` that no SGF follows, unless that swallows a property."""
    unclosed = 0
    for _ in range(_MAX_BARE_BRACKETS):
        if _SURELY_SYNTAX[lower_case].match(text, end + 1):
            break
        unclosed = max(unclosed, 0) + text.count("[", start, end) - 1
        start, further = end + 1, value_end(text, end + 1)
        if further is None or _NODE_START.search(text, start, further):
            break
        if unclosed < 0 and _DAMAGED_PROPERTY.search(text, start, further + 1):
            break
        end = further
    return end


def unclosed_bracket(value: str) -> int | None:
    """The place of an unescaped opening bracket that is the value's last bracket."""
    bracket = value.rfind("[")
    if bracket < 0 or value.find("]", bracket) >= 0:
        return None
    backslashes = bracket - len(value[:bracket].rstrip("\\"))
    return None if backslashes % 2 else bracket


def may_hide_a_property(name: str, value: str, passed: str) -> bool:
    """Whether a value looks as if it ran on. `passed` is its part from its first bare `]` on."""
    if not passed and "[" not in value:
        return False
    if unclosed_bracket(passed if name in _COMMENTS else value) is not None:
        return True
    if name in ("PB", "PW") and passed:
        return value.find("]") < value.find("[") or "[" not in value
    return re.search(r";\s*+[A-Za-z]", passed) is not None


def swallowed_property(value: str) -> int | None:
    """Where the next property starts, if a value has lost its bracket and ends at that one's."""
    if (bracket := unclosed_bracket(value)) is None:
        return None
    window = max(0, bracket - _NAME_BEFORE_LENGTH), bracket
    name = _NAME_BEFORE.search(value, *window)
    if not name and LIKE_A_MOVE.fullmatch(value, bracket + 1):
        name = _MOVE_NAME_BEFORE.search(value, *window)
    return name and name.start()
