"""Games of the engine against itself, with what its search thought of each move."""

import math
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from kropki.engine.board.position import lead_after_grounding, new_board
from kropki.engine.eval.classic_weights import Weights
from kropki.engine.levels import LEVELS
from kropki.engine.search.classic import ClassicSearch, Tuning
from kropki.engine.search.mcts import Limit
from kropki.engine.search.tree import ROOT, child_range
from kropki.engine.tactics.circuits import move_on
from kropki.rules.move import Move
from kropki.rules.openings import StartDot
from kropki.rules.point import Point
from kropki.rules.referee import Referee
from kropki.rules.ruleset import RULE_SETS
from kropki.rules.settings import Settings, new_settings

SIDES = range(11, 19)
EXPLORING = Tuning(exploration=0.45)
"""More doubt than in play, so that the priors can learn what they underrate."""
CHANCY_MOVES = 12
SETTLED_SPREAD = 0.25


class Lesson(NamedTuple):
    settings: Settings
    moves: list[Move]
    visits: list[dict[int, int]]
    """For each move, the playouts that each cell got."""


def random_start(family: str, random: Random) -> Settings:
    """A small sheet with a few dots, and as a rule the cross, where fights start at once."""
    width, height = random.choice(SIDES), random.choice(SIDES)
    opening = "cross" if random.random() < (0.8 if family == "sport" else 0.2) else "empty"
    settings = new_settings(width, height, RULE_SETS[family], 2, opening=opening)
    taken = {dot.point for dot in settings.setup}
    middle = [Point(x, y) for x in range(2, width - 2) for y in range(2, height - 2)]
    points = random.sample(
        [point for point in middle if point not in taken], 2 * random.randrange(3)
    )
    extra = (StartDot(number % 2, point) for number, point in enumerate(points))
    return replace(settings, setup=(*settings.setup, *extra))


def play_lessons(family: str, weights: Weights, effort: int, random: Random) -> Iterator[Lesson]:
    search, scratch = ClassicSearch(LEVELS[8], 1, random, EXPLORING, weights), new_board()
    while True:
        referee, visits = Referee(random_start(family, random)), []
        while not referee.outcome and lead_after_grounding(referee, scratch) <= 0:
            search.think(referee, Limit(math.inf, effort))
            tree, ranked = search.tree, search.ranked()
            if not ranked or search.spread_of(referee.turn + 1) < SETTLED_SPREAD:
                break
            counts = {int(tree.cell[n]): int(tree.visits[n]) for n in child_range(tree, ROOT)}
            visits.append({cell: count for cell, count in counts.items() if count})
            cell = int(tree.cell[ranked[0]])
            if len(referee.moves) < CHANCY_MOVES:
                (cell,) = random.choices(list(counts), list(counts.values()))
            referee.play(move_on(referee, cell, scratch))
        yield Lesson(referee.settings, referee.moves, visits)
