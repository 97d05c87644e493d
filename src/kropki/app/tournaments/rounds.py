"""From one round to the next, with a table for each game at which both players already sit."""

from datetime import date

from kropki.app.errors import BadRequest, Refusal, RefusedError
from kropki.app.games.store import Change
from kropki.app.games.table.requests import NewGame, SeatRequest
from kropki.app.games.table.settings import Seat, TournamentRound, game_settings, table_settings
from kropki.app.games.table.state import Table
from kropki.app.limits import MAX_TOURNAMENT_SETUP
from kropki.app.tokens import new_id
from kropki.app.tournaments.pairing import next_round
from kropki.app.tournaments.state import Tournament


def check_game(game: NewGame) -> None:
    """Refuse now what would fail when a round is paired."""
    seats = game.seats or ()
    chosen = any(seat.kind == "computer" or seat.name or seat.handicap for seat in seats)
    if chosen or game.players not in (None, 2) or len(seats) > 2:
        raise RefusedError(Refusal.BAD_REQUEST, cause=BadRequest.TOURNAMENT_SEATS())
    if len(game.setup) > MAX_TOURNAMENT_SETUP:
        cause = BadRequest.TOURNAMENT_SETUP(limit=MAX_TOURNAMENT_SETUP)
        raise RefusedError(Refusal.BAD_REQUEST, cause=cause)
    Table("", table_settings(game_settings(game), _between(game, "", ""), ""))


def is_between_rounds(tournament: Tournament) -> bool:
    return tournament.status == "live" and not tournament.unfinished


def open_round(tournament: Tournament, now: float, unix_time: float) -> list[Change]:
    """Add the next round that has a game, and return its tables. With none, it is over."""
    while len(tournament.rounds) < (tournament.planned_rounds or 0):
        if not (boards := next_round(tournament)):
            break
        tournament.rounds.append(boards)
        if tables := _tables(tournament, now, unix_time):
            return tables
    tournament.status, tournament.planned_rounds = "over", len(tournament.rounds)
    return []


def _tables(tournament: Tournament, now: float, unix_time: float) -> list[Change]:
    # Random crosses are laid out once, so that all boards of a round start alike.
    game, changes = game_settings(tournament.game), []
    place = TournamentRound(
        id=tournament.id, name=tournament.name, round=len(tournament.rounds), wait=tournament.wait
    )
    for board in tournament.rounds[-1]:
        if board.result is None:
            first, second = (tournament.entrants[player] for player in board.players)
            request = _between(tournament.game, first.name, second.name)
            # The organiser is not the host, or all the games would be among their own.
            settings = table_settings(game, request, first.visitor)
            settings.seats[1], settings.tournament = Seat(second.visitor), place
            settings.at, settings.date = now, f"{date.fromtimestamp(unix_time)}"
            board.game = new_id()
            changes.append(Change(Table(board.game, settings), [], unix_time, set()))
    return changes


def _between(game: NewGame, first: str, second: str) -> NewGame:
    seats = [SeatRequest(name=first), SeatRequest(kind="invited", name=second)]
    return game.model_copy(update={"seats": seats})
