"""Which goals make a good puzzle. A search of forcing moves proposes, and a full one proves."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from kropki.coach.puzzles.answers import Answers, grade, is_right, lines, solution_tree
from kropki.coach.puzzles.cuts import CutFinder, cells_in
from kropki.coach.puzzles.goal import Goal, Kind, lead
from kropki.coach.puzzles.puzzle import Puzzle
from kropki.coach.puzzles.search import ProofSearch
from kropki.rules.move import Move
from kropki.rules.point import Point
from kropki.rules.referee import Referee

MAX_ANSWERS = 3
CAPTIVES, AREAS = range(1, 17), range(3, 35)
"""The amounts that a goal may name."""
AREA_MARGIN = 1
"""In squares: how much more a solution must gain than a shorter one could."""
MIN_TO_SAVE = 2
RESCUE_DEPTH = 7
"""A rescue must hold against this many threats in a row, or it only puts the loss off."""
DEEP, MAX_FREE_IF_DEEP = 4, 72
"""A proof of DEEP moves is too slow with more free points. Other goals than captures cost as much
as a capture of one more move."""


class Category(NamedTuple):
    """A class of puzzles, of which the collection wants a certain number."""

    kind: Kind
    moves: int
    quiet: bool = False
    """An attack that cannot start with a threat, as a net does not."""


def candidate_goals(referee: Referee, played: Point, category: Category) -> Iterator[Goal]:
    """Goals that are worth a proof. The engine's move `played` hints at a quiet solution."""
    if (
        category.moves + (category.kind != "capture") >= DEEP
        and referee.sheet.free > MAX_FREE_IF_DEEP
    ):
        return iter(())
    propose = _rescues if category.kind == "save" else _attacks
    return propose(referee, category, referee.sheet.cell(played))


def good_puzzle(referee: Referee, goal: Goal) -> Puzzle | None:
    """The proved puzzle, if it has few answers and the rival can undo none of them."""
    search = ProofSearch(referee, goal)
    answers = solution_tree(search, _few_right_moves(search, goal.moves), goal.moves)
    if not answers or _widest(answers) > MAX_ANSWERS:
        return None
    if any(_is_undone(referee, goal, line) for line in lines(answers)):
        return None
    return Puzzle(referee, goal, answers, grade(referee, goal, answers))


def _attacks(referee: Referee, category: Category, hint: int) -> Iterator[Goal]:
    """The largest gain that forcing moves can achieve, if fewer moves do not come close to it."""

    def search_for(amount: int) -> ProofSearch:
        return ProofSearch(referee, Goal(category.kind, amount, category.moves), forcing_only=True)

    def is_too_much(amount: int) -> bool:
        search = search_for(amount)
        if category.quiet:
            return not any(search.wins_with(cell, category.moves) for cell in quiet_moves)
        return not search.wins(category.moves)

    amounts = AREAS if category.kind == "area" else CAPTIVES
    smallest = search_for(amounts[0])
    # A net lies beside both paths out of a group.
    nets = CutFinder(referee.sheet).beside_two(smallest.cuts().paired)
    quiet_moves = list(cells_in((nets | 1 << hint) & ~smallest.forcing()))
    if category.kind == "capture" and smallest.wins(min(2, category.moves - 1)):
        return
    if is_too_much(amounts[0]) or (category.quiet and smallest.wins(category.moves)):
        return
    if category.kind == "capture" and smallest.wins(category.moves - 1):
        return
    amount = amounts[bisect_left(amounts, True, lo=1, key=is_too_much) - 1]
    lesser = Goal(
        category.kind, amount - AREA_MARGIN if category.kind == "area" else 1, category.moves - 1
    )
    if not ProofSearch(referee, lesser).wins(lesser.moves):
        yield Goal(category.kind, amount, category.moves)


def _rescues(referee: Referee, category: Category, hint: int) -> Iterator[Goal]:
    """The groups that only a few moves save, where a shallower search would accept a wrong one."""
    sheet = referee.sheet
    for group in CutFinder(sheet).ungrounded_groups(referee.turn + 1):
        points = tuple(sheet.point(cell) for cell in cells_in(group) if sheet.is_live(cell))
        goal = Goal("save", len(points), category.moves, points)
        if len(points) < MIN_TO_SAVE:
            continue
        search = ProofSearch(referee, goal, forcing_only=True)
        likely = list(cells_in(search.forcing() | 1 << hint))
        # Most groups in danger are lost, and trying every move to learn that is slow.
        if not any(is_right(search, cell, category.moves) for cell in likely):
            continue
        delaying = _few_right_moves(search, category.moves - 1)
        if delaying and all(is_right(search, cell, category.moves) for cell in delaying):
            continue
        if _few_right_moves(search, category.moves):
            yield goal


def _few_right_moves(search: ProofSearch, moves: int) -> list[int]:
    """Empty if there are too many for a puzzle."""
    forcing = search.forcing()
    likeliest_first = sorted(search.free_cells(), key=lambda cell: -(forcing >> cell & 1))
    right = (cell for cell in likeliest_first if is_right(search, cell, moves))
    cells = sorted(islice(right, MAX_ANSWERS + 1))
    return cells if len(cells) <= MAX_ANSWERS else []


def _widest(answers: Answers) -> int:
    return max([len(answers), *(_widest(answer.answers) for answer in answers.values())])


def _is_undone(referee: Referee, goal: Goal, line: tuple[Point, ...]) -> bool:
    """Whether the rival can take back the gain of a solution right after it."""
    game = Referee(referee.settings, referee.moves)
    search = ProofSearch(game, goal, forcing_only=True)
    # On paper nearly every dot gains a little area, so the solver need keep only half.
    to_keep = {"capture": goal.amount, "area": goal.amount / 2, "save": 0}[goal.kind]
    min_lead = lead(game.sheet, goal.kind, referee.turn) + to_keep
    for point in line:
        game.play(Move(point))
    for cell in search.free_cells():
        with search.after(cell):
            if lead(game.sheet, goal.kind, referee.turn) < min_lead:
                return True
    return goal.kind == "save" and search.wins(RESCUE_DEPTH)
