"""Messages for people, as codes with parameters, so that the page can show them in any language.

To add one, give it a member in a `MessageCode` enum, and translate it: see docs/languages.md.
"""

from enum import Enum
from functools import cached_property
from string import Formatter
from typing import Any


class Message(str):
    """English text that remembers the code and the values from which it was made."""

    code: str
    values: dict[str, str | float]

    def at(self, place: str) -> "Message":
        return General.AT(place=place, cause=self)

    def data(self) -> dict[str, Any]:
        """The form that is sent as JSON."""
        values = {name: _as_data(value) for name, value in self.values.items()}
        return {"code": self.code, "values": values, "text": _as_data(str(self))}


def _as_data(value: str | float) -> object:
    if isinstance(value, Message):
        return value.data()
    # A message may quote a request, and JSON can hold lone surrogates, which UTF-8 cannot.
    return value.encode(errors="backslashreplace").decode() if isinstance(value, str) else value


class MessageCode(Enum):
    """A member's name, in lower case, is a stable code. Its value is the English template."""

    @cached_property
    def parameters(self) -> list[str]:
        return [name for _, name, _, _ in Formatter().parse(self.value) if name]

    def __call__(self, **values: str | float) -> Message:
        message = Message(self.value.format_map(values))
        message.code = self.name.lower()
        message.values = {name: values[name] for name in self.parameters}
        return message


class General(MessageCode):
    PLAIN = "{text}"
    AT = "{place}: {cause}"
    MOVE = "move {number}"


class MessageError(ValueError):
    """Bad input. Raise it with a Message, or with plain text if the page can never show it."""

    def __init__(self, message: str = "", *details: object) -> None:
        super().__init__(message, *details)

    @property
    def message(self) -> Message:
        given = self.args[0]
        return given if isinstance(given, Message) else General.PLAIN(text=str(self))


def quoted(value: object) -> str:
    """A bad value as a message shows it, cut short because it may be of any length."""
    return f"{value!r:.40}"
