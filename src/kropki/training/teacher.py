"""The classic engine's games, from which a new network gets its first lessons."""

import math
from random import Random

from kropki.engine.board import Board
from kropki.engine.classic import ClassicSearch
from kropki.engine.jit import entry, new_record
from kropki.engine.ladders import Reader
from kropki.engine.learned.planes import SCAN, Scan, scan_position
from kropki.engine.levels import LEVELS
from kropki.engine.position import position_of
from kropki.engine.search import Limit
from kropki.engine.tree import ROOT, child_range
from kropki.rules.move import Move
from kropki.rules.referee import Referee
from kropki.rules.settings import Settings
from kropki.training.examples import Examples, Step, examples_of, map_of, sight_of
from kropki.training.survey import Survey

EFFORT = 96
SURVEYED = 16
CHANCY_MOVES = 10
SETTLED_SPREAD = 0.25
PRIOR_VISITS = 12
"""So short a search says little of most moves, so its priors count as this many visits."""


@entry
def _scan(board: Board, scan: Scan, reader: Reader) -> None:
    scan_position(board, scan, reader)


class Teacher:
    def __init__(self, rules: str, random: Random) -> None:
        self._search, self._random = ClassicSearch(LEVELS[8], 1, random), random
        self._survey, self._scan = Survey(rules, random.getrandbits(63)), new_record(SCAN)

    def play(self, settings: Settings) -> Examples:
        referee, search, steps = Referee(settings), self._search, list[Step]()
        self._survey.begin(referee)
        while not referee.outcome:
            search.think(referee, Limit(math.inf, EFFORT))
            ranked = search.ranked()
            if not ranked:
                break
            is_settled = search.spread_of(referee.turn + 1) < SETTLED_SPREAD
            steps.append(self._step(ranked[0], is_lesson=not is_settled or len(steps) % 5 == 0))
            if len(steps) < CHANCY_MOVES:
                ranked = self._random.choices(ranked, search.tree.prior[ranked])
            referee.play(Move(referee.sheet.point(int(search.tree.cell[ranked[0]]))))
        return examples_of(steps, map_of(position_of(referee, search.root)), settings.width)

    def _step(self, best: int, *, is_lesson: bool) -> Step:
        root, tree, worker = self._search.root, self._search.tree, self._search.workers[0]
        forecast = self._survey.forecast(root, SURVEYED)
        margin = tree.margin[best] / max(1, tree.visits[best]) * (1 if root.turn == 1 else -1)
        sight = None
        if is_lesson:
            _scan(root, self._scan, worker.reader)
            children = list(child_range(tree, ROOT))
            shares = tree.visits[children] + PRIOR_VISITS * tree.prior[children]
            sight = sight_of(root, self._scan, map_of(root))
            sight.policy[tree.cell[children]] = shares / shares.sum()
        return Step(float(margin), forecast, sight)
