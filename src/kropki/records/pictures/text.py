"""Users' text in a picture: how wide it is, and what is safe and short enough to show."""

import unicodedata
from itertools import accumulate

from kropki.records.pictures.diagram import MAX_CAPTION_LENGTH

# XML forbids most controls, and the invisible formatting characters can reverse what follows them.
_UNSHOWN = ("Cc", "Cf", "Cs", "Cn")
_NARROW, _WIDE = " !'(),-./:;IJfijlrtłříії", "#%&+<=>@MW^mw~æœ…ЖМФШЩЪЫЮжмфшщыю"


def text_width(text: str, size: float) -> float:
    """A generous estimate, since an SVG is drawn with whatever font its viewer has."""
    return size * sum(map(_ems, text))


def _ems(char: str) -> float:
    if char in _NARROW:
        return 0.42
    if char in _WIDE or unicodedata.east_asian_width(char) in ("W", "F"):
        return 1.1
    return 0.8 if char.isupper() else 0.66


def plain_line(text: str) -> str:
    line = " ".join(unicodedata.normalize("NFC", text[:MAX_CAPTION_LENGTH]).split())
    return "".join(char for char in line if unicodedata.category(char) not in _UNSHOWN)


def shortened(text: str, size: float, width: float) -> str:
    if text_width(text, size) <= width:
        return text
    while text and text_width(text + "…", size) > width:
        text = text[:-1]
    return text.rstrip() + "…"


def wrapped(text: str, size: float, width: float) -> list[str]:
    """Plain lines that fit `width`, broken at the text's own line ends, at spaces, or in a word."""
    lines = []
    for rest in map(plain_line, text.splitlines()):
        while rest:
            widths = accumulate(size * _ems(char) for char in rest)
            end = max(1, sum(so_far <= width for so_far in widths))
            if end < len(rest) and " " in rest[1 : end + 1]:
                end = rest.rindex(" ", 1, end + 1)
            lines.append(rest[:end])
            rest = rest[end:].lstrip()
    return lines
