"""Opening a table at a position of a record."""

import json
from dataclasses import replace

from kropki.app.errors import BadRequest
from kropki.app.games.actions import Games
from kropki.app.games.table import events
from kropki.app.games.table.requests import TableRequest
from kropki.app.games.table.settings import table_settings
from kropki.app.limits import MAX_RECORD_BYTES
from kropki.app.studies.board import Continuation, continued, read_request
from kropki.records.errors import RecordError
from kropki.records.native import from_data, to_data
from kropki.records.record import Record, Step, moves_of
from kropki.records.replay import position
from kropki.rules.move import Move
from kropki.rules.referee import Referee
from kropki.rules.settings import Settings


class _PlayOn(Continuation):
    table: TableRequest


async def play_on(games: Games, visitor: str, body: bytes, key: str | None = None) -> str:
    """The new table's id."""
    settings, steps, table = await games.host.workers.run(visitor, _unfinished_game, body)
    return await games.open_table(table_settings(settings, table, visitor), key, steps)


def _unfinished_game(body: bytes) -> tuple[Settings, list[events.Step], TableRequest]:
    """The settings and the steps from which a table can play on, and the request for that table."""
    request = read_request(body, _PlayOn)
    if request.table.rated:
        raise RecordError(BadRequest.RATED_RECORD())
    record = from_data(request.record)
    shown = continued(record, request.player)
    if shown.outcome:
        raise RecordError(BadRequest.POSITION_OVER())
    _hand_turn_to(record, shown.turn)
    kept = ("player", "action", "point", "circuits", "comment", "joined", "implied")
    steps = (step for step in to_data(record)["moves"] if "player" in step)
    earlier = [{key: step[key] for key in kept if key in step} for step in steps]
    if len(json.dumps(earlier)) > MAX_RECORD_BYTES:
        raise RecordError(BadRequest.TOO_LONG_TO_PLAY(limit=MAX_RECORD_BYTES >> 20))
    return record.settings, [events.Step(**step) for step in earlier], request.table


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
        raise RecordError(BadRequest.OUT_OF_TURN())
    # A turn with no dot and no ring, which unlike a pass is legal under every tournament rule.
    idle = referee.replay(Move(action="lines", player=1 - player))
    record.main_line.append(Step(idle, joined=True))
