"""From a file's bytes to its text."""

import re

from kropki.records.errors import RecordError
from kropki.records.messages import FileFault, Place
from kropki.rules.messages import quoted

_LIKELY = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "cp1250", "iso8859-2", "cp852", "mac-latin2", "cp1252",
    "cp1251", "koi8-r", "koi8-u", "cp866", "iso8859-5", "mac-cyrillic",
)  # fmt: skip
# Two short names often fit several code pages, so the one that `CA` names is preferred.
_DECLARED_WEIGHT = 3.5
_DECLARATION = re.compile(rb"(?i)(?<![A-Z])CA\s{0,9}\[\s{0,9}([\w-]{1,30})\s{0,9}\]")
# chardet expects prose, so two things are hidden from it: the ASCII parts, since the moves would
# outweigh the names, and half a UTF-8 letter at the end of a name that some site cut short.
_NOT_PROSE = re.compile(
    rb'(?:^|(?<=["\[\]]))[\x01-\x7f]*(?:["\[\]]|\Z)|(?<=[\x80-\xbf])[\xc2-\xdf](?=\])'
)
# Codecs such as UTF-7, IDNA and unicode_escape change or refuse some part of this.
_ASCII_SAMPLE = b"(;CA[+- \\u0041.xn--])"


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text, in the encoding that the user names or else in the one that chardet finds."""
    try:
        text = data.decode(encoding) if encoding else data.decode(_detect(data), "replace")
    except UnicodeDecodeError as error:
        fault = FileFault.WRONG_ENCODING(encoding=str(encoding))
        raise RecordError(fault.at(Place.BYTE(number=error.start))) from None
    return _unix_line_ends(text.removeprefix("\ufeff"))


def check_encoding(name: str) -> None:
    if not _extends_ascii(name) and not re.fullmatch(r"(?i)utf[-_]?(16|32)([-_]?[bl]e)?", name):
        raise RecordError(FileFault.UNKNOWN_ENCODING(encoding=quoted(name)))


def _extends_ascii(name: str) -> bool:
    """Whether a codec is a character set that extends ASCII. Python has many that are not."""
    try:
        return _ASCII_SAMPLE.decode(name) == _ASCII_SAMPLE.decode("ascii")
    except (LookupError, ValueError):
        return False


def _detect(data: bytes) -> str:
    # chardet is slow to import, and many commands read no file.
    from chardet import detect_all
    from chardet.registry import lookup_encoding

    found = _DECLARATION.search(data)
    named = found[1].decode() if found else "utf-8"
    declared = (_extends_ascii(named) and lookup_encoding(named)) or "utf-8"
    guesses = detect_all(
        _NOT_PROSE.sub(b"", data, count=10_000),
        ignore_threshold=True,
        include_encodings=(*_LIKELY, declared),
        compat_names=False,
    )
    best = max(
        guesses,
        key=lambda guess: guess["confidence"] * _DECLARED_WEIGHT ** (guess["encoding"] == declared),
    )
    return best["encoding"] or "utf-8"


def _unix_line_ends(text: str) -> str:
    """Convert only a file that has no Unix line end. In any other, a CR is someone's text."""
    if text.count("\n") == text.count("\r\n"):
        return text.replace("\r\n", "\n").replace("\r", "\n")
    return text
