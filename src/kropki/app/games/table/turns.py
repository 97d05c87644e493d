"""Moves, resignations and timeouts."""

from dataclasses import replace

from kropki.app.errors import Refusal, RefusedError
from kropki.app.games.table.clocks import MAX_LAG, lag_refund
from kropki.app.games.table.events import Abandoned, Event, Moved, Step
from kropki.app.games.table.requests import Turn
from kropki.app.games.table.state import Table
from kropki.records.native import move_data
from kropki.rules.move import Move


def own_seats(table: Table, visitor: str) -> list[int]:
    if seats := table.seats_of(visitor):
        return seats
    raise RefusedError(Refusal.NO_SEAT)


def _check_live(table: Table) -> None:
    if table.status != "live":
        raise RefusedError(Refusal.NOT_STARTED if table.status == "open" else Refusal.GAME_OVER)


def check_seated(table: Table, visitor: str) -> list[int]:
    """The visitor's seats, in a game that is being played."""
    seats = own_seats(table, visitor)
    _check_live(table)
    return seats


def check_on_turn(table: Table, visitor: str) -> None:
    if table.referee.turn not in check_seated(table, visitor):
        raise RefusedError(Refusal.NOT_YOUR_TURN)


def check_friendly(table: Table) -> None:
    """Where the result counts, there is no takeback and no help from the computer."""
    if table.rated:
        raise RefusedError(Refusal.RATED)
    if table.tournament:
        raise RefusedError(Refusal.TOURNAMENT_GAME)


def move_event(table: Table, move: Move, clock: float | None = None) -> Event:
    """The event for a move, if the referee allows it."""
    played = table.referee.play(move)
    table.referee.undo()
    return Moved(step=Step(**move_data(played), clock=clock))


def take_turn(table: Table, visitor: str, turn: Turn, move: Move, now: float) -> list[Event]:
    seats, moves = own_seats(table, visitor), table.referee.moves
    if turn.number < len(moves):
        if not _is_resend(table, turn.number, move):
            raise RefusedError(Refusal.NUMBER_USED)
        if moves[turn.number].player not in seats:
            raise RefusedError(Refusal.NOT_YOUR_SEAT)
        return []
    if turn.number > len(moves):
        raise RefusedError(Refusal.NUMBER_AHEAD, moves=len(moves))
    check_on_turn(table, visitor)
    clock = table.times[table.referee.turn] if table.control else None
    if table.control and (left := table.time_left(now)) is not None:
        refund = lag_refund(spent := table.spent(now), turn.thought)
        if left + refund <= 0:
            raise RefusedError(Refusal.OUT_OF_TIME)
        clock = table.control.after_move(table.times[table.referee.turn], spent - refund)
    return [move_event(table, move, clock)]


def _is_resend(table: Table, number: int, move: Move) -> bool:
    played = table.referee.moves[number]
    if table.referee.outcome and number == len(table.referee.moves) - 1:
        # The referee may have added the rival's last rings to the move that filled the sheet.
        owner_of = table.referee.sheet.owner_of
        own = tuple(circuit for circuit in played.circuits if owner_of(circuit) == played.player)
        played = replace(played, circuits=own)
    return replace(played, player=None) == move


def resign(table: Table, visitor: str, seat: int) -> list[Event]:
    if seat not in own_seats(table, visitor):
        raise RefusedError(Refusal.NOT_YOUR_SEAT)
    if seat in table.referee.out:
        return []
    _check_live(table)
    return [move_event(table, Move(action="resign", player=seat))]


def call_off(table: Table, now: float) -> list[Event]:
    return [Abandoned()] if table.status == "live" else []


def forfeit(visitor: str, table: Table, now: float) -> list[Event]:
    """Whoever leaves a tournament loses the game in which they have not moved yet."""
    (seat,) = own_seats(table, visitor)
    if table.status != "live" or table.has_moved(seat):
        return []
    return [move_event(table, Move(action="timeout", player=seat))]


def overdue(table: Table, now: float) -> list[Event]:
    """What the passing of time alone has done to a table."""
    left = table.time_left(now)
    # A move that was made in time may still be on its way, so the flag waits for the lag.
    if left is not None and left + MAX_LAG <= 0:
        return [move_event(table, Move(action="timeout"), clock=0)]
    if (due := table.forfeit_due) is not None and due <= now:
        rival = table.seats[1 - table.referee.turn].visitor
        came = rival in table.presence.heard
        return [move_event(table, Move(action="timeout"))] if came else [Abandoned()]
    due = table.first_move_due
    return [Abandoned()] if due is not None and due <= now else []
