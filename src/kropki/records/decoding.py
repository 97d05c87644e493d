"""From a file's bytes to its text."""

import codecs
import re
from contextlib import suppress
from itertools import chain

from kropki.records.code_pages import CODE_PAGES, likeliest_encoding
from kropki.records.errors import RecordError

# UTF-32's marks come first, because one of them starts with UTF-16's.
_OPENINGS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_UNMARKED = {"utf-16-le": re.compile(rb"([^\0]\0){4}"), "utf-16-be": re.compile(rb"(\0[^\0]){4}")}
_DECLARATION = re.compile(rb"(?<![A-Z])CA\s{0,9}\[\s{0,9}([\w-]{1,30})\s{0,9}\]")
_SYNTAX = b"(;CA[+- \\u0041.xn--])"


def decode(data: bytes, encoding: str | None = None) -> str:
    """Go by the user's word, a byte-order mark, SGF's `CA`, UTF-8, and last by the letters."""
    marked = (name for opening, name in _OPENINGS.items() if data.startswith(opening))
    unmarked = (name for name, opening in _UNMARKED.items() if opening.match(data))
    encoding = encoding or next(chain(marked, unmarked), None)
    try:
        text = data.decode(encoding) if encoding else _guess(data)
    except UnicodeDecodeError as error:
        raise RecordError(f"byte {error.start}: this is not {encoding} text") from None
    return _unix_line_ends(text.removeprefix("\ufeff"))


def check_encoding(name: str) -> None:
    if not _keeps_syntax(name) and not re.fullmatch(r"(?i)utf[-_]?(16|32)([-_]?[bl]e)?", name):
        raise RecordError(f"unknown encoding {name!r:.40}: try utf-8, cp1250 or cp1251")


def _keeps_syntax(name: str) -> bool:
    """Whether a codec is a character set that extends ASCII. Python has many that are not."""
    try:
        return _SYNTAX.decode(name) == _SYNTAX.decode("ascii")
    except (LookupError, ValueError):
        return False


def _guess(data: bytes) -> str:
    declared = None if data.lstrip().startswith(b"{") else _DECLARATION.search(data)
    texts = {}
    for name in (declared[1].decode() if declared else "utf-8", "utf-8"):
        with suppress(UnicodeError):
            if _keeps_syntax(name):
                texts[name] = data.decode(name)
    # An editor that saves again in UTF-8 leaves the old `CA` standing, so both may fit.
    if texts:
        return texts[likeliest_encoding(data, texts)]
    # A few broken bytes, as in a name cut short, should not spoil the rest of a UTF-8 file.
    return data.decode(likeliest_encoding(data, (*CODE_PAGES, "utf-8")), "replace")


def _unix_line_ends(text: str) -> str:
    """Convert only a file that has no Unix line end. In any other, a CR is someone's text."""
    if text.count("\n") == text.count("\r\n"):
        return text.replace("\r\n", "\n").replace("\r", "\n")
    return text
