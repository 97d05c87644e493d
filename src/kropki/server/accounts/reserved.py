"""The names that the page itself gives, in any of its languages, and which no member may have."""

import json
from functools import cache
from pathlib import Path

from kropki.server.people.names import NameKeys, name_keys

_WORDS = Path(__file__).parents[2] / "web" / "words"


def is_reserved(keys: NameKeys) -> bool:
    return not _reserved().isdisjoint(keys)


@cache
def _reserved() -> set[str]:
    names = {"Kropki"}
    for file in _WORDS.glob("*.json"):
        words = json.loads(file.read_bytes())
        colours = [text for key, text in words.items() if key.startswith("colour.")]
        computers = [words["computer"].format(level=level) for level in range(1, 9)]
        names |= {*colours, *computers, words["seat.computer"], words["club.nameless"]}
        names |= {f"{computer} ({colour})" for computer in computers for colour in colours}
    return {key for name in names for key in name_keys(name)}
