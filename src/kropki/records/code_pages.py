"""Which old code page a file is in, judged by the words that each would make of it.

General detectors need sentences, and a record often has just two short names. Knowing the
players' languages makes up for that. A *surprise* is the negative logarithm of a likelihood.
"""

import math
import re
from collections.abc import Collection
from itertools import islice
from typing import NamedTuple

# With the surprise of meeting each: Windows wrote most such files, and old Macs very few.
CODE_PAGES = {
    "cp1251": 0, "cp1250": 0, "iso-8859-2": 1, "koi8-u": 1, "cp866": 2, "cp852": 2,
    "iso-8859-5": 3, "mac-cyrillic": 3, "mac-latin2": 3,
}  # fmt: skip


class _Language(NamedTuple):
    letters: str
    """Those beyond ASCII, roughly from the commonest to the rarest."""
    misspelt: str
    """A pattern for the places where a letter does not stand."""


_CYRILLIC = _Language("оаеинтсрвлкмдпуяыіьгзбчйхжшюцщэфёєїъґ", "^[ьыъ]|[аеиоуыэюя][ьыъ]")
_POLISH = _Language("łęążóśńćź", "^[ąęń]|[aeouy][ąęó]|[ąęó][aeiouy]|[śćńź][aeiouy]")
_CZECH_AND_SLOVAK = _Language("íáéěýřčžšůúňťďóľäôĺŕ", "^[ěůý]|[aeouy][áéíěýů]|[áéíěýů][aeiouy]")
_LANGUAGES = (_CYRILLIC, _POLISH, _CZECH_AND_SLOVAK, _Language("üöäß", "^ß"))
_WORDS = re.compile(rb"[A-Za-z\x80-\xff]+")
_SAMPLE_WORDS, _WORD_LENGTH = 300, 30
_IMPLAUSIBLE = 8.0


def likeliest_encoding(data: bytes, candidates: Collection[str]) -> str:
    """The first candidate wins a tie."""
    if len(candidates) == 1 or data.isascii():
        return next(iter(candidates))
    beyond_ascii = (word[0] for word in _WORDS.finditer(data) if not word[0].isascii())
    sample = [word[:_WORD_LENGTH] for word in islice(beyond_ascii, _SAMPLE_WORDS)]

    def surprise(encoding: str) -> float:
        words = [word.decode(encoding, "replace") for word in sample]
        return CODE_PAGES.get(encoding, 0) + sum(
            min(_surprise(word, language) for language in _LANGUAGES) for word in words
        )

    return min(candidates, key=surprise)


def _surprise(word: str, language: _Language) -> float:
    word, letters = word.strip("«»„“”–—…№\xa0"), language.letters
    foreign = [char for char in word.lower() if not char.isascii()]
    total = sum(math.log(letters.find(c) + 2) if c in letters else _IMPLAUSIBLE for c in foreign)
    if language is _CYRILLIC:
        total += _IMPLAUSIBLE * (0 < len(foreign) < len(word))
    else:
        total += _IMPLAUSIBLE * max(0, len(foreign) - 3 * (len(foreign) < len(word)) - 1)
    total += _IMPLAUSIBLE * len(re.findall(language.misspelt, word.lower()))
    if not (word.islower() or word.istitle()):
        total += _IMPLAUSIBLE * (0.5 if word.isupper() else 1)
    return total
