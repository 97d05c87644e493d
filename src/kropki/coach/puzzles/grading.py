"""How hard a puzzle is, by a formula."""

from kropki.coach.puzzles.answers import Answers
from kropki.coach.puzzles.escapes import cells_in
from kropki.coach.puzzles.goal import Goal
from kropki.coach.puzzles.search import Search
from kropki.rules.point import Point
from kropki.rules.referee import Referee

MANY_DECOYS = 4


def obvious_moves(referee: Referee, goal: Goal) -> set[Point]:
    """The points that catch the eye: where the attacker encloses, or threatens to capture."""
    return set(map(referee.sheet.point, cells_in(Search(referee, goal).forcing())))


def grade(referee: Referee, goal: Goal, answers: Answers) -> int:
    """The number of moves, and one more if no obvious move is right or many are wrong."""
    obvious = obvious_moves(referee, goal)
    misleads = obvious.isdisjoint(answers) or len(obvious - answers.keys()) >= MANY_DECOYS
    return goal.moves + misleads
