"""The events that a moderator's acts make at a table. Each gives none if it is done already."""

from kropki.app.errors import Refusal, RefusedError
from kropki.app.fields import Json
from kropki.app.games.table import events as ev
from kropki.app.games.table.state import Table


def line_of(table: Table, number: int) -> Json | None:
    return next((line for line in table.chat if line["number"] == number), None)


def remove_line(number: int, table: Table) -> list[ev.Event]:
    return [ev.LineRemoved(line=number)] if line_of(table, number) else []


def void(table: Table) -> list[ev.Event]:
    if not table.ratings:
        raise RefusedError(Refusal.NOTHING_TO_VOID)
    return [] if table.voided else [ev.Voided()]


def rename(visitor: str, name: str, table: Table) -> list[ev.Event]:
    """Several seats of one person, and the free ones that they have named, become nameless."""
    seats = list(enumerate(table.seats))
    own = [n for n, seat in seats if visitor == (seat.visitor or seat.kept_for)]
    wanted = dict.fromkeys(own, name if len(own) == 1 else "")
    if visitor == table.host:
        wanted |= {n: "" for n, seat in seats if seat.free and not seat.kept_for}
    changed = {n: new for n, new in wanted.items() if table.referee.settings.names[n] != new}
    spoke = any(line["visitor"] == visitor and line["name"] != name for line in table.chat)
    return [ev.Renamed(visitor=visitor, name=name, seats=changed)] if changed or spoke else []


def rename_tournament(name: str, table: Table) -> list[ev.Event]:
    assert table.tournament
    return [] if table.tournament.name == name else [ev.TournamentRenamed(name=name)]
