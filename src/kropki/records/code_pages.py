"""Which old code page a file is in, judged by the words that each would make of it.

General detectors need sentences, and a record often has just two short names. Knowing the
players' languages makes up for that.
"""

import math
import re
from itertools import islice

# The commonest first, which settles a tie.
_CODE_PAGES = ("cp1251", "cp1250", "iso-8859-2", "koi8-u", "cp866", "cp852", "iso-8859-5")
# Each language's letters beyond ASCII, roughly from the commonest to the rarest.
_CYRILLIC = "оаеинтсрвлкмдпуяыіьгзбчйхжшюцщэфёєїъґ"
_LATIN = ("łęążóśńćź", "íáéěýřčžšůúňťďóľäôĺŕ", "üöäß")
_WORDS = re.compile(rb"[A-Za-z\x80-\xff]+")
_SAMPLE_WORDS, _WORD_LENGTH = 300, 30
_IMPLAUSIBLE = 8.0


def likeliest_code_page(data: bytes) -> str:
    beyond_ascii = (word[0] for word in _WORDS.finditer(data) if not word[0].isascii())
    sample = [word[:_WORD_LENGTH] for word in islice(beyond_ascii, _SAMPLE_WORDS)]

    def surprise(code_page: str) -> float:
        words = [word.decode(code_page, "replace") for word in sample]
        return sum(
            min(_surprise(word, letters) for letters in (_CYRILLIC, *_LATIN)) for word in words
        )

    return min(_CODE_PAGES, key=surprise)


def _surprise(word: str, letters: str) -> float:
    """How unlikely a word is in the language that has these letters, as a negative logarithm."""
    word = word.strip("«»„“”–—…№\xa0")
    foreign = [char for char in word.lower() if not char.isascii()]
    total = sum(math.log(letters.find(c) + 2) if c in letters else _IMPLAUSIBLE for c in foreign)
    if letters is _CYRILLIC:
        total += _IMPLAUSIBLE * (0 < len(foreign) < len(word))
    else:
        total += _IMPLAUSIBLE * max(0, len(foreign) - 3 * (len(foreign) < len(word)) - 1)
    if not (word.islower() or word.istitle()):
        total += _IMPLAUSIBLE * (0.5 if word.isupper() else 1)
    return total
