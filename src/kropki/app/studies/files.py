"""Files into the study board, and out of it."""

import json
from itertools import islice

from kropki.app.errors import BadRequest
from kropki.app.fields import Format
from kropki.app.studies.board import read_record
from kropki.records.errors import RecordError
from kropki.records.files import choose_game, read_records, render
from kropki.records.native import to_data
from kropki.records.record import Address

_GAMES_A_PAGE = 500


def open_file(data: bytes, game: int | None, encoding: str | None, skip: int) -> str:
    """A game's record, or the games to choose from if the file has several and none is named.

    The list is one page long, and starts after the first `skip` games.
    """
    if game is None:
        games, faults = [], []
        try:
            for entry in islice(read_records(data, encoding), skip, skip + _GAMES_A_PAGE + 1):
                games.append({"names": entry.names, "date": entry.date, "result": entry.result})
        except RecordError as error:
            if not games:
                raise
            faults.append(error.message.data())
        if len(games) > 1 or faults or skip:
            page = {
                "games": games[:_GAMES_A_PAGE],
                "skipped": skip,
                "earlier": max(0, skip - _GAMES_A_PAGE) if skip else None,
                "later": skip + _GAMES_A_PAGE if len(games) > _GAMES_A_PAGE else None,
            }
            return json.dumps(page | {"warnings": faults})
    record = choose_game(read_records(data, encoding), game or 1)
    warnings = [warning.data() for warning in record.warnings]
    return json.dumps({"record": to_data(record), "warnings": warnings})


def export(body: bytes, kind: Format, at: Address, numbers: bool) -> bytes:
    record = read_record(body)
    if at.line >= len(record.lines) or at.depth > len(record.lines[at.line].steps):
        raise RecordError(BadRequest.NO_SUCH_POSITION())
    return render(record, kind, at, numbers=numbers)
