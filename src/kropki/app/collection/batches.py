"""Files on their way into a collection, in batches that take about a second to import.

A batch is a line of JSON that lists its files, and then their bytes. The page makes batches of the
files that it is given. The host cuts one that holds more work, such as a zip, into smaller ones,
which the page sends in turn. So the host keeps nothing between requests, and stopping is simply
sending no more.
"""

import codecs
import gzip
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Annotated, NamedTuple

from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import to_json

from kropki.app.collection.archives import Zip, is_system_file, is_zip
from kropki.app.errors import BadImport
from kropki.app.fields import Body
from kropki.app.limits import (
    MAX_COLLECTED_GAME_MB,
    MAX_COLLECTED_GAMES,
    MAX_COLLECTED_STEPS,
    MAX_ZIP_MB,
)
from kropki.records.decoding import decode
from kropki.records.errors import RecordError
from kropki.records.field_faults import first_fault
from kropki.records.files import MAX_FILE_BYTES, unpacked
from kropki.records.messages import FileFault
from kropki.records.sav import is_sav
from kropki.rules.messages import Message

BATCH_BYTES, BATCH_FILES = 64 * 1024, 100
"""As in the page's `collection/importing.js`. A single file may be larger."""
_GZIP_SIGNATURE = b"\x1f\x8b"
_MAX_NAME = 200
_MAX_HEADER = BATCH_FILES * 2000
# Only a game's first node has these properties. Finding them is far quicker than parsing.
_GAME_START = re.compile(
    r"\(\s*+;\s*+(?:[a-z]++\s*+(?:\[[^\[\]]*+\]\s*+)++)*?(?:FF|GM|SZ)\s*+\[[^\[\]\\]*+\]", re.I
)
_DECLARED_ENCODING = re.compile(r"(?<![a-z])CA\s*+\[[\w\s-]*+\]", re.I)


class File(NamedTuple):
    name: str
    data: bytes
    game: int = 0
    """Its number, if it is one game that was cut from a file of several."""
    line: int = 1
    """Where in that file it starts."""
    is_sgf: bool = False
    """Whether `cut_into_games` has made it."""

    def fault(self, cause: Message) -> Message:
        if self.game:
            cause = cause.at(BadImport.GAME_NUMBER(number=self.game))
        return cause.at(self.name)


class _Listed(Body):
    name: str
    size: Annotated[int, Field(ge=0)]
    game: Annotated[int, Field(ge=0, le=MAX_FILE_BYTES)] = 0
    line: Annotated[int, Field(ge=1, le=MAX_FILE_BYTES)] = 1


_HEADER = TypeAdapter[list[_Listed]](Annotated[list[_Listed], Field(max_length=BATCH_FILES)])


def read_batch(body: bytes) -> list[File]:
    header, _, content = unpacked(body).partition(b"\n")
    try:
        listing = _HEADER.validate_json(header[:_MAX_HEADER])
    except ValidationError as error:
        raise RecordError(first_fault(error.errors())) from None
    files, start = [], 0
    for listed in listing:
        data = content[start : (start := start + listed.size)]
        files.append(File(_shortened(listed.name), data, listed.game, listed.line))
    if start != len(content):
        raise RecordError(BadImport.BATCH_DAMAGED())
    return files


def write_batch(files: list[File]) -> bytes:
    listing = [{"name": f.name, "size": len(f.data), "game": f.game, "line": f.line} for f in files]
    return gzip.compress(b"".join([to_json(listing), b"\n", *(file.data for file in files)]), 6)


def in_batches(files: list[File]) -> list[list[File]]:
    batches: list[list[File]] = []
    size = 0
    for file in files:
        size += len(file.data)
        if not batches or size > BATCH_BYTES or len(batches[-1]) == BATCH_FILES:
            batches.append([])
            size = len(file.data)
        batches[-1].append(file)
    return batches


class Unpacker:
    """Opens zips, and cuts large files into their games, all within one limit."""

    def __init__(self) -> None:
        self.files: list[File] = []
        self.faults: list[Message] = []
        self._room = MAX_ZIP_MB * 2**20

    def add(self, file: File) -> None:
        if is_system_file(file.name):
            return
        with self._naming(file):
            if not is_zip(file.data):
                self._add_records(file)
                return
            archive = Zip(file.data)
            self._spend(archive.size)
            for name, entry in archive.entries:
                inner = File(_shortened(f"{file.name}/{name}"), b"")
                with self._naming(inner):
                    self._add_records(inner._replace(data=archive.read(entry)))

    def _add_records(self, file: File) -> None:
        if file.data.startswith(_GZIP_SIGNATURE):
            # The most that it may hold is paid first, since finding its size is the costly part.
            self._spend(MAX_FILE_BYTES)
            self._room += MAX_FILE_BYTES - len(unpacked(file.data))
        elif len(file.data) <= BATCH_BYTES:
            self.files.append(file)
            return
        for game in cut_into_games(file):
            if len(self.files) >= MAX_COLLECTED_GAMES:
                raise RecordError(BadImport.FILE_TOO_MANY_GAMES(limit=MAX_COLLECTED_GAMES))
            if len(game.data) > MAX_COLLECTED_GAME_MB * 2**20:
                self.faults.append(game.fault(_why_too_large(game)))
            else:
                self.files.append(game)

    def _spend(self, size: int) -> None:
        if size > self._room:
            raise RecordError(FileFault.UNPACKED_TOO_LARGE(limit=MAX_ZIP_MB))
        self._room -= size

    @contextmanager
    def _naming(self, file: File) -> Iterator[None]:
        try:
            yield
        except RecordError as error:
            self.faults.append(file.fault(error.message))


def cut_into_games(file: File) -> Iterator[File]:
    """The games of an SGF file, each in UTF-8 with a byte-order mark. Any other file as it is."""
    data = unpacked(file.data)
    # Each would be unpacked again in the next batch, and an archive can hold itself.
    if is_zip(data) or data.startswith(_GZIP_SIGNATURE):
        raise RecordError(BadImport.ZIP_NESTED())
    text = "" if is_sav(data) else decode(data)
    starts = [] if _is_json(text) else [found.start() for found in _GAME_START.finditer(text)]
    if not starts:
        yield file._replace(data=data)
        return
    line = file.line
    for number, (start, end) in enumerate(pairwise([0, *starts[1:], len(text)]), 1):
        game = codecs.BOM_UTF8 + _declaring_utf8(text[start:end]).encode()
        yield File(file.name, game, number if len(starts) > 1 else file.game, line, is_sgf=True)
        line += text.count("\n", start, end)


def _is_json(text: str) -> bool:
    return text.lstrip().startswith(("{", "```json"))


def _declaring_utf8(game: str) -> str:
    """Other programs go by `CA`, and take a game that has none for Latin-1."""
    if game.isascii():
        return game
    declared, count = _DECLARED_ENCODING.subn("CA[UTF-8]", game, count=1)
    return declared if count else _GAME_START.sub(r"\g<0>CA[UTF-8]", game, count=1)


def _why_too_large(file: File) -> Message:
    if file.is_sgf or _is_json(file.data[:100].decode("utf-8-sig", "replace")):
        return BadImport.COLLECTED_TOO_LARGE(limit=MAX_COLLECTED_GAME_MB, moves=MAX_COLLECTED_STEPS)
    return FileFault.NOT_A_RECORD()


def _shortened(name: str) -> str:
    return name if len(name) <= _MAX_NAME else "…" + name[1 - _MAX_NAME :]
