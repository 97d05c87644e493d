"""The study board's jobs: the page holds the record, and asks what the referee makes of it.

Large requests and answers travel as JSON text, so that the server need not look into them.
"""

import json
from dataclasses import replace
from itertools import islice
from typing import Any, TypeVar

from pydantic import ValidationError

from kropki.records.errors import RecordError
from kropki.records.files import choose_game, read_records, render
from kropki.records.json_text import check_json_size
from kropki.records.marks import marks_at
from kropki.records.native import first_fault, from_data, move_data, to_data
from kropki.records.record import Address, Record, Step, moves_of
from kropki.records.replay import position, take_step
from kropki.records.summary import summarise
from kropki.rules.errors import IllegalMoveError
from kropki.rules.move import Move, as_circuits
from kropki.rules.point import Point
from kropki.rules.referee import Referee
from kropki.rules.settings import Settings
from kropki.server.advice import Draft, try_draft
from kropki.server.limits import MAX_EARLIER_BYTES
from kropki.server.position import Changes, standing
from kropki.server.tables.requests import Body, SeatNumber, TableRequest

Json = dict[str, Any]
_GAMES_A_PAGE = 500
_MAX_MARKS = 200_000
"""In one answer. A few bytes of SGF can mark the whole sheet, at every step."""


class Studied(Body):
    record: Json


class _Continued(Studied):
    player: SeatNumber | None = None
    """Who moves next in a tournament record, whose colours need not alternate."""


class _Tried(_Continued):
    turn: Draft


class _PlayedOn(_Continued):
    table: TableRequest


Request = TypeVar("Request", bound=Studied)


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
            faults.append(str(error))
        if len(games) > 1 or faults or skip:
            page = {
                "games": games[:_GAMES_A_PAGE],
                "skipped": skip,
                "earlier": max(0, skip - _GAMES_A_PAGE) if skip else None,
                "later": skip + _GAMES_A_PAGE if len(games) > _GAMES_A_PAGE else None,
            }
            return json.dumps(page | {"warnings": faults})
    record = choose_game(read_records(data, encoding), game or 1)
    return json.dumps({"record": to_data(record), "warnings": record.warnings})


def frames(body: bytes, known: int) -> str:
    """The start and the position after each step, as changes, without the first `known`.

    They stop before an illegal step, which a variation from a file may hold. A frame's `marks` are
    null once the answer has too many.
    """
    record = from_data(read_request(body, Studied).record)
    referee, changes = position(record, Address(0, 0)), Changes()
    shown, fault, marks_left = [], None, _MAX_MARKS
    for depth, step in enumerate([None, *record.main_line]):
        try:
            if step:
                take_step(referee, step)
        except IllegalMoveError as error:
            fault = error.cause
            break
        if depth >= known:
            marks = marks_at(record, Address(0, depth)) if marks_left > 0 else None
            marks_left -= len(marks or ())
            view = summarise(referee) | standing(referee)
            shown.append({"view": view, "marks": marks, **changes.of(referee)})
        elif depth == known - 1:
            changes.of(referee)
    return json.dumps({"frames": shown, "fault": fault})


def try_move(body: bytes) -> str:
    """A new move as a step of the record."""
    tried = read_request(body, _Tried)
    move = Move(Point(*tried.turn.point), as_circuits(tried.turn.circuits))
    return json.dumps(move_data(_continued(from_data(tried.record), tried.player).play(move)))


def draft(body: bytes) -> str:
    tried = read_request(body, _Tried)
    return json.dumps(try_draft(_continued(from_data(tried.record), tried.player), tried.turn))


def _continued(record: Record, player: int | None) -> Referee:
    """The game at the record's end, with the turn given to `player` where the rules allow it."""
    referee = position(record)
    if referee.rules.tournament and player in (0, 1):
        referee.turn = player
    return referee


def export(body: bytes, kind: str, at: Address, numbers: bool) -> bytes:
    record = from_data(read_request(body, Studied).record)
    if at.line >= len(record.lines) or at.depth > len(record.lines[at.line].steps):
        raise RecordError("the record has no such position")
    return render(record, kind, at, numbers=numbers)


def export_table(data: Json, kind: str) -> bytes:
    return render(from_data(data), kind)


def unfinished_game(body: bytes) -> tuple[Settings, list[Json], TableRequest]:
    """The settings and the steps from which a table can play on, and the table that is asked."""
    request = read_request(body, _PlayedOn)
    if request.table.rated:
        raise RecordError("a rated game cannot start from a record")
    record = from_data(request.record)
    shown = _continued(record, request.player)
    if shown.outcome:
        raise RecordError("the game is over at this position: step back to play on")
    _hand_turn_to(record, shown.turn)
    kept = ("player", "action", "point", "circuits", "comment", "joined", "implied")
    steps = (step for step in to_data(record)["moves"] if "player" in step)
    earlier = [{key: step[key] for key in kept if key in step} for step in steps]
    if len(json.dumps(earlier)) > MAX_EARLIER_BYTES:
        limit = f"{MAX_EARLIER_BYTES >> 20} MB"
        raise RecordError(f"a table can play on from at most {limit} of moves and comments")
    return record.settings, earlier, request.table


def _hand_turn_to(record: Record, player: int) -> None:
    """Change a record so that its moves alone, which are all that a table keeps, give that turn."""
    moves = list(moves_of(record.main_line))
    if not moves:
        record.settings = replace(record.settings, first=player)
        return
    referee = Referee(record.settings, moves)
    # A dot that the file sets up between moves takes a turn at a table, but not in the record.
    if referee.turn == position(record).turn == player:
        return
    if not referee.rules.tournament:
        raise RecordError("a table cannot play on from a paper game whose players move out of turn")
    # A turn with no dot and no ring, which unlike a pass is legal under every tournament rule.
    idle = referee.replay(Move(action="lines", player=1 - player))
    record.main_line.append(Step(idle, joined=True))


def read_request(body: bytes, form: type[Request]) -> Request:
    check_json_size(body)
    try:
        return form.model_validate_json(body)
    except ValidationError as error:
        raise RecordError(first_fault(error.errors())) from None
