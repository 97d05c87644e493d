"""How the rival answers a wrong try."""

from collections.abc import Sequence
from typing import NamedTuple

from kropki.coach.puzzles.answers import longest_defence
from kropki.coach.puzzles.puzzle import Puzzle
from kropki.coach.puzzles.search import ProofSearch
from kropki.records.errors import RecordError
from kropki.rules.messages import MessageCode
from kropki.rules.move import Move
from kropki.rules.point import Point
from kropki.rules.referee import Referee


class Refutation(NamedTuple):
    line: list[Point]
    """The reply that stops an attack. In a rescue, the moves until a marked dot is captured."""
    gain: float
    """What the attacker has gained, right after the try."""
    moves_left: int
    """How many more moves the goal gave the solver."""


class PuzzleFault(MessageCode):
    NOT_A_WRONG_TRY = "those moves are not a wrong try at this puzzle"


def refute(puzzle: Puzzle, line: Sequence[Point]) -> Refutation:
    """`line` is a path through the puzzle's answers, and then one wrong move."""
    _check(puzzle, line)
    referee = Referee(puzzle.referee.settings, puzzle.referee.moves)
    search = ProofSearch(referee, puzzle.goal)
    for point in line:
        referee.play(Move(point))
    left, gain = puzzle.goal.moves - (len(line) + 1) // 2, search.gain()
    if puzzle.goal.kind == "save":
        return Refutation(_capture(search, left + 1), gain, left)
    # After the last move, the reply shows that the chance is gone even with one more.
    reply = search.defence(max(left, 1))
    if reply is None and referee.sheet.free:
        reply = longest_defence(search, 1)
    return Refutation([] if reply is None else [referee.sheet.point(reply)], gain, left)


def _check(puzzle: Puzzle, line: Sequence[Point]) -> None:
    answers, rest = puzzle.answers, list(line)
    while len(rest) > 2 and rest[0] in answers and rest[1] == answers[rest[0]].reply:
        answers, rest = answers[rest[0]].answers, rest[2:]
    if len(rest) != 1 or rest[0] in answers:
        raise RecordError(PuzzleFault.NOT_A_WRONG_TRY())


def _capture(search: ProofSearch, moves: int) -> list[Point]:
    """The quickest attack, against the defence that lasts longest."""
    referee, line = search.referee, list[Point]()
    while not search.succeeded():
        left = moves - (len(line) + 1) // 2
        cell = longest_defence(search, left) if len(line) % 2 else search.attack(left)
        assert cell is not None
        line.append(referee.sheet.point(cell))
        referee.play(Move(line[-1]))
    return line
