"""From stored rows to a table. What was stored once replays, so a failure here is damage."""

from collections.abc import Sequence

from kropki.server.tables.table import Event, Json, Table


class DamagedGameError(Exception):
    def __init__(self, game_id: str, number: int) -> None:
        super().__init__(game_id, number)
        self.game_id = game_id
        self.number = number
        """Of the first event that is missing or makes no sense. 0 stands for the terms."""

    def __str__(self) -> str:
        part = f"event {self.number}" if self.number else "its terms"
        return f"game {self.game_id[:6]}… is damaged in the database, at {part}"


def load_table(game_id: str, terms: Json, events: Sequence[Event]) -> Table:
    try:
        table = Table(game_id, terms)
    except Exception as error:
        raise DamagedGameError(game_id, 0) from error
    apply_stored(table, events)
    return table


def apply_stored(table: Table, events: Sequence[Event]) -> None:
    try:
        table.apply(events)
    except Exception as error:
        raise DamagedGameError(table.id, table.version) from error
