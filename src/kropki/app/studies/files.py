"""Files into the study board, and out of it."""

import json
from itertools import islice
from typing import Annotated

from pydantic import Field

from kropki.app.errors import BadRequest
from kropki.app.fields import Format, Pair
from kropki.app.studies.board import RecordRequest, read_record, read_request
from kropki.records.errors import RecordError
from kropki.records.files import choose_game, read_records, render
from kropki.records.native import from_data, to_data
from kropki.records.pictures.diagram import MAX_CAPTION_LENGTH, Diagram
from kropki.records.record import Address
from kropki.rules.point import Point

_GAMES_A_PAGE = 500


class _DiagramRequest(RecordRequest):
    corners: tuple[Pair, Pair] | None = None
    first: Annotated[int, Field(ge=1)] | None = None
    renumber: bool = False
    caption: Annotated[str, Field(max_length=MAX_CAPTION_LENGTH)] = ""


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


def diagram(body: bytes, kind: Format) -> bytes:
    """A diagram of the position at a record's end."""
    asked = read_request(body, _DiagramRequest)
    corners = (Point(*asked.corners[0]), Point(*asked.corners[1])) if asked.corners else None
    chosen = Diagram(corners, asked.first, asked.renumber, caption=asked.caption)
    return render(from_data(asked.record), kind, diagram=chosen)
