"""A puzzle's solution tree: every right move, with the rival's best reply to each."""

from collections.abc import Iterator
from typing import NamedTuple

from kropki.coach.puzzles.cuts import cells_in
from kropki.coach.puzzles.goal import Goal
from kropki.coach.puzzles.search import ProofSearch
from kropki.rules.point import Point
from kropki.rules.referee import Referee

MANY_DECOYS = 4


class Answer(NamedTuple):
    """What follows a right move. With no reply, the puzzle is solved."""

    reply: Point | None
    answers: "Answers"


Answers = dict[Point, Answer]


def solve(referee: Referee, goal: Goal) -> Answers:
    """Empty if the goal cannot be forced."""
    search = ProofSearch(referee, goal)
    return solution_tree(search, list(right_moves(search, goal.moves)), goal.moves)


def grade(referee: Referee, goal: Goal, answers: Answers) -> int:
    """The number of moves, plus one if no forcing move is right or many of them are wrong."""
    forcing = set(map(referee.sheet.point, cells_in(ProofSearch(referee, goal).forcing())))
    misleads = forcing.isdisjoint(answers) or len(forcing - answers.keys()) >= MANY_DECOYS
    return goal.moves + misleads


def right_moves(search: ProofSearch, moves: int) -> Iterator[int]:
    return (cell for cell in search.free_cells() if is_right(search, cell, moves))


def is_right(search: ProofSearch, cell: int, moves: int) -> bool:
    """Whether a move of the solver's keeps the goal certain, with so many `moves` to go."""
    if search.goal.kind != "save":
        return search.wins_with(cell, moves)
    with search.after(cell):
        return not search.wins(moves)


def solution_tree(search: ProofSearch, cells: list[int], moves: int) -> Answers:
    """The tree that starts with these right moves."""
    sheet, answers = search.referee.sheet, {}
    choose_reply = _sharpest_threat if search.goal.kind == "save" else longest_defence
    for cell in cells:
        answer = Answer(None, {})
        with search.after(cell):
            if moves > 1 and not search.succeeded() and (reply := choose_reply(search, moves - 1)):
                with search.after(reply):
                    rest = solution_tree(search, list(right_moves(search, moves - 1)), moves - 1)
                answer = Answer(sheet.point(reply), rest)
        answers[sheet.point(cell)] = answer
    return answers


def lines(answers: Answers) -> Iterator[tuple[Point, ...]]:
    """Each path through a tree: the solver's moves, with the replies between them."""
    for point, (reply, rest) in answers.items():
        if reply is None:
            yield (point,)
        else:
            yield from ((point, reply, *line) for line in lines(rest))


def longest_defence(search: ProofSearch, moves: int) -> int:
    """The reply that holds out longest. Ties go to one that blocks, concedes least and is near."""
    sheet, last = search.referee.sheet, search.referee.moves[-1].point
    assert last
    cuts = search.cuts()

    def weakness(cell: int) -> tuple[float, ...]:
        with search.after(cell):
            lasts = next(needed for needed in range(1, moves + 1) if search.wins(needed))
            given = max([search.gain(), *_gains(search)])
        x, y = sheet.point(cell)
        distance = (x - last.x) ** 2 + (y - last.y) ** 2
        return -lasts, -(cuts.alone >> cell & 1), given, -(cuts.paired >> cell & 1), distance

    return min(search.free_cells(), key=weakness)


def _gains(search: ProofSearch) -> Iterator[float]:
    for cell in cells_in(search.forcing()):
        with search.after(cell):
            gain = search.gain()
        yield gain


def _sharpest_threat(search: ProofSearch, moves: int) -> int | None:
    """The threat to capture that leaves the fewest answers. Without one, the rescue is over."""
    choices = {}
    for cell in cells_in(search.cuts().paired):
        with search.after(cell):
            if search.cuts(pairs=False).alone:
                choices[cell] = len(list(right_moves(search, moves)))
    return min(choices, key=choices.__getitem__, default=None)
