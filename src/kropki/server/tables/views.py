"""A table as callers see it."""

from kropki.records.summary import summarise
from kropki.server.position import standing
from kropki.server.tables.seating import claim_in
from kropki.server.tables.table import Json, Table


def listing(table: Table) -> Json:
    """What lists of games show. It is stored with each change, so that lists replay nothing."""
    referee = table.referee
    return summarise(referee) | {
        "id": table.id,
        "status": table.status,
        "turn": referee.turn,
        "number": len(referee.moves),
        "options": referee.rules.options,
        "clock": table.terms["clock"],
        "public": table.public,
        "rated": table.rated,
        "seats": [
            {"name": name, "visitor": seat.visitor, "level": seat.level}
            for name, seat in zip(referee.settings.names, table.seats, strict=True)
        ],
    }


def brief(table: Table, now: float) -> Json:
    """The state without the moves, whose cost does not grow with the game."""
    left = list(table.left)
    if (running := table.time_left(now)) is not None:
        left[table.referee.turn] = round(max(running, 0), 3)
    offer = table.offer
    return listing(table) | {
        "time_left": left if table.control else None,
        "offer": offer
        and {
            "number": offer.number,
            "kind": offer.kind,
            "seat": offer.seat,
            "agreed": sorted(offer.agreed),
            "keep": offer.keep,
            "pools": offer.pools,
        },
        "rematch": table.rematch,
    }


def state(table: Table, now: float) -> Json:
    moves = [
        {"player": m.player, "action": m.action, "point": m.point, "circuits": m.circuits}
        for m in table.referee.moves
    ]
    return brief(table, now) | {"moves": moves}


def page_view(table: Table, now: float) -> Json:
    """All that the page shows besides the sheet, the moves and the chat."""
    return (
        brief(table, now)
        | standing(table.referee)
        | {
            "host": table.host,
            "ticking": table.time_left(now) is not None,
            "declined": table.declined,
            "kept_for": [seat.kept_for for seat in table.seats],
            "claim_in": [claim_in(table, seat, now) for seat in range(len(table.seats))],
        }
    )
