"""The errors and warnings of reading and writing. Their texts are in `messages`."""

from kropki.records.messages import Place, Warn
from kropki.rules.messages import Message, MessageError

_MAX_WARNINGS, _EXCERPT_LENGTH = 20, 40


class RecordError(MessageError):
    """A record cannot be read or written. The message names the cause and the place."""


class RecordWarning(UserWarning):
    """A record was read, but a part was skipped, or its score may not be what its players saw."""


class Warnings(list[Message]):
    """Warnings of one kind. A ruined file has thousands, so only the first are made and kept."""

    def add(self, code: Warn, line: int | None = None, **values: str) -> None:
        if len(self) < _MAX_WARNINGS:
            self.append(on_line(line, code(**values)) if line else code(**values))
        elif len(self) == _MAX_WARNINGS:
            self.append(Warn.MORE_WARNINGS())


def on_line(line: int, cause: Message) -> Message:
    return cause.at(Place.LINE(line=line))


def excerpt(text: str, start: int = 0, end: int | None = None) -> str:
    """The start of some text from a file, on one line."""
    end = len(text) if end is None else end
    shown = " ".join(text[start : min(end, start + _EXCERPT_LENGTH)].split())
    # A colon and a space separate a message's place from its cause, so a quotation holds none.
    return shown.replace(": ", ":") + "…" * (end - start > _EXCERPT_LENGTH)
