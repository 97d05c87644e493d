"""A collection as zips of records, each small enough to be imported again."""

import re

from kropki.app.collection.archives import write_zip
from kropki.app.collection.summary import Summary
from kropki.app.limits import MAX_ZIP_ENTRIES
from kropki.records.files import MAX_FILE_BYTES

_PART_BYTES = MAX_FILE_BYTES - 2**20
_ENTRY_BYTES = 500
"""The most that a zip needs for an entry's headers, which hold its name twice."""


def in_parts(games: list[Summary]) -> list[list[Summary]]:
    """In the order of their ids, so that the store can read each part as one range."""
    parts: list[list[Summary]] = []
    size = 0
    for game in sorted(games, key=lambda game: game.id):
        size += game.size + _ENTRY_BYTES
        if not parts or size > _PART_BYTES or len(parts[-1]) == MAX_ZIP_ENTRIES:
            parts.append([])
            size = game.size + _ENTRY_BYTES
        parts[-1].append(game)
    return parts


def write_part(games: list[Summary], records: dict[str, bytes]) -> bytes:
    kept = (game for game in games if game.id in records)
    return write_zip((_file_name(game, records[game.id]), records[game.id]) for game in kept)


def _file_name(game: Summary, record: bytes) -> str:
    words = re.findall(r"\w+", " ".join([game.date, *(name[:20] for name in game.names[:2])]))
    return "-".join([*words, game.id[:12]]) + (".json" if record.startswith(b"{") else ".sgf")
