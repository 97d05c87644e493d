"""The positions of a record, and new moves tried in it."""

import json
from typing import TypeVar

from pydantic import ValidationError

from kropki.app.fields import Body, Json, SeatNumber
from kropki.app.games.previews import Draft, try_draft
from kropki.app.position import Changes, standing
from kropki.records.errors import RecordError
from kropki.records.field_faults import first_fault
from kropki.records.json_text import check_json_size
from kropki.records.native import from_data, move_data
from kropki.records.record import Address, Record
from kropki.records.replay import position, take_step
from kropki.records.summary import summarise
from kropki.rules.errors import IllegalMoveError
from kropki.rules.move import Move, as_circuits
from kropki.rules.point import Point
from kropki.rules.referee import Referee


class RecordRequest(Body):
    record: Json


class Continuation(RecordRequest):
    player: SeatNumber | None = None
    """Who moves next in a tournament record, whose colours need not alternate."""


class _NewMove(Continuation):
    turn: Draft


Request = TypeVar("Request", bound=RecordRequest)


def frames(body: bytes, known: int) -> str:
    """The start and the position after each step, as changes, without the first `known`.

    They stop before an illegal step, which a variation from a file may hold.
    """
    record = read_record(body)
    referee, changes = position(record, Address(0, 0)), Changes()
    shown, fault = [], None
    for depth, step in enumerate([None, *record.main_line]):
        try:
            if step:
                take_step(referee, step)
        except IllegalMoveError as error:
            fault = error.cause.data()
            break
        if depth >= known:
            view = summarise(referee) | standing(referee)
            shown.append({"view": view, **changes.of(referee)})
        elif depth == known - 1:
            changes.of(referee)
    return json.dumps({"frames": shown, "fault": fault})


def try_move(body: bytes) -> str:
    """A new move as a step of the record."""
    tried = read_request(body, _NewMove)
    move = Move(Point(*tried.turn.point), as_circuits(tried.turn.circuits))
    return json.dumps(move_data(continued(from_data(tried.record), tried.player).play(move)))


def draft(body: bytes) -> str:
    tried = read_request(body, _NewMove)
    return json.dumps(try_draft(continued(from_data(tried.record), tried.player), tried.turn))


def continued(record: Record, player: int | None) -> Referee:
    """The game at the record's end, with the turn given to `player` where the rules allow it."""
    return with_turn(position(record), player)


def with_turn(referee: Referee, player: int | None) -> Referee:
    if referee.rules.tournament and player in (0, 1):
        referee.turn = player
    return referee


def read_record(body: bytes) -> Record:
    return from_data(read_request(body, RecordRequest).record)


def read_request(body: bytes, form: type[Request]) -> Request:
    check_json_size(body)
    try:
        return form.model_validate_json(body)
    except ValidationError as error:
        raise RecordError(first_fault(error.errors())) from None
