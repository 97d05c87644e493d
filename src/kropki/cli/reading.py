"""Reading a record for a command, with its warnings on standard error."""

from collections.abc import Iterator
from pathlib import Path

from kropki.cli.terminal import complain
from kropki.records.errors import RecordError
from kropki.records.files import Entry, choose_game, naming, read_bytes, read_records
from kropki.records.record import Address, Record


def read_one_game(path: Path, game: int | None, encoding: str | None) -> Record:
    with naming(path):
        entries = read_records(read_bytes(path), encoding)
        record = choose_game(entries, 1 if game is None else game)
    if game is None and _has_more(entries):
        complain(f"{path}: this is the first of several games; choose another with --game N")
    report_warnings(path, record)
    return record


def _has_more(entries: Iterator[Entry]) -> bool:
    try:
        return next(entries, None) is not None
    except RecordError:
        return True


def report_warnings(path: Path | str, record: Record) -> None:
    for warning in record.warnings:
        complain(f"{path}: warning: {warning}")


def position_after(record: Record, moves: int | None) -> Address:
    try:
        return record.end if moves is None else record.after_move(moves)
    except IndexError as error:
        raise RecordError(str(error)) from None
