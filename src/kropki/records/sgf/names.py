"""The names of SGF's properties, and the ways in which people spell them."""

import re
from functools import lru_cache

ROOT = ("FF", "GM", "SZ", "CA", "AP")
GAME_INFO = (
    "AN", "BR", "BT", "CP", "DT", "EV", "GC", "GN", "HA", "KM", "ON", "OT", "PB", "PC", "PW", "RE",
    "RO", "RU", "SO", "TM", "US", "WR", "WT",
)  # fmt: skip
TEXTS = frozenset({"C", "GC", "N", "GN", "EV", "PB", "PW", "BR", "WR", "PC"})
"""The properties that hold free text, in which people type unescaped brackets."""
KNOWN = frozenset({
    *ROOT, *GAME_INFO, "B", "W", "AB", "AW", "AE", "PL", "TB", "TW", "C", "N", "BL", "WL", "OB",
    "OW", "CR", "SQ", "TR", "MA", "M", "SL", "LB", "L", "AR", "LN", "DD", "VW", "KA", "KJ", "KR",
    "KS",
})  # fmt: skip
# Old files spell a name out and mark its short form with capitals. Typed by hand, it may have none.
_SPELT_OUT = {
    "BLACK": "B", "BLUE": "B", "WHITE": "W", "RED": "W", "ADDBLACK": "AB", "ADDWHITE": "AW",
    "ADDEMPTY": "AE", "PLAYER": "PL", "PLAYERBLACK": "PB", "PLAYERWHITE": "PW", "RESULT": "RE",
    "SIZE": "SZ", "GAME": "GM", "FILEFORMAT": "FF", "RULES": "RU", "KOMI": "KM", "COMMENT": "C",
    "DATE": "DT", "EVENT": "EV",
}  # fmt: skip


@lru_cache(maxsize=256)
def standard_name(written: str) -> str:
    upper = written.upper()
    if upper in _SPELT_OUT or upper in KNOWN:
        return _SPELT_OUT.get(upper, upper)
    return re.sub("[a-z]+", "", written) or upper
