"""Finding the stored rows that a server could not use."""

import json
from collections.abc import Iterator

from pydantic import ValidationError
from sqlalchemy import Connection, select

from kropki.app.games.table.loading import DamagedGameError, load_table
from kropki.app.stored import parsed
from kropki.app.tokens import digest
from kropki.app.tournaments.state import Tournament
from kropki.server.storage.schema import (
    events,
    exercises,
    games,
    metadata,
    reviews,
    studies,
    tournaments,
)
from kropki.server.storage.values import as_text

_STREAMED = {"yield_per": 100}


def find_damage(connection: Connection) -> Iterator[str]:
    """A sentence for each damaged row. Every game is replayed."""
    yield from _lost_rows(connection)
    yield from _damaged_tournaments(connection)
    query = select(games.c.id, games.c.version, as_text(games.c.terms), as_text(games.c.listing))
    for game_id, version, settings, listing in connection.execute(
        query, execution_options=_STREAMED
    ):
        if fault := _fault_of_game(connection, game_id, version, settings):
            yield f"game {game_id}: {fault}"
        elif parsed(listing).get("id") != game_id:
            yield f"game {game_id}: its listing is damaged"
    for key, record, state in connection.execute(select(reviews), execution_options=_STREAMED):
        if digest(record) != key:
            yield f"review {key}: its record is damaged"
        elif not _is_object_or_null(state):
            yield f"review {key}: its state is damaged"
    details = select(exercises.c.visitor, exercises.c.name, as_text(exercises.c.about))
    for visitor, name, about in connection.execute(details, execution_options=_STREAMED):
        if not _is_object_or_null(about or "null"):
            yield f"exercise {name} of player {visitor}: its details are damaged"
    kept = select(studies.c.id, studies.c.record, as_text(studies.c.listing))
    for study_id, record, listing in connection.execute(kept, execution_options=_STREAMED):
        if not parsed(record):
            yield f"study {study_id}: its record is damaged"
        elif not parsed(listing):
            yield f"study {study_id}: its listing is damaged"


def _lost_rows(connection: Connection) -> Iterator[str]:
    for table in metadata.sorted_tables:
        for link in table.foreign_keys:
            query = select(link.parent).distinct().except_(select(link.column))
            for lost in connection.scalars(query):
                yield f"{link.parent.name} {lost}: it is missing, but has rows in {table.name}"


def _damaged_tournaments(connection: Connection) -> Iterator[str]:
    query = select(tournaments.c.id, as_text(tournaments.c.state))
    for tournament_id, state in connection.execute(query, execution_options=_STREAMED):
        try:
            Tournament.model_validate(parsed(state))
        except ValidationError:
            yield f"tournament {tournament_id}: its state is damaged"


def _fault_of_game(connection: Connection, game_id: str, version: int, settings: str) -> str | None:
    query = select(events.c.number, as_text(events.c.event)).where(events.c.game == game_id)
    log = dict(connection.execute(query).all())
    numbers = range(1, len(log) + 1)
    if missing := next((number for number in numbers if number not in log), None):
        return f"event {missing} is missing"
    try:
        load_table(game_id, parsed(settings), [parsed(log[number]) for number in numbers])
    except DamagedGameError as error:
        return f"event {error.number} is damaged" if error.number else "its settings are damaged"
    if version != len(log):
        return f"it has {len(log)} events, but its version is {version}"
    return None


def _is_object_or_null(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict | None)
    except ValueError:
        return False
