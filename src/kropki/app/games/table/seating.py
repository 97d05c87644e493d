"""Who sits where: invitations, joining and leaving, and the computer in a person's place."""

from kropki.app.errors import Refusal, RefusedError
from kropki.app.games.table import events as ev
from kropki.app.games.table.presence import check_may_claim
from kropki.app.games.table.settings import computer_name
from kropki.app.games.table.state import Table
from kropki.app.games.table.turns import check_friendly, own_seats, resign
from kropki.app.tokens import digest


def invite(table: Table, visitor: str, secret: str) -> list[ev.Event]:
    if visitor != table.host:
        own_seats(table, visitor)
    _check_open(table)
    return [ev.Invited(digest=digest(secret))]


def join(table: Table, visitor: str, name: str | None, invitation: str) -> list[ev.Event]:
    """With no name, the seat keeps the one that the host gave it."""
    if table.seats_of(visitor):
        return []
    free = [number for number, seat in enumerate(table.seats) if seat.free]
    names = table.referee.settings.names
    if kept := [number for number in free if table.seats[number].kept_for == visitor]:
        return [ev.SatDown(seat=number, name=names[number]) for number in kept]
    if not (table.public or visitor == table.host or digest(invitation) in table.invitations):
        raise RefusedError(Refusal.BAD_INVITATION)
    for number in free:
        if table.seats[number].kept_for is None:
            return [ev.SatDown(seat=number, name=names[number] if name is None else name)]
    raise RefusedError(Refusal.TABLE_FULL)


def leave(table: Table, visitor: str) -> list[ev.Event]:
    """Giving up a seat that is only kept for the visitor declines a challenge or a rematch."""
    kept = [n for n, seat in enumerate(table.seats) if seat.free and seat.kept_for == visitor]
    seats = kept or own_seats(table, visitor)
    _check_open(table)
    return [ev.StoodUp(seat=seat) for seat in seats]


def delete(table: Table, visitor: str) -> list[ev.Event]:
    if visitor != table.host:
        raise RefusedError(Refusal.HOST_ONLY)
    if table.status != "open" and table.people - {visitor}:
        raise RefusedError(Refusal.SHARED_GAME)
    return [ev.Deleted()]


def walk_out(visitor: str, table: Table, now: float) -> list[ev.Event]:
    """By whichever way out the table allows. In a game, it gives up one of their seats."""
    if table.status == "open":
        return (delete if visitor == table.host else leave)(table, visitor)
    seats = [seat for seat in table.seats_of(visitor) if seat in table.playing]
    return resign(table, visitor, seats[0]) if seats else []


def rematch(table: Table, visitor: str, new_id: str, instead_of: str | None) -> list[ev.Event]:
    """Name the next game, unless one is named already. Only `instead_of` may be replaced."""
    if table.people or visitor != table.host:
        own_seats(table, visitor)
    if table.status != "over":
        raise RefusedError(Refusal.NOT_OVER)
    return [ev.RematchNamed(id=new_id)] if table.rematch in (None, instead_of) else []


def join_rematch(table: Table, visitor: str) -> list[ev.Event]:
    """Refuses if this table is no longer the new game that the caller is asking for."""
    moved = any(table.seats[move.player or 0].visitor for move in table.referee.moves)
    if table.status == "over" or (moved and len(table.people) == 1):
        raise RefusedError(Refusal.STARTED)
    return join(table, visitor, "", "") if table.people else []


def seat_computer(table: Table, visitor: str, seat: int, level: int, now: float) -> list[ev.Event]:
    event = ev.ComputerSeated(seat=seat, level=level)
    if table.status == "open":
        if visitor != table.host:
            raise RefusedError(Refusal.HOST_ONLY)
        if seat >= len(table.seats) or not table.seats[seat].free:
            raise RefusedError(Refusal.TABLE_FULL)
        event.name = computer_name(level, seat, table.referee.settings.names)
    else:
        check_may_claim(table, visitor, seat, now)
    check_friendly(table)
    return [event]


def _check_open(table: Table) -> None:
    if table.status != "open":
        raise RefusedError(Refusal.STARTED)
