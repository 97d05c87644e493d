"""A played move against the engine's, on equal terms.

A search flatters the player on turn, so the position before a move cannot be compared with the
one after it. Instead each of the two moves is made, and gets a fresh search of the same effort.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol, Self

from kropki.coach.losses import lead_of
from kropki.coach.reasons import after
from kropki.engine.analysis import Analysis
from kropki.rules.move import Move
from kropki.rules.point import Point
from kropki.rules.referee import Referee
from kropki.rules.suggestions import suggest

LINE_DOTS = 8


class Effort(NamedTuple):
    seconds: float
    playouts: int | None = None
    share: float = 1
    """Of those, for one search. The whole picks the judge, as two judges' leads do not compare."""

    def times(self, share: float) -> Self:
        return self._replace(share=self.share * share)


class Analyser(Protocol):
    """Searches a position afresh. `kropki.coach.analyser.analyse` does it with the engine."""

    def __call__(self, referee: Referee, effort: Effort, seed: int) -> Analysis: ...


class Comparison(NamedTuple):
    """The leads are the mover's, as expected at the end of the game."""

    best: Move | None
    line: list[Move]
    """The better move and what would follow."""
    lead_before: float
    lead_with_best: float
    lead_with_played: float
    scores: Sequence[float]
    """Expected after the played move."""
    next_player: int
    next_analysis: Analysis | None
    """Of the position after the played move, unless that ended the game."""

    @property
    def difference(self) -> float:
        return self.lead_with_best - self.lead_with_played


class Outlook(NamedTuple):
    """What is expected after a move."""

    lead: float
    scores: Sequence[float]
    analysis: Analysis | None
    """Unless the move ended the game."""

    @property
    def line(self) -> Sequence[Point]:
        return self.analysis.choices[0].line if self.analysis and self.analysis.choices else ()


def compare(
    analyse: Analyser,
    referee: Referee,
    played: Move,
    effort: Effort,
    seed: int,
    before: Analysis | None = None,
) -> Comparison:
    """Takes up to three searches: one fewer if the position was analysed `before`."""
    player = referee.turn
    before = before or analyse(referee, effort, seed)
    lead_before = _lead(referee, player, before)
    best = _best_dot(referee, before)
    as_played = as_best = outlook(analyse, referee, played, effort, seed + 1)
    if best and best.point != played.point:
        as_best = outlook(analyse, referee, best, effort, seed + 1)
    line = playable(referee, best, as_best.line) if best else []
    leads = lead_before, as_best.lead, as_played.lead
    with after(referee, played):
        return Comparison(best, line, *leads, as_played.scores, referee.turn, as_played.analysis)


def outlook(analyse: Analyser, referee: Referee, move: Move, effort: Effort, seed: int) -> Outlook:
    player = referee.turn
    with after(referee, move):
        analysis = None if referee.outcome else analyse(referee, effort, seed)
        scores = analysis.scores if analysis else referee.scores
        return Outlook(_lead(referee, player, analysis), scores, analysis)


def with_lines(referee: Referee, point: Point) -> Move:
    """A dot for the player on turn, with every circuit that they could then draw by hand."""
    sheet, rings = referee.sheet, []
    with referee.trying(point, ()):
        if referee.rules.by_hand:
            rings = suggest(sheet, referee.rules, referee.turn)
    return Move(point, tuple(map(sheet.circuit, rings)), player=referee.turn)


def _best_dot(referee: Referee, analysis: Analysis) -> Move | None:
    """Grounding or passing is a choice about the result, which points cannot measure."""
    if analysis.move.point is not None:
        return replace(analysis.move, player=referee.turn)
    return with_lines(referee, analysis.choices[0].point) if analysis.choices else None


def _lead(referee: Referee, player: int, analysis: Analysis | None) -> float:
    scores = analysis.scores if analysis else referee.scores
    if analysis and analysis.choices and len(scores) - len(referee.out) == 2:
        # The first choice's margin is high by luck, and the scores count every bad move tried.
        total = sum(choice.visits * choice.margin for choice in analysis.choices)
        margin = total / sum(choice.visits for choice in analysis.choices)
        return margin if referee.turn == player else -margin
    return lead_of(player, scores, referee.out)


def playable(referee: Referee, first: Move, points: Sequence[Point]) -> list[Move]:
    """As much of a line as the referee accepts, with each move's player and circuits."""
    line = [referee.replay(first)]
    for point in points[: LINE_DOTS - 1]:
        if referee.outcome or referee.sheet.control[referee.sheet.cell(point)]:
            break
        line.append(referee.replay(with_lines(referee, point)))
    for _ in line:
        referee.undo()
    return line
