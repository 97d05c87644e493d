"""From stored JSON to a table. Whatever was stored had replayed before, so a failure is damage."""

from collections.abc import Sequence

from kropki.app.fields import Json
from kropki.app.games.table.events import read_event
from kropki.app.games.table.settings import TableSettings
from kropki.app.games.table.state import Table


class DamagedGameError(Exception):
    def __init__(self, game_id: str, number: int) -> None:
        """`number` is that of the first missing or senseless event, or 0 for the settings."""
        part = f"event {number}" if number else "its settings"
        super().__init__(f"game {game_id[:6]}… is damaged in the database, at {part}")
        self.number = number


def load_table(game_id: str, settings: Json, events: Sequence[Json]) -> Table:
    try:
        table = Table(game_id, TableSettings.model_validate(settings))
    except Exception as error:
        raise DamagedGameError(game_id, 0) from error
    apply_stored(table, events)
    return table


def apply_stored(table: Table, events: Sequence[Json]) -> None:
    for number, data in enumerate(events, table.version + 1):
        try:
            table.apply([read_event(data)])
        except Exception as error:
            raise DamagedGameError(table.id, number) from error
