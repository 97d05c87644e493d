"""Which names can be taken for each other, by the confusables of Unicode's TS 39."""

import unicodedata
from functools import cache
from typing import NamedTuple

# These Hangul fillers are the only letters that show nothing.
_BLANK_LETTERS = "\u115f\u1160"


class NameKeys(NamedTuple):
    """Two names are alike if either key is the same.

    One key cannot do both jobs: the Greek nu looks like v, and its capital like N.
    """

    folded: str
    """The same however the name is capitalised."""
    skeleton: str
    """The same whichever look-alike letters it is written with."""


def name_keys(name: str) -> NameKeys:
    """Spaces, punctuation and invisible characters count for nothing. Accents do count."""
    # A mark that is left once accents have joined their letters may well be invisible.
    letters = "".join(
        char
        for char in unicodedata.normalize("NFKC", name)
        if unicodedata.category(char)[0] != "M" and char not in _BLANK_LETTERS
    )
    return NameKeys(_fold(letters), _fold(_skeleton(letters)))


def without_accents(key: str) -> str:
    """In a key, each accent is a character of its own, even the stroke of a Polish l."""
    return "".join(char for char in key if unicodedata.category(char)[0] != "M")


def _fold(text: str) -> str:
    folded = _skeleton(_skeleton(text.casefold().upper()).lower())
    return "".join(char for char in folded if unicodedata.category(char)[0] in "LNM")


def _skeleton(text: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """What each character looks like. The library lists each of Unicode's pairs both ways."""
    # Reading its tables takes a while, which a server's start need not wait for.
    from confusable_homoglyphs.confusables import confusables_data

    prototypes = {}
    for written, alike in confusables_data.items():
        # It puts direction marks around the letters that are written from right to left.
        char, other = written.strip("\u200e"), alike[0]["c"].strip("\u200e")
        is_pair = len(confusables_data[alike[0]["c"]]) == 1 and len(other) == 1
        if len(char) == len(alike) == 1 and not (is_pair and char < other):
            prototypes[ord(char)] = other
    return prototypes
