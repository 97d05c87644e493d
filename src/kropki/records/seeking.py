"""Game N of a file, found without parsing again the games before it."""

import os
import stat
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from kropki.records.files import Entry, FilePath, choose_game, read_bytes, read_records
from kropki.records.record import Record

# FAT, the coarsest file system, gives the same time to two writes that are this close.
_TIME_RESOLUTION_NS = 2 * 10**9


@dataclass
class _Collection:
    data: bytes
    encoding: str | None
    readers: dict[int, Callable[[], Iterator[Entry]]]
    """For each game that has been reached, what reads the file from that game on."""
    stamp: tuple[int, ...] | None = None
    """The file's status, if any later write is sure to change it."""

    def entries_from(self, first: int) -> Iterator[Entry]:
        for number, entry in enumerate(self.readers[first](), first):
            if entry.onward:
                self.readers.setdefault(number, entry.onward)
            yield entry


_latest: dict[str, _Collection] = {}
"""The one file that is remembered, by its path."""


def seek_game(path: FilePath, game: int, encoding: str | None) -> Record:
    if type(game) is not int or game <= 1:
        return choose_game(read_records(read_bytes(path), encoding), game)
    collection = _collection(os.fspath(path), encoding)
    first = min(game, len(collection.readers))
    return choose_game(collection.entries_from(first), game, first)


def _collection(path: str, encoding: str | None) -> _Collection:
    known, status = _latest.get(path), Path(path).stat()
    stamp = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    if known and (known.stamp, known.encoding) == (stamp, encoding):
        return known
    settled = time.time_ns() - max(status.st_mtime_ns, status.st_ctime_ns) > _TIME_RESOLUTION_NS
    data = read_bytes(path)
    if not known or (known.data, known.encoding) != (data, encoding):
        known = _Collection(data, encoding, {1: partial(read_records, data, encoding)})
    known.stamp = stamp if settled and stat.S_ISREG(status.st_mode) else None
    _latest.clear()
    _latest[path] = known
    return known
