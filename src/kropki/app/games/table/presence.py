"""Who is at the page, and what the others may do about a player who is not."""

from collections.abc import Collection

from kropki.app.errors import Refusal, RefusedError
from kropki.app.games.table.events import Abandoned, CameBack, Event, Paused, Resumed, WentAway
from kropki.app.games.table.state import Table
from kropki.app.games.table.turns import check_seated, move_event
from kropki.rules.move import Move

CLAIM_AFTER = 60.0
"""Seconds for which a player must be missing."""
SILENCE = 20.0
"""Seconds without an event after which a player who does not watch here is marked as away."""


def presence_changes(
    table: Table, here: Collection[str], left: Collection[str], now: float
) -> list[Event]:
    """Compare who watches the table `here`, and who has just `left`, with who is marked as away.

    A player who is connected to another server, or is on another screen, is marked as away too.
    Their server marks them as back long before a claim is possible. So if that server has died,
    the player simply stays away, and no server has to detect another's death.
    """
    if table.status != "live":
        return []
    people, presence = table.people, table.presence
    if len(people) == 1:
        return _pause_or_resume(table, here, left)
    events = _resume_if_all_came(table, here)
    if table.tournament:
        events += [CameBack(by=visitor) for visitor in sorted(awaited(table)) if visitor in here]
    if table.correspondence:
        return events
    # The wait grows while nothing happens, or two idle tabs on two servers would fill the log.
    wait = max(SILENCE, (now - table.changed_at) / 2)
    for visitor in sorted(people):
        if visitor in presence.away:
            if visitor in here:
                events.append(CameBack(by=visitor))
        elif visitor not in here:
            silent = now - presence.heard.get(visitor, table.settings.at) > wait
            if visitor in left or (silent and not people.isdisjoint(here)):
                events.append(WentAway(visitor=visitor))
    return events


def awaited(table: Table) -> set[str]:
    """Who has yet to come to a tournament's game. Only one who came wins if the rival does not."""
    if not table.tournament or table.status != "live":
        return set()
    return table.people - table.presence.heard.keys()


def _pause_or_resume(table: Table, here: Collection[str], left: Collection[str]) -> list[Event]:
    """Where no other person waits, the clock runs only while the game is on the screen."""
    (visitor,) = table.people
    if not table.control or table.control.correspondence:
        return []
    if visitor in here:
        return [] if table.presence.shown else [Resumed()]
    return pause(table) if visitor in left else []


def _resume_if_all_came(table: Table, here: Collection[str]) -> list[Event]:
    """People who all play at the server's own computer need no sharing."""
    if table.presence.paused_at is None:
        return []
    seats = (table.seats[seat] for seat in table.playing)
    missing = {seat.visitor for seat in seats if not seat.level} - table.presence.heard_in_pause
    return [Resumed()] if missing.issubset(here) else []


def hold_clocks(held: bool, table: Table, now: float) -> list[Event]:
    if table.status != "live" or held == (table.presence.paused_at is not None):
        return []
    return [Paused() if held else Resumed()]


def pause(table: Table) -> list[Event]:
    return [Paused()] if table.presence.shown else []


def come_back(table: Table, visitor: str) -> list[Event]:
    return [CameBack()] if visitor in table.presence.away or visitor in awaited(table) else []


def claim(table: Table, visitor: str, seat: int, now: float) -> list[Event]:
    check_may_claim(table, visitor, seat, now)
    if len(table.playing) == 2 and not is_under_way(table):
        return [Abandoned()]
    return [move_event(table, Move(action="timeout", player=seat))]


def is_under_way(table: Table) -> bool:
    """Whether all who still play have put a dot. Before that, there is no win to claim."""
    yet_to_move = set(table.playing)
    for move in table.referee.moves:
        if move.point:
            yet_to_move.discard(move.player)
        if not yet_to_move:
            return True
    return False


def claim_in(table: Table, seat: int, now: float) -> float | None:
    """Seconds until a missing player's seat may be claimed. None if they are not missing."""
    since = table.presence.away.get(table.seats[seat].visitor or "")
    if since is None or table.status != "live" or seat in table.referee.out:
        return None
    if table.tournament and not is_under_way(table):
        return None
    return None if table.seats[seat].level else max(since + CLAIM_AFTER - now, 0)


def check_may_claim(table: Table, visitor: str, seat: int, now: float) -> None:
    seats = check_seated(table, visitor)
    if table.referee.out.issuperset(seats):
        raise RefusedError(Refusal.NO_SEAT)
    if seat >= len(table.seats) or seat in seats or claim_in(table, seat, now) != 0:
        raise RefusedError(Refusal.NOT_AWAY)
