"""What can be wrong with a file."""

_MAX_WARNINGS, _EXCERPT_LENGTH = 20, 40


class RecordError(ValueError):
    """A record cannot be read or written. The message names the cause and the place."""


class RecordWarning(UserWarning):
    """A record was read, but a part was skipped, or its score may not be what its players saw."""


class Warnings(list[str]):
    """Warnings of one kind. A ruined file has thousands, so only the first are kept."""

    def add(self, warning: str) -> None:
        if len(self) < _MAX_WARNINGS:
            self.append(warning)
        elif len(self) == _MAX_WARNINGS:
            self.append("there are more such faults, which are not listed")


def excerpt(text: str, start: int = 0, end: int | None = None) -> str:
    """The start of some text from a file, on one line."""
    end = len(text) if end is None else end
    shown = " ".join(text[start : min(end, start + _EXCERPT_LENGTH)].split())
    # In a message, a colon and a space part the place from the cause.
    return shown.replace(": ", ":") + "…" * (end - start > _EXCERPT_LENGTH)
