"""The work on one batch: from its files to games that are ready to be stored."""

import base64
import codecs
import json
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from kropki.app.collection.batches import (
    BATCH_FILES,
    File,
    Unpacker,
    cut_into_games,
    in_batches,
    read_batch,
    write_batch,
)
from kropki.app.collection.index import build_index
from kropki.app.collection.store import StoredGame
from kropki.app.collection.summary import Summary, folded, read_date, write_summary
from kropki.app.errors import BadImport
from kropki.app.fields import Json
from kropki.app.limits import MAX_COLLECTED_GAME_MB, MAX_COLLECTED_STEPS, MAX_NAME
from kropki.app.tokens import digest
from kropki.records.errors import RecordError
from kropki.records.files import read_records
from kropki.records.info import read_info
from kropki.records.marks import SHAPES
from kropki.records.native import to_data
from kropki.records.record import Record, Step, count_moves, moves_of
from kropki.rules.messages import Message

ID_LENGTH = 32
_MAX_NAMED_FAULTS = 2 * BATCH_FILES


class Imported(NamedTuple):
    games: list[StoredGame]
    if_skipped: list[Json]
    """For each game, the message that names it if it is a duplicate with notes of its own."""
    failed: int
    faults: list[Json]
    """The messages of the first failures."""
    batches: list[Json]
    """If it was cut into smaller ones, each with its `body` in base64. It then has no `games`."""


def import_batch(body: bytes, upload: str) -> Imported:
    unpacker = Unpacker()
    for file in read_batch(body):
        unpacker.add(file)
    batches, faults = in_batches(unpacker.files), unpacker.faults
    games, if_skipped, smaller = list[StoredGame](), list[Json](), []
    if len(batches) > 1:
        smaller = [_for_the_page(batch) for batch in batches]
    else:
        for game in (game for file in unpacker.files for game in cut_into_games(file)):
            found = list(_read_games(game, upload))
            if game.line > 1 and len(faults) < _MAX_NAMED_FAULTS and _has_fault(found):
                # A fault must name its line in the whole file, so the lines before are put back.
                text = b"\n" * (game.line - 1) + game.data.removeprefix(codecs.BOM_UTF8)
                found = list(_read_games(game._replace(data=text), upload))
            games += (item for item in found if isinstance(item, StoredGame))
            skipped = game.fault(BadImport.OTHER_NOTES()).data()
            if_skipped += [skipped] * (len(games) - len(if_skipped))
            faults += (game.fault(item) for item in found if isinstance(item, Message))
    named = [fault.data() for fault in islice(faults, _MAX_NAMED_FAULTS)]
    return Imported(games, if_skipped, len(faults), named, smaller)


def _for_the_page(batch: list[File]) -> Json:
    names = list(dict.fromkeys(file.name for file in batch))
    return {"names": names, "body": base64.b64encode(write_batch(batch)).decode()}


def _has_fault(found: list[StoredGame | Message]) -> bool:
    return any(isinstance(item, Message) for item in found)


def _read_games(file: File, upload: str) -> Iterator[StoredGame | Message]:
    """There is one, unless a game is too damaged for `cut_into_games` to see where it starts."""
    try:
        entries = list(read_records(file.data, "utf-8" if file.is_sgf else None))
    except RecordError as error:
        yield error.message
        return
    sgf = file.data.removeprefix(codecs.BOM_UTF8) if file.is_sgf and len(entries) == 1 else None
    for entry in entries:
        try:
            yield _stored(entry.parse(), sgf, upload)
        except RecordError as error:
            yield error.message


def _stored(record: Record, sgf: bytes | None, upload: str) -> StoredGame:
    """An SGF game is kept as it was written, and any other as our JSON."""
    text = sgf.strip() if sgf else json.dumps(to_data(record), ensure_ascii=False).encode()
    if len(record.main_line) > MAX_COLLECTED_STEPS or len(text) > MAX_COLLECTED_GAME_MB * 2**20:
        limits = {"limit": MAX_COLLECTED_GAME_MB, "moves": MAX_COLLECTED_STEPS}
        raise RecordError(BadImport.COLLECTED_TOO_LARGE(**limits))
    index, referee = build_index(record)
    settings, outcome = record.settings, referee.outcome
    names = tuple(name[:MAX_NAME] for name in settings.names)
    day = read_date(read_info(record, outcome).get("date", ""))
    sheet = f"{settings.width}×{settings.height}"
    # Notes, variations and the way in which a file is written make no other game of it.
    identity = [
        [sheet, settings.rules.name, day, [folded(name).split() for name in names]],
        sorted(settings.setup),
        [(move.player, move.point) for move in moves_of(record.main_line) if move.point],
    ]
    summary = Summary(
        # Stores read ranges of ids, and only digits sort alike in every database's language.
        id=f"{int(digest(json.dumps(identity)), 16) % 10**ID_LENGTH:0{ID_LENGTH}}",
        names=names,
        date=day,
        rules=settings.rules.name,
        sheet=sheet,
        moves=count_moves(record.main_line),
        winners=outcome.winners if outcome else (),
        size=len(text),
        upload=upload,
        notes=_notes_digest(record),
    )
    return StoredGame(summary.id, write_summary(summary), text, index)


def _notes_digest(record: Record) -> str:
    holders: list[Record | Step] = [record, *(s for line in record.lines for s in line.steps)]
    notes = [
        *(holder.comment.split() for holder in holders if holder.comment),
        *((n, sorted(h.sgf[n])) for h in holders if h.sgf for n in SHAPES if n in h.sgf),
        *([move.point for move in moves_of(line.steps)] for line in record.lines[1:]),
    ]
    return digest(json.dumps(notes))[:12] if notes else ""
