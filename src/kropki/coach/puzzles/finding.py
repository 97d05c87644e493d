"""Which goals make a good puzzle of a position. A narrow search scouts, and a full one proves."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from kropki.coach.puzzles.answers import Answers, grow, is_right, lines
from kropki.coach.puzzles.escapes import Escapes, cells_in
from kropki.coach.puzzles.goal import Goal, Kind, lead
from kropki.coach.puzzles.grading import grade
from kropki.coach.puzzles.puzzle import Puzzle
from kropki.coach.puzzles.search import Search
from kropki.rules.move import Move
from kropki.rules.point import Point
from kropki.rules.referee import Referee

MOST_ANSWERS = 3
CAPTIVES, AREAS = range(1, 17), range(3, 35)
"""The amounts that a goal may name."""
AREA_MARGIN = 1
"""In squares: how much more a solution must gain than a shorter one could."""
FEWEST_TO_SAVE = 2
LASTING = 7
"""A rescue must hold against this many threats in a row, or it only puts the loss off."""
DEEP, MOST_FREE_IF_DEEP = 4, 72
"""A deep proof on an emptier sheet is slow. Goals other than captures count a move deeper."""


class Sort(NamedTuple):
    """A class of puzzles, of which the collection wants a certain number."""

    kind: Kind
    moves: int
    quiet: bool = False
    """An attack that cannot start with a threat, as a net does not."""


def promising_goals(referee: Referee, played: Point, sort: Sort) -> Iterator[Goal]:
    """Goals that are worth a proof. The engine's move `played` hints at a quiet solution."""
    if sort.moves + (sort.kind != "capture") >= DEEP and referee.sheet.free > MOST_FREE_IF_DEEP:
        return iter(())
    scout = _rescues if sort.kind == "save" else _attacks
    return scout(referee, sort, referee.sheet.cell(played))


def good_puzzle(referee: Referee, goal: Goal) -> Puzzle | None:
    """The proved puzzle, if it has few answers and none of them is hollow."""
    search = Search(referee, goal)
    answers = grow(search, _few_right_moves(search, goal.moves), goal.moves)
    if not answers or _widest(answers) > MOST_ANSWERS:
        return None
    if any(_is_hollow(referee, goal, line) for line in lines(answers)):
        return None
    return Puzzle(referee, goal, answers, grade(referee, goal, answers))


def _attacks(referee: Referee, sort: Sort, hint: int) -> Iterator[Goal]:
    """The largest gain that the scout can force, if fewer moves gain nothing like it."""

    def scout(amount: int) -> Search:
        return Search(referee, Goal(sort.kind, amount, sort.moves), narrow=True)

    def is_too_much(amount: int) -> bool:
        search = scout(amount)
        if sort.quiet:
            return not any(search.wins_with(cell, sort.moves) for cell in quiet_moves)
        return not search.wins(sort.moves)

    amounts = AREAS if sort.kind == "area" else CAPTIVES
    gentlest = scout(amounts[0])
    # A net lies beside both ways out of a group.
    nets = Escapes(referee.sheet).beside_two(gentlest.gates().paired)
    quiet_moves = list(cells_in((nets | 1 << hint) & ~gentlest.forcing()))
    if sort.kind == "capture" and gentlest.wins(min(2, sort.moves - 1)):
        return
    if is_too_much(amounts[0]) or (sort.quiet and gentlest.wins(sort.moves)):
        return
    if sort.kind == "capture" and gentlest.wins(sort.moves - 1):
        return
    amount = amounts[bisect_left(amounts, True, lo=1, key=is_too_much) - 1]
    lesser = Goal(sort.kind, amount - AREA_MARGIN if sort.kind == "area" else 1, sort.moves - 1)
    if not Search(referee, lesser).wins(lesser.moves):
        yield Goal(sort.kind, amount, sort.moves)


def _rescues(referee: Referee, sort: Sort, hint: int) -> Iterator[Goal]:
    """The groups that few moves save, where it takes all the moves to tell which."""
    sheet = referee.sheet
    for group in Escapes(sheet).loose_groups(referee.turn + 1):
        points = tuple(sheet.point(cell) for cell in cells_in(group) if sheet.is_live(cell))
        goal = Goal("save", len(points), sort.moves, points)
        if len(points) < FEWEST_TO_SAVE:
            continue
        scout = Search(referee, goal, narrow=True)
        likely = list(cells_in(scout.forcing() | 1 << hint))
        # Most groups in danger are lost, and trying every move to learn that is slow.
        if not any(is_right(scout, cell, sort.moves) for cell in likely):
            continue
        delaying = _few_right_moves(scout, sort.moves - 1)
        if delaying and all(is_right(scout, cell, sort.moves) for cell in delaying):
            continue
        if _few_right_moves(scout, sort.moves):
            yield goal


def _few_right_moves(search: Search, moves: int) -> list[int]:
    """Empty if there are too many for a puzzle."""
    forcing = search.forcing()
    likeliest_first = sorted(search.free_cells(), key=lambda cell: -(forcing >> cell & 1))
    right = (cell for cell in likeliest_first if is_right(search, cell, moves))
    cells = sorted(islice(right, MOST_ANSWERS + 1))
    return cells if len(cells) <= MOST_ANSWERS else []


def _widest(answers: Answers) -> int:
    return max([len(answers), *(_widest(answer.answers) for answer in answers.values())])


def _is_hollow(referee: Referee, goal: Goal, line: tuple[Point, ...]) -> bool:
    """Whether the rival undoes the good of a line right after it."""
    game = Referee(referee.settings, referee.moves)
    scout = Search(game, goal, narrow=True)
    # On paper nearly every dot gains a little area, so only a large answer makes that gain hollow.
    to_keep = {"capture": goal.amount, "area": goal.amount / 2, "save": 0}[goal.kind]
    least = lead(game.sheet, goal.kind, referee.turn) + to_keep
    for point in line:
        game.play(Move(point))
    for cell in scout.free_cells():
        with scout.after(cell):
            if lead(game.sheet, goal.kind, referee.turn) < least:
                return True
    return goal.kind == "save" and scout.wins(LASTING)
