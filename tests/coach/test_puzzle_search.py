"""The puzzles' search and its pruning, against brute force."""

from random import Random

import pytest

from kropki.coach.puzzles.answers import solve
from kropki.coach.puzzles.cuts import CutFinder, cells_in
from kropki.coach.puzzles.goal import Goal
from kropki.coach.puzzles.search import ProofSearch
from kropki.rules.game import referee_of
from kropki.rules.move import Move
from kropki.rules.referee import Referee
from kropki.rules.ruleset import rules_named
from kropki.rules.settings import new_settings
from tests.coach.brute_force import BruteForce, free_points
from tests.helpers import find, from_diagram


def random_position(random, rules, free):
    """Mostly played in the middle, so that there are fights and the edge is not always full."""
    while True:
        width, height = random.randint(5, 6), random.randint(4, 6)
        referee = Referee(new_settings(width, height, rules_named(rules), 2))
        while referee.sheet.free > free:
            points = free_points(referee)
            weights = [2 if 0 < x < width - 1 and 0 < y < height - 1 else 1 for x, y in points]
            referee.play(Move(random.choices(points, weights)[0]))
        defenders = (CutFinder(referee.sheet).cuts(mark, pairs=True) for mark in (1, 2))
        if referee.sheet.free == free and all(map(any, defenders)):
            return referee


def random_goal(random, referee, kind, moves):
    if kind != "save":
        return Goal(kind, random.randint(1, 4) if kind == "area" else random.randint(1, 2), moves)
    sheet = referee.sheet
    group = random.choice(list(CutFinder(sheet).ungrounded_groups(referee.turn + 1)))
    points = tuple(sheet.point(cell) for cell in cells_in(group) if sheet.is_live(cell))
    return Goal(kind, len(points), moves, points)


@pytest.mark.parametrize(
    ("rules", "kind"),
    [("paper", kind) for kind in ("capture", "area", "save")]
    + [("sport", kind) for kind in ("capture", "save")],
)
def test_the_search_finds_the_same_moves_as_brute_force(rules, kind):
    random, informative = Random(f"{rules} {kind}"), 0
    for moves, free, count in ((1, 12, 15), (2, 10, 12), (3, 7, 6), (4, 6, 2)):
        for _ in range(count):
            referee = random_position(random, rules, free)
            goal = random_goal(random, referee, kind, moves)

            answers = solve(referee, goal)

            BruteForce(referee, goal).check(answers, moves)
            informative += 0 < len(answers) < free
    assert informative >= 8


@pytest.mark.parametrize("rules", ["paper", "sport"])
def test_cached_cuts_are_those_that_a_new_finder_gives(rules):
    random, cuts_seen = Random(rules), 0
    referee = Referee(new_settings(7, 7, rules_named(rules), 2))
    caching = CutFinder(referee.sheet)
    for _ in range(600):
        if referee.sheet.free < 22:
            for _ in range(random.randint(1, len(referee.moves))):
                referee.undo()
        referee.play(Move(random.choice(free_points(referee))))

        cuts = caching.cuts(1, pairs=True)

        assert cuts == CutFinder(referee.sheet).cuts(1, pairs=True)
        cuts_seen += any(cuts)
    assert cuts_seen > 100


def test_a_double_threat_captures_in_two_moves_and_not_in_one():
    picture = """
        . . . . . . .
        . . A . A . .
        . A B * B . .
        . . . . A . .
        . . . . . . .
    """
    referee = referee_of(from_diagram(picture, "sport"))

    answers = solve(referee, Goal("capture", 1, 2))

    assert set(answers) == {find(picture, "*")}
    assert not solve(referee, Goal("capture", 1, 1))


def test_a_net_is_found_although_it_threatens_nothing():
    picture = """
        . . . . . .
        . . A A . .
        . A B . . .
        . A . * . .
        . . . . . .
        . . . . . .
    """
    referee = referee_of(from_diagram(picture, "sport"))
    goal = Goal("capture", 1, 3)

    assert set(solve(referee, goal)) == {find(picture, "*")}
    assert not ProofSearch(referee, goal, forcing_only=True).wins(3)
