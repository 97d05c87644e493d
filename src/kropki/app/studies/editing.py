"""What the study board's editor needs from the referee: new set-ups, and possible results."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from kropki.app.fields import Json
from kropki.app.studies.board import Continuation, continued, read_record, read_request
from kropki.records.native import from_data, move_data, to_data
from kropki.records.record import Line, Record, Step
from kropki.records.replay import position
from kropki.rules.errors import IllegalMoveError
from kropki.rules.move import Action, Move
from kropki.rules.openings import StartDot
from kropki.rules.referee import Referee

_ENDINGS_BY_A_PLAYER: tuple[Action, ...] = ("resign", "timeout", "ground", "verdict")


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
