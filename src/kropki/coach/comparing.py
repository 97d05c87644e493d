"""Comparing a played move with the engine's choice.

A search overrates the player on turn, so the position before a move cannot be compared with the
one after it. Instead each of the two moves is made, and gets a fresh search of the same effort.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from kropki.coach.losses import lead_of
from kropki.coach.what_if import after, with_circuits
from kropki.engine.analysis import Analysis
from kropki.engine.chances import win_chances
from kropki.rules.move import Move
from kropki.rules.point import Point
from kropki.rules.referee import Referee

MAX_LINE_MOVES = 8


class Effort(NamedTuple):
    seconds: float
    playouts: int | None = None

    def times(self, factor: float) -> "Effort":
        return Effort(
            self.seconds * factor, self.playouts and max(1, round(self.playouts * factor))
        )


Analyser = Callable[[Referee, Effort, int], Analysis]
"""A fresh search of a position, with a seed. `analyser.analyse` does it with the engine."""


class Evaluation(NamedTuple):
    """The position after a move: the mover's lead and all the scores, as expected at the end."""

    lead: float
    win: float
    """The mover's chance."""
    scores: Sequence[float]
    turn: int
    analysis: Analysis | None
    """None if the move ended the game."""

    @property
    def principal_variation(self) -> Sequence[Point]:
        return self.analysis.choices[0].line if self.analysis and self.analysis.choices else ()


def evaluate(
    analyse: Analyser, referee: Referee, move: Move, effort: Effort, seed: int
) -> Evaluation:
    player = referee.turn
    with after(referee, move):
        analysis = None if referee.outcome else analyse(referee, effort, seed)
        scores = analysis.scores if analysis else referee.scores
        lead, win = expected_lead(referee, player, analysis), win_chances(referee, analysis)[player]
        return Evaluation(lead, win, scores, referee.turn, analysis)


def best_dot(referee: Referee, analysis: Analysis) -> Move | None:
    """Never grounding or a pass, which are about the result and not about points."""
    if analysis.move.point is not None:
        return replace(analysis.move, player=referee.turn)
    return with_circuits(referee, analysis.choices[0].point) if analysis.choices else None


def expected_lead(referee: Referee, player: int, analysis: Analysis | None) -> float:
    scores = analysis.scores if analysis else referee.scores
    if analysis and analysis.choices and len(scores) - len(referee.out) == 2:
        # The best move's margin is biased upwards, and the root's scores by every bad move that
        # the search tried. The mean margin of the top moves, weighted by visits, lies between.
        total = sum(choice.visits * choice.margin for choice in analysis.choices)
        margin = total / sum(choice.visits for choice in analysis.choices)
        return margin if referee.turn == player else -margin
    return lead_of(player, scores, referee.out)


def legal_line(referee: Referee, first: Move, points: Sequence[Point]) -> list[Move]:
    """`first`, then as many of `points` as are legal, as moves with their players and circuits."""
    line = [referee.replay(first)]
    for point in points[: MAX_LINE_MOVES - 1]:
        if referee.outcome or referee.sheet.control[referee.sheet.cell(point)]:
            break
        line.append(referee.replay(with_circuits(referee, point)))
    for _ in line:
        referee.undo()
    return line
