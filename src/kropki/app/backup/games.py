"""A stored table as an entry of a backup, and the reverse."""

import hashlib
import json
import string
from collections.abc import Iterator, Sequence

from pydantic import TypeAdapter, ValidationError

from kropki.app.backup.file import SavedGame, entry_text
from kropki.app.errors import BadBackup, BadRequest
from kropki.app.fields import Json, Name
from kropki.app.games.store import Change
from kropki.app.games.table import events as ev
from kropki.app.games.table.settings import Seat, TableSettings, settings_data
from kropki.app.games.table.state import Table
from kropki.app.limits import MAX_CIRCUIT_DOTS, MAX_RECORD_BYTES, MAX_TABLE_EVENTS
from kropki.app.tokens import digest
from kropki.records.errors import RecordError
from kropki.records.field_faults import first_fault
from kropki.records.native import from_data, move_data
from kropki.records.record import Record
from kropki.records.replay import position
from kropki.rules.errors import IllegalMoveError
from kropki.rules.messages import General

_ID_LETTERS = string.ascii_letters + string.digits + "-_"
_NAMES = TypeAdapter(list[dict[str, Name]])


def translate_id(game_id: str, visitor: str) -> str:
    """A table's id in the visitor's backup, and from that id the table's again.

    So a game has one id in every file, on whichever host it was saved. Yet two people who import
    one file on one server get a table each, as the id is XORed with a hash of the visitor's.
    """
    mask = hashlib.sha256(visitor.encode()).digest()
    pairs = zip(map(_ID_LETTERS.index, game_id), mask, strict=False)
    return "".join(_ID_LETTERS[letter ^ (byte % 64)] for letter, byte in pairs)


def saved_game(visitor: str, listing: Json, settings: Json, events: list[Json]) -> str | None:
    """None if the table is damaged. It is not replayed, as that would make a backup slow."""
    try:
        known = TableSettings.model_validate(settings)
        *_, steps = _lines_played(events)
    except ValidationError:
        return None
    seats = listing["seats"]
    record = known.game | {
        "players": [{"name": seat["name"]} for seat in seats],
        "moves": [step.model_dump(mode="json", exclude_defaults=True) for step in steps],
    }
    entry = {
        "id": translate_id(listing["id"], visitor),
        "date": known.date,
        "updated": listing["updated"],
        # A computer that only stands in for a person gives the seat back.
        "seats": [{"level": None if seat["visitor"] else seat["level"]} for seat in seats],
        "clock": listing["clock"],
        "abandoned": listing["ending"] == "abandoned",
        "record": record,
    }
    return entry_text(entry)


def id_for_copy(game: SavedGame, game_id: str, events: list[Json]) -> str | None:
    """None if the table with these events has had all the game's moves, if only before a takeback.

    The id depends on the moves only up to the first that the table has never had, so a later
    backup of the same line of play finds the same copy. A deleted table comes back as a copy too.
    """
    if any(event.get("kind") == ev.Deleted().kind for event in events):
        return digest(f"{game_id} deleted")[:22]
    moves = [step.move for step in _steps(from_data(json.loads(game.record)))]
    shared = 0
    try:
        for line in _lines_played(events):
            pairs = enumerate(zip(line, moves, strict=False))
            unlike = (index for index, (step, move) in pairs if step.move != move)
            shared = max(shared, next(unlike, min(len(line), len(moves))))
    except ValidationError:
        shared = 0
    return None if shared == len(moves) else digest(f"{game_id} {moves[: shared + 1]}")[:22]


def new_table(game: SavedGame, table_id: str, visitor: str, now: float, today: float) -> Change:
    """The table is private and unrated, and every seat that a person had is the visitor's."""
    record = from_data(json.loads(game.record))
    if len(game.seats) != record.settings.players:
        raise RecordError(BadRequest.SEAT_COUNT(count=record.settings.players))
    events: list[ev.Event] = [ev.EarlierMove(step=step, at=now) for step in _steps(record)]
    _check_limits(record, events)
    # A table accepts any stored move, also one out of turn.
    position(record)
    if game.abandoned:
        events.append(ev.Abandoned(at=now))
    settings = TableSettings(
        game=settings_data(record.settings),
        host=visitor,
        seats=[Seat(level=seat.level) if seat.level else Seat(visitor) for seat in game.seats],
        clock=game.clock,
        public=False,
        rated=False,
        at=now,
        date=game.date,
    )
    table = Table(table_id, settings)
    try:
        table.apply(events)
    except IllegalMoveError as error:
        raise RecordError(error.cause.at(General.MOVE(number=table.version))) from None
    return Change(table, events, min(game.updated, today), set())


def continuation(change: Change, visitor: str, table: Table, now: float) -> list[ev.Event]:
    """The events that bring a table up to its imported copy, if nobody else plays there."""
    own, imported = table.referee, change.table.referee
    if table.status != "live" or table.members != {visitor} or own.settings != imported.settings:
        return []
    played = len(own.moves)
    return [*change.events[played:]] if own.moves == imported.moves[:played] else []


def _lines_played(events: Sequence[Json]) -> Iterator[list[ev.Step]]:
    """A table's steps before each takeback, and at the end. The one list is changed in place."""
    steps: list[ev.Step] = []
    for event in map(ev.read_event, events):
        if isinstance(event, ev.Moved | ev.EarlierMove):
            steps.append(event.step)
        elif isinstance(event, ev.TookBack):
            yield steps
            del steps[event.keep :]
    yield steps


def _steps(record: Record) -> list[ev.Step]:
    return [
        ev.Step(
            **move_data(step.move),
            clock=step.clock,
            comment=step.comment,
            joined=step.joined,
            implied=step.implied,
        )
        for step in record.main_line
        if step.move
    ]


def _check_limits(record: Record, events: list[ev.Event]) -> None:
    """A file must not make a table that playing could not have made."""
    try:
        _NAMES.validate_python([{"name": name} for name in record.settings.names])
    except ValidationError as error:
        raise RecordError(first_fault(error.errors(), "players")) from None
    if (
        len(events) > MAX_TABLE_EVENTS
        or sum(map(ev.circuit_dots, events)) > MAX_CIRCUIT_DOTS
        or sum(len(step.comment) for step in record.main_line) > MAX_RECORD_BYTES
    ):
        limits = {"moves": MAX_TABLE_EVENTS, "dots": MAX_CIRCUIT_DOTS}
        raise RecordError(BadBackup.GAME_TOO_LARGE(**limits, comments=MAX_RECORD_BYTES >> 20))
