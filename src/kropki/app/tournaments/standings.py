"""Points, tie-breaks and places, which follow from the boards."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from kropki.app.tournaments.state import Board, Tournament

TIE_BREAKS = {
    "swiss": ("buchholz", "sonneborn_berger", "direct_encounter", "wins"),
    "round-robin": ("direct_encounter", "sonneborn_berger", "wins"),
}


class Pairing(NamedTuple):
    """A board as one of its players sees it."""

    board: Board
    seat: int

    @property
    def rival(self) -> int | None:
        return self.board.rivals[1 - self.seat] if len(self.board.rivals) == 2 else None

    @property
    def points(self) -> float:
        present = self.seat < len(self.board.players)
        return self.board.points[self.seat] if self.board.points and present else 0

    @property
    def played(self) -> bool:
        return self.board.game is not None and not self.board.forfeit


@dataclass
class Standing:
    player: int
    pairings: dict[int, Pairing] = field(default_factory=dict)
    """By the round's index."""
    points: float = 0
    buchholz: float = 0
    sonneborn_berger: float = 0
    direct_encounter: float = 0
    wins: int = 0
    place: int = 0


def scores(tournament: Tournament) -> list[Standing]:
    """By player, with no tie-breaks."""
    rows = [Standing(player) for player in range(len(tournament.entrants))]
    for index, boards in enumerate(tournament.rounds):
        for board in boards:
            for seat, player in enumerate(board.rivals):
                rows[player].pairings[index] = pairing = Pairing(board, seat)
                rows[player].points += pairing.points
    return rows


def standings(tournament: Tournament) -> list[Standing]:
    """The leader first. Players whom no tie-break parts share a place."""
    rows = scores(tournament)
    for row in rows:
        for pairing in row.pairings.values():
            # A bye counts as a game against a rival with the player's own points, as FIDE has it.
            rival = row if pairing.rival is None else rows[pairing.rival]
            if pairing.board.points:
                row.buchholz += rival.points
            if pairing.rival is not None or tournament.system == "swiss":
                row.sonneborn_berger += pairing.points * rival.points
            row.wins += pairing.rival is not None and pairing.points == 1
    groups = [rows]
    for measure in ("points", *TIE_BREAKS[tournament.system]):
        groups = [part for group in groups for part in _split(group, measure)]
    ranked: list[Standing] = []
    for group in groups:
        for row in group:
            row.place = len(ranked) + 1
        ranked += group
    return ranked


def _split(tied: list[Standing], measure: str) -> list[list[Standing]]:
    def value(row: Standing) -> float:
        return float(getattr(row, measure))

    if measure == "direct_encounter":
        _count_encounters(tied)
    return [list(part) for _, part in groupby(sorted(tied, key=value, reverse=True), value)]


def _count_encounters(tied: list[Standing]) -> None:
    """The points that tied players took from each other, which count only if all have met."""
    players = {row.player for row in tied}
    games = [
        [p for p in r.pairings.values() if p.rival in players and p.board.points] for r in tied
    ]
    if all(len(own) == len(tied) - 1 for own in games):
        for row, own in zip(tied, games, strict=True):
            row.direct_encounter = sum(pairing.points for pairing in own)
