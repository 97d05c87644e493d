"""A table as callers see it."""

from kropki.app.fields import Json
from kropki.app.games.table.presence import claim_in, is_under_way
from kropki.app.games.table.state import Table
from kropki.app.position import standing
from kropki.records.summary import summarise
from kropki.rules.decided import sure_winners

LISTED_FIELDS = {"id", "status", "players", "seats", "ending", "joinable", "away", "shown"}
"""A stored listing that lacks one of these is made again."""
_PRIVATE_FIELDS = {"joinable", "away", "shown", "paused", "updated"}


def listing(table: Table) -> Json:
    """What lists of games show. It is stored with each change, so that lists replay nothing."""
    if kept := table.listing:
        return kept
    referee = table.referee
    return summarise(referee) | {
        "id": table.id,
        "status": table.status,
        "over": table.ending is not None,
        "ending": table.ending,
        "scoring": referee.rules.scoring,
        "turn": referee.turn,
        "number": len(referee.moves),
        "options": referee.rules.options,
        "clock": table.control and table.control.model_dump(),
        "host": table.host,
        "kept_for": [seat.kept_for if seat.free else None for seat in table.seats],
        "public": table.public,
        "rated": table.rated,
        "tournament": table.tournament and table.tournament.model_dump(),
        "seats": [
            {"name": name, "visitor": seat.visitor, "level": seat.level}
            for name, seat in zip(referee.settings.names, table.seats, strict=True)
        ],
    }


def stored_listing(table: Table) -> Json:
    """With what the app itself needs to know of a table that is not in memory."""
    return listing(table) | {
        "joinable": any(seat.free and not seat.kept_for for seat in table.seats),
        "away": sorted(table.presence.away),
        "shown": table.presence.shown,
        "paused": table.presence.paused_at is not None,
    }


def public_listing(stored: Json) -> Json:
    return {key: value for key, value in stored.items() if key not in _PRIVATE_FIELDS}


def brief(table: Table, now: float) -> Json:
    """The state without the moves, whose cost does not grow with the game."""
    left, turn, delay_left = list(table.times), table.referee.turn, 0.0
    if (running := table.time_left(now)) is not None:
        delay_left = round(max(running - left[turn], 0), 3)
        left[turn] = round(min(max(running, 0), left[turn]), 3)
    return listing(table) | {
        "time_left": left if table.control else None,
        "delay_left": delay_left,
        "offer": table.offer and table.offer._asdict(),
        "rematch": table.rematch,
        "stood_in": table.stood_in,
    }


def state(table: Table, now: float, moves_known: int = 0) -> Json:
    moves = [
        {"player": m.player, "action": m.action, "point": m.point, "circuits": m.circuits}
        for m in table.referee.moves[moves_known:]
    ]
    setup = [{"player": dot.player, "point": dot.point} for dot in table.referee.settings.setup]
    return brief(table, now) | {"setup": setup, "moves": moves}


def page_view(table: Table, now: float) -> Json:
    """All that the page shows besides the sheet, the moves and the chat."""
    referee, forfeit_due = table.referee, table.forfeit_due
    return (
        standing(referee)
        | brief(table, now)
        | {
            "ticking": table.time_left(now) is not None and table.presence.paused_at is None,
            "declined": table.declined,
            "claim_in": [claim_in(table, seat, now) for seat in range(len(table.seats))],
            "forfeit_in": None if forfeit_due is None else max(forfeit_due - now, 0),
            "claims": sorted(table.claims),
            "under_way": is_under_way(table),
            "decided": sure_winners(referee) if table.status == "live" else (),
            "ratings": table.ratings,
            "voided": table.voided,
        }
    )
