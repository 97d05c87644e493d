"""What needs everyone's consent: finishing and taking moves back. Any move ends an offer."""

from kropki.app.errors import Refusal, RefusedError
from kropki.app.fields import Circuits
from kropki.app.games.table.events import Accepted, Declined, Event, Offered, TookBack
from kropki.app.games.table.state import Table
from kropki.app.games.table.turns import check_friendly, check_seated, move_event, own_seats
from kropki.rules.move import Move, as_circuits
from kropki.rules.point import Circuit
from kropki.rules.pools import propose_pools


def offer_finish(
    table: Table, visitor: str, pools: Circuits | None, seen: int | None
) -> list[Event]:
    """`seen` is how many moves the caller has seen."""
    seats = seats_in_play(table, visitor)
    if seen not in (None, len(table.referee.moves)):
        raise RefusedError(Refusal.NUMBER_USED)
    circuits = _proposed_pools(table) if pools is None else as_circuits(pools)
    ending = move_event(table, Move(circuits=circuits, action="finish"))
    standing = table.offer
    if standing and standing.kind == "finish" and set(standing.pools) == set(circuits):
        return answer(table, seats, standing.number, accepted=True)
    if set(table.playing) <= set(seats):
        return [ending]
    return [Offered(offer="finish", seat=seats[0], agreed=seats, pools=circuits)]


def computer_offer(table: Table, seat: int) -> list[Event]:
    """A computer offers to finish once, and then plays on without asking again."""
    if seat in table.computers_that_offered or table.status != "live":
        return []
    return [Offered(offer="finish", seat=seat, agreed=[seat], pools=_proposed_pools(table))]


def ask_takeback(table: Table, visitor: str, seen: int) -> list[Event]:
    seats, moves = own_seats(table, visitor), table.referee.moves
    check_friendly(table)
    if seen > len(moves) or any(move.player in seats for move in moves[seen:]):
        # The request is about an older position. This keeps a second click from undoing more.
        raise RefusedError(Refusal.NUMBER_USED)
    if table.status != "open" and table.people == {visitor}:
        return [TookBack(keep=_last_move_of(table, [*seats, None]))]
    seats = seats_in_play(table, visitor)
    keep = _last_move_of(table, [*seats])
    if any(move.action in ("resign", "timeout") for move in moves[keep:]):
        raise RefusedError(Refusal.NOTHING_TO_UNDO)
    others = [table.seats[seat] for seat in table.playing if seat not in seats]
    if any(other.visitor and other.level for other in others):
        # A stand-in cannot consent in its player's name.
        raise RefusedError(Refusal.PLAYER_AWAY)
    agreed = [seat for seat in table.playing if seat in seats or table.seats[seat].level]
    if agreed == table.playing:
        return [TookBack(keep=keep)]
    return [Offered(offer="takeback", seat=seats[0], agreed=agreed, keep=keep)]


def answer(table: Table, seats: list[int], number: int, *, accepted: bool) -> list[Event]:
    offer = table.offer
    if not offer or offer.number != number:
        raise RefusedError(Refusal.NO_OFFER)
    if not accepted:
        return [Declined(seat=seats[0])]
    if set(table.playing) - {*offer.agreed, *seats}:
        return [] if set(offer.agreed) >= set(seats) else [Accepted(seats=seats)]
    if offer.kind == "takeback":
        return [TookBack(keep=offer.keep)]
    return [move_event(table, Move(circuits=offer.pools, action="finish"))]


def _proposed_pools(table: Table) -> tuple[Circuit, ...]:
    return propose_pools(table.referee.sheet) if table.referee.rules.pools else ()


def seats_in_play(table: Table, visitor: str) -> list[int]:
    seats = [seat for seat in check_seated(table, visitor) if seat in table.playing]
    if not seats:
        raise RefusedError(Refusal.NO_SEAT)
    return seats


def _last_move_of(table: Table, players: list[int | None]) -> int:
    moves = table.referee.moves
    for index in reversed(range(len(moves))):
        if moves[index].player in players:
            return index
    raise RefusedError(Refusal.NOTHING_TO_UNDO)
