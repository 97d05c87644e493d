"""What commands say to the person at the terminal."""

import sys
import unicodedata


class CommandError(Exception):
    """A failure that the command explains in one message."""


def printable(text: str) -> str:
    """Text from a file, with control characters escaped so that a terminal does not obey them."""
    return "".join(
        char.encode("unicode_escape").decode() if unicodedata.category(char) == "Cc" else char
        for char in text
    )


def complain(message: object) -> None:
    print(f"kropki: {printable(str(message))}", file=sys.stderr)


def show_progress(line: str) -> None:
    print(printable(line), file=sys.stderr, flush=True)
