"""The backup file. Users keep these, so no field may be renamed or removed."""

import json
from collections.abc import Sequence
from typing import Annotated, TypeVar

from pydantic import BeforeValidator, Field, ValidationError

from kropki.app.errors import BadBackup
from kropki.app.fields import Body, Json, Name, Pair
from kropki.app.games.table.clocks import TimeControl
from kropki.app.games.table.requests import Level
from kropki.app.limits import MAX_BACKUP_ENTRIES, MAX_EXERCISES
from kropki.app.tokens import ID_PATTERN
from kropki.records.decoding import decode
from kropki.records.errors import RecordError
from kropki.records.field_faults import first_fault
from kropki.records.files import MAX_FILE_BYTES, MAX_FILE_MB
from kropki.records.json_text import parse_json
from kropki.records.messages import FileFault, JsonFault
from kropki.records.native import BACKUP_FORMAT, FORMAT

VERSION = 2

_Item = TypeVar("_Item")
_Entries = Annotated[list[_Item], Field(max_length=MAX_BACKUP_ENTRIES, fail_fast=True)]
_Exercises = Annotated[list[_Item], Field(max_length=MAX_EXERCISES, fail_fast=True)]
_UnixTime = Annotated[float, Field(ge=0)]
# A record stays text until its turn comes, since parsed it takes ten times the memory.
_RecordText = Annotated[str, BeforeValidator(lambda record: json.dumps(record))]


class SavedSeat(Body):
    level: Level | None = None
    """The computer's. None for a person."""


class SavedGame(Body):
    id: Annotated[str, Field(pattern=ID_PATTERN)]
    date: Annotated[str, Field(pattern="^([0-9]{4}-[0-9]{2}-[0-9]{2})?$")]
    updated: _UnixTime
    seats: Annotated[list[SavedSeat], Field(max_length=8, fail_fast=True)]
    clock: TimeControl | None
    abandoned: bool
    record: _RecordText


class Solved(Body):
    name: Annotated[str, Field(pattern="^(lesson|puzzle):[A-Za-z0-9:_-]{1,80}$")]
    added: _UnixTime


class SavedPuzzle(Body):
    depth: int
    number: Annotated[int, Field(ge=0, lt=2**31)]
    move: Pair | None
    best: Pair
    loss: float
    solved: bool
    added: _UnixTime


class SavedMistakes(Body):
    """The puzzles that came from the review of one game."""

    puzzles: _Exercises[SavedPuzzle]
    record: _RecordText


class SavedStudy(Body):
    name: Name
    updated: _UnixTime
    record: _RecordText


class Backup(Body):
    format: str
    version: int
    name: Name
    solved: _Exercises[Solved]
    games: _Entries[SavedGame]
    mistakes: _Entries[SavedMistakes]
    studies: _Entries[SavedStudy] = Field(default_factory=list)


def read_backup(content: bytes) -> Backup:
    """Its form is checked, but not yet the records in it."""
    if len(content) > MAX_FILE_BYTES:
        raise RecordError(FileFault.FILE_TOO_LARGE(limit=MAX_FILE_MB))
    text = decode(content)
    opening = text.lstrip()[:1]
    if opening != "{":
        raise RecordError(BadBackup.NOT_A_BACKUP() if opening else FileFault.FILE_EMPTY())
    data = parse_json(text)
    kind, version = data.get("format"), data.get("version")
    if kind != BACKUP_FORMAT:
        raise RecordError(BadBackup.ONE_GAME() if kind == FORMAT else BadBackup.NOT_A_BACKUP())
    if type(version) is not int or version < 1:
        raise RecordError(JsonFault.BAD_VERSION().at("version"))
    if version > VERSION:
        raise RecordError(BadBackup.NEWER_BACKUP(version=str(version)))
    try:
        return Backup.model_validate(data)
    except ValidationError as error:
        raise RecordError(first_fault(error.errors())) from None


def entry_text(entry: Json) -> str:
    return json.dumps(entry, ensure_ascii=False, separators=(",", ":"))


def write_backup(
    name: str,
    solved: Sequence[str],
    games: Sequence[str],
    mistakes: Sequence[str],
    studies: Sequence[str],
) -> str:
    """From the texts of the entries, each of which gets a line, so that a fault is easy to find."""
    lists = {"solved": solved, "games": games, "mistakes": mistakes}
    # With no studies it is a file of version 1, which older releases can import too.
    if studies:
        lists["studies"] = studies
    head = entry_text({"format": BACKUP_FORMAT, "version": 2 if studies else 1, "name": name})
    fields = (f'"{field}":[\n' + ",\n".join(entries) + "\n]" for field, entries in lists.items())
    return ",\n".join([head.removesuffix("}"), *fields]) + "}\n"
