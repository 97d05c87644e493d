"""A tournament as callers see it."""

from kropki.app.fields import Json
from kropki.app.tournaments.decisions import takes_entries
from kropki.app.tournaments.standings import TIE_BREAKS, Pairing, standings
from kropki.app.tournaments.state import Points, Tournament


def listing(tournament: Tournament) -> Json:
    """It is stored with each change, so that a list reads no boards."""
    fields = {"id", "name", "system", "status", "planned_rounds", "wait", "created"}
    return tournament.model_dump(include=fields) | {
        "game": tournament.game.model_dump(mode="json", exclude={"seats"}, exclude_none=True),
        "organiser": {"name": tournament.organiser_name, "visitor": tournament.organiser},
        "round": len(tournament.rounds),
        "entrants": len(tournament.entrants),
        "takes_entries": takes_entries(tournament),
    }


def state(tournament: Tournament) -> Json:
    names = [entrant.name for entrant in tournament.entrants]
    rounds = [
        [
            {
                "game": board.game,
                "players": [names[player] for player in board.players],
                "points": _points(board.points),
                "forfeit": board.forfeit,
                "corrected": board.corrected is not None,
            }
            for board in boards
        ]
        for boards in tournament.rounds
    ]
    places = {
        board["game"]: {"round": number, "players": board["players"]}
        for number, boards in enumerate(rounds, 1)
        for board in boards
    }
    corrections = [
        c.model_dump() | places[c.game] | {"before": _points(c.before), "after": _points(c.after)}
        for c in tournament.corrections
    ]
    return listing(tournament) | {
        "version": tournament.version,
        "rounds": rounds,
        "tie_breaks": TIE_BREAKS[tournament.system],
        "standings": table(tournament),
        "corrections": corrections,
    }


def table(tournament: Tournament) -> list[Json]:
    """The standings, whose `results` make the crosstable."""
    rows = standings(tournament)
    row_of = {row.player: index for index, row in enumerate(rows)}

    def result(pairing: Pairing | None) -> Json | None:
        if pairing is None:
            return None
        return {
            "rival": None if pairing.rival is None else row_of[pairing.rival],
            "seat": pairing.seat,
            "points": _plain(pairing.points) if pairing.board.points else None,
        }

    measures = ("place", "points", *TIE_BREAKS[tournament.system])
    return [
        tournament.entrants[row.player].model_dump(include={"name", "visitor", "withdrawn"})
        | {measure: _plain(getattr(row, measure)) for measure in measures}
        | {"results": [result(row.pairings.get(n)) for n in range(len(tournament.rounds))]}
        for row in rows
    ]


def _points(points: Points | None) -> list[float] | None:
    return None if points is None else [_plain(each) for each in points]


def _plain(number: float) -> float:
    return int(number) if number == int(number) else number
