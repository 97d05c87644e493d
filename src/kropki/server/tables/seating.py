"""Who sits where: invitations, joining and leaving, and what happens to a missing player."""

from collections.abc import Collection

from kropki.rules.move import Move
from kropki.server.refusals import RefusedError
from kropki.server.tables.table import Event, Table
from kropki.server.tables.terms import computer_name
from kropki.server.tables.turns import check_live, move_event, own_seats
from kropki.server.tokens import digest

CLAIM_AFTER = 60.0
"""Seconds for which a player must be missing."""
SILENCE = 20.0
"""Seconds without a word after which a player with no socket on this server is called missing."""


def invite(table: Table, visitor: str, secret: str) -> list[Event]:
    if visitor != table.host:
        own_seats(table, visitor)
    _check_open(table)
    return [{"kind": "invitation", "digest": digest(secret)}]


def join(table: Table, visitor: str, name: str, invitation: str) -> list[Event]:
    if table.seats_of(visitor):
        return []
    free = [number for number, seat in enumerate(table.seats) if seat.free]
    names = table.referee.settings.names
    if kept := [number for number in free if table.seats[number].kept_for == visitor]:
        return [{"kind": "sit", "seat": number, "name": names[number]} for number in kept]
    if not (table.public or visitor == table.host or digest(invitation) in table.invitations):
        raise RefusedError("bad_invitation")
    for number in free:
        if table.seats[number].kept_for is None:
            return [{"kind": "sit", "seat": number, "name": name or names[number]}]
    raise RefusedError("table_full")


def leave(table: Table, visitor: str) -> list[Event]:
    seats = own_seats(table, visitor)
    _check_open(table)
    return [{"kind": "stand", "seat": seat} for seat in seats]


def delete(table: Table, visitor: str) -> list[Event]:
    if visitor != table.host:
        raise RefusedError("host_only")
    if table.status != "open" and table.people - {visitor}:
        raise RefusedError("shared_game")
    return [{"kind": "delete"}]


def rematch(table: Table, visitor: str, new_id: str) -> list[Event]:
    if table.people or visitor != table.host:
        own_seats(table, visitor)
    if table.status != "over":
        raise RefusedError("not_over")
    return [] if table.rematch else [{"kind": "rematch", "id": new_id}]


def seat_computer(table: Table, visitor: str, seat: int, level: int, now: float) -> list[Event]:
    event = {"kind": "computer", "seat": seat, "level": level}
    if table.status == "open":
        if visitor != table.host:
            raise RefusedError("host_only")
        if seat >= len(table.seats) or not table.seats[seat].free:
            raise RefusedError("table_full")
        event["name"] = computer_name(level)
    else:
        _check_gone(table, visitor, seat, now)
    if table.rated:
        raise RefusedError("rated")
    return [event]


def claim(table: Table, visitor: str, seat: int, now: float) -> list[Event]:
    _check_gone(table, visitor, seat, now)
    return [move_event(table, Move(action="timeout", player=seat))]


def claim_in(table: Table, seat: int, now: float) -> float | None:
    """Seconds until a missing player's seat may be claimed. None if they are not missing."""
    since = table.presence.away.get(table.seats[seat].visitor or "")
    if since is None or table.status != "live" or seat in table.referee.out:
        return None
    return None if table.seats[seat].level else max(since + CLAIM_AFTER - now, 0)


def roll_call(
    table: Table, here: Collection[str], left: Collection[str], now: float
) -> list[Event]:
    """Compare the players who have a socket on this server with those who are thought missing.

    A player who is connected to another server is called missing too, and that server answers
    with `back` long before a claim is possible. So nobody has to notice that a server has died.
    """
    if table.status != "live" or (table.control and table.control.correspondence):
        return []
    people, presence = table.people, table.presence
    events: list[Event] = []
    # Asking ever more rarely keeps two idle tabs from filling the log.
    patience = max(SILENCE, (now - table.changed_at) / 2)
    for visitor in sorted(people if len(people) > 1 else ()):
        if visitor in presence.away:
            if visitor in here:
                events.append({"kind": "back", "by": visitor})
        elif visitor not in here:
            silent = now - presence.heard.get(visitor, float(table.terms["at"])) > patience
            if visitor in left or (silent and not people.isdisjoint(here)):
                events.append({"kind": "away", "visitor": visitor})
    return events


def _check_open(table: Table) -> None:
    if table.status != "open":
        raise RefusedError("started")


def _check_gone(table: Table, visitor: str, seat: int, now: float) -> None:
    seats = own_seats(table, visitor)
    check_live(table)
    if table.referee.out.issuperset(seats):
        raise RefusedError("no_seat")
    if seat >= len(table.seats) or seat in seats or claim_in(table, seat, now) != 0:
        raise RefusedError("not_away")
