"""What each action, and each game's end, does to a tournament. All of these change it in place."""

from itertools import count

from kropki.app.errors import Refusal, RefusedError
from kropki.app.fields import Json
from kropki.app.limits import MAX_CORRECTIONS, MAX_ENTRANTS, MAX_NAME
from kropki.app.people.store import Profile
from kropki.app.tournaments.pairing import most_rounds
from kropki.app.tournaments.requests import Correct
from kropki.app.tournaments.state import Board, Correction, Entrant, Tournament


def takes_entries(tournament: Tournament) -> bool:
    """A round robin's schedule is fixed at its start. A Swiss takes them until its last round."""
    if tournament.status == "live" and tournament.system == "swiss":
        return _has_more_rounds(tournament)
    return tournament.status == "open"


def enter(tournament: Tournament, profile: Profile, name: str) -> None:
    """Whoever has withdrawn comes back with their points."""
    player = tournament.player_of(profile.id)
    if player is not None:
        entrant = tournament.entrants[player]
        if entrant.withdrawn and not _has_more_rounds(tournament):
            raise RefusedError(Refusal.ENTRIES_CLOSED)
        entrant.withdrawn = False
        return
    if not takes_entries(tournament):
        raise RefusedError(Refusal.ENTRIES_CLOSED)
    if len(tournament.entrants) >= (limit := MAX_ENTRANTS[tournament.system]):
        raise RefusedError(Refusal.TOURNAMENT_FULL, limit=limit)
    name = _distinct(name, tournament.entrants)
    tournament.entrants.append(Entrant(visitor=profile.id, name=name, rating=profile.rating))


def _distinct(name: str, others: list[Entrant]) -> str:
    taken = {other.name.casefold() for other in others}
    if name and name.casefold() not in taken:
        return name
    if name:
        numbered = (f"{name[: MAX_NAME - 6]} ({number})" for number in count(2))
    else:
        numbered = (f"Player {number}" for number in count(len(others) + 1))
    return next(choice for choice in numbered if choice.casefold() not in taken)


def withdraw(tournament: Tournament, visitor: str) -> None:
    """Before the start, nothing is left of the entry."""
    if (player := tournament.player_of(visitor)) is None:
        return
    if tournament.status == "open":
        del tournament.entrants[player]
    elif tournament.status == "live":
        tournament.entrants[player].withdrawn = True


def rename(tournament: Tournament, visitor: str, name: str) -> None:
    if tournament.organiser == visitor:
        tournament.organiser_name = name
    if (player := tournament.player_of(visitor)) is not None:
        others = [entrant for entrant in tournament.entrants if entrant.visitor != visitor]
        tournament.entrants[player].name = _distinct(name, others)


def start(tournament: Tournament) -> None:
    if tournament.status == "over":
        raise RefusedError(Refusal.TOURNAMENT_OVER)
    if tournament.status == "live":
        return
    if (players := len(tournament.entrants)) < 2:
        raise RefusedError(Refusal.TOO_FEW_ENTRANTS)
    tournament.status = "live"
    if tournament.system == "round-robin":
        tournament.planned_rounds = most_rounds(players)
    elif tournament.planned_rounds is None:
        # Enough for one player alone to have won every game.
        tournament.planned_rounds = (players - 1).bit_length()


def end(tournament: Tournament) -> None:
    """The round in play becomes the last."""
    tournament.planned_rounds = len(tournament.rounds)
    if tournament.status == "open":
        tournament.status = "over"


def correct(tournament: Tournament, request: Correct, now: float) -> None:
    board = next((board for board in tournament.boards if board.game == request.game), None)
    if board is None:
        raise RefusedError(Refusal.NO_GAME)
    if board.points == request.points:
        return
    if len(tournament.corrections) >= MAX_CORRECTIONS:
        raise RefusedError(Refusal.TOO_MANY_CORRECTIONS, limit=MAX_CORRECTIONS)
    before, after, reason = board.points, request.points, request.reason.strip()
    correction = Correction(game=request.game, before=before, after=after, reason=reason, at=now)
    tournament.corrections.append(correction)
    board.corrected = request.points


def take_result(tournament: Tournament, board: Board, listing: Json) -> None:
    winners = listing["winners"]
    board.result = tuple(1 / len(winners) if seat in winners else 0 for seat in range(2))
    board.forfeit = listing["ending"] in ("no-show", "abandoned") and not board.corrected
    if board.forfeit and tournament.system == "swiss":
        # Or every later round would wait for them too.
        for seat, player in enumerate(board.players):
            tournament.entrants[player].withdrawn |= seat not in winners


def _has_more_rounds(tournament: Tournament) -> bool:
    return tournament.status == "live" and len(tournament.rounds) < (tournament.planned_rounds or 0)
