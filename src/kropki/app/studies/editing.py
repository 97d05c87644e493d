"""What the study board's editor needs from the referee: set-ups, legal edits, possible results."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from kropki.app.fields import Json
from kropki.app.studies.board import (
    Continuation,
    RecordRequest,
    continued,
    read_record,
    read_request,
)
from kropki.records.errors import RecordError
from kropki.records.messages import Place
from kropki.records.native import from_data, move_data, to_data
from kropki.records.record import MAX_STEPS, Address, Line, Record, Step, count_moves
from kropki.records.replay import illegal_steps, position
from kropki.rules.errors import IllegalMoveError
from kropki.rules.messages import General
from kropki.rules.move import Action, Move
from kropki.rules.openings import StartDot
from kropki.rules.referee import Referee

_ENDINGS_BY_A_PLAYER: tuple[Action, ...] = ("resign", "timeout", "ground", "verdict")


class _Edit(RecordRequest):
    former_setup: list[Json]


def as_setup(body: bytes) -> str:
    """A new record whose start dots are those at a record's end.

    It is not `exact` if the territories differ, as those drawn by hand on paper do.
    """
    request = read_request(body, Continuation)
    game = continued(from_data(request.record), request.player)
    played = (StartDot(move.player or 0, move.point) for move in game.moves if move.point)
    settings = replace(game.settings, setup=(*game.settings.setup, *played), first=game.turn)
    steps = []
    if game.rules.tournament and game.rules.by_hand and game.sheet.rings:
        rings = tuple(map(game.sheet.circuit, game.sheet.rings))
        steps.append(Step(Move(None, rings, "lines", 1 - game.turn), joined=True))
    record = Record(settings, [Line(None, steps)])
    start = position(record)
    exact = start.sheet.held == game.sheet.held and start.area == game.area
    return json.dumps({"record": to_data(record), "exact": exact})


def check_edit(body: bytes) -> str:
    """Refuse a record with an illegal move, but for one that a variation had before the edit."""
    edit = read_request(body, _Edit)
    record = from_data(edit.record)
    position(record)
    if faults := illegal_steps(record):
        before = illegal_steps(from_data(edit.record | {"setup": edit.former_setup}))
        stops = dict(before.keys())
        for address, cause in faults.items():
            # A variation that stopped earlier hid the later steps, and the lines that leave them.
            if not _lies_past(record, address, stops):
                move = General.MOVE(number=count_moves(record.steps_to(address)))
                raise RecordError(cause.at(move).at(Place.INSIDE_VARIATION()))
    return "{}"


def _lies_past(record: Record, address: Address | None, stops: dict[int, int]) -> bool:
    while address and address.depth < stops.get(address.line, MAX_STEPS):
        address = record.lines[address.line].start
    return address is not None


def endings(body: bytes) -> str:
    """The ways in which the main line can end, and `at` which index its ending stands or would.

    The first has no move: it leaves the game as its dots have it.
    """
    record = read_record(body)
    referee, steps = position(record), record.main_line
    at, tried = len(steps), list(_ending_moves(record.settings.players))
    last = referee.moves[-1] if referee.moves else None
    if referee.outcome and last and last.action in ("finish", *_ENDINGS_BY_A_PLAYER):
        at = max(index for index, step in enumerate(steps) if step.move)
        tried.append(referee.undo())
    found = [_ending(referee, None)]
    for move in dict.fromkeys(tried):
        with suppress(IllegalMoveError):
            played = referee.replay(move)
            if referee.outcome:
                found.append(_ending(referee, played))
            referee.undo()
    return json.dumps({"at": at, "endings": found})


def _ending_moves(players: int) -> Iterator[Move]:
    yield Move(action="finish")
    for action in _ENDINGS_BY_A_PLAYER:
        yield from (Move(action=action, player=player) for player in range(players))
    yield Move(action="verdict")


def _ending(referee: Referee, move: Move | None) -> Json:
    outcome = referee.outcome
    return {"move": move and move_data(move), "outcome": outcome and outcome._asdict()}
