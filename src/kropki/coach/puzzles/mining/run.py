"""A mining run: the puzzles found so far, the quotas still open, and a file to resume from."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Self

from kropki.coach.puzzles.answers import lines
from kropki.coach.puzzles.mining.selection import Category, candidate_goals, good_puzzle
from kropki.coach.puzzles.mining.selfplay import positions
from kropki.coach.puzzles.puzzle import Puzzle, puzzle_data, read_puzzle
from kropki.records.files import write_whole
from kropki.rules.point import Point
from kropki.rules.referee import Referee

Quotas = Mapping[str, Mapping[Category, int]]
"""For each rule set, how many puzzles of each category."""

QUOTAS: Quotas = {
    "paper": {
        Category("capture", 1): 8,
        Category("capture", 2): 10,
        Category("capture", 3): 8,
        Category("capture", 4): 8,
        Category("capture", 3, quiet=True): 6,
        Category("capture", 4, quiet=True): 1,
        Category("area", 1): 14,
        Category("area", 2): 18,
        Category("area", 3): 8,
        Category("save", 1): 6,
        Category("save", 2): 9,
        Category("save", 3): 4,
    },
    "sport": {
        Category("capture", 1): 18,
        Category("capture", 2): 20,
        Category("capture", 3): 16,
        Category("capture", 4): 16,
        Category("capture", 3, quiet=True): 9,
        Category("save", 1): 8,
        Category("save", 2): 12,
        Category("save", 3): 1,
    },
}
COOLDOWN_MOVES = 7
"""A chance that both players overlook stays on the sheet, and would be found again and again."""


@dataclass
class MiningRun:
    """Each game follows from the seed and its number, so a resumed run finds the same puzzles."""

    seed: int
    games: int = 0
    found: list[tuple[Category, Puzzle]] = field(default_factory=list)

    @classmethod
    def load(cls, path: Path) -> Self:
        data = json.loads(path.read_bytes())
        found = [(Category(*category), read_puzzle(puzzle)) for category, puzzle in data["found"]]
        return cls(data["seed"], data["games"], found)

    def save(self, path: Path) -> None:
        found = [(category, puzzle_data(puzzle)) for category, puzzle in self.found]
        data = {"seed": self.seed, "games": self.games, "found": found}
        write_whole(path, json.dumps(data).encode())

    def wanted(self, quotas: Quotas, rules: str) -> list[Category]:
        have = Counter(
            category for category, puzzle in self.found if puzzle.referee.rules.name == rules
        )
        return [category for category, quota in quotas[rules].items() if have[category] < quota]

    def mine_next_game(self, quotas: Quotas) -> None:
        rules = list(quotas)[self.games % len(quotas)]
        random = Random(f"{self.seed} {self.games}")
        self.games += 1
        if not self.wanted(quotas, rules):
            return
        shapes = {_shape(puzzle) for _, puzzle in self.found}
        used: set[Point] = set()
        for category, puzzle in self._puzzles_in(positions(rules, random), quotas):
            points = {point for line in lines(puzzle.answers) for point in line}
            if used.isdisjoint(points) and _shape(puzzle) not in shapes:
                self.found.append((category, puzzle))
                shapes.add(_shape(puzzle))
            used |= points

    def _puzzles_in(
        self, game: Iterable[tuple[Referee, Point]], quotas: Quotas
    ) -> Iterator[tuple[Category, Puzzle]]:
        skip_until: dict[Category, int] = {}
        for number, (referee, played) in enumerate(game):
            wanted = self.wanted(quotas, referee.rules.name)
            for category in sorted(wanted, key=lambda category: (-category.moves, category.kind)):
                if number < skip_until.get(category, 0):
                    continue
                if goal := next(candidate_goals(referee, played, category), None):
                    skip_until[category] = number + COOLDOWN_MOVES
                    if puzzle := good_puzzle(referee, goal):
                        easier = (other for other in wanted if other.moves <= category.moves)
                        skip_until |= dict.fromkeys(easier, number + COOLDOWN_MOVES)
                        yield category, puzzle


def _shape(puzzle: Puzzle) -> tuple[object, ...]:
    """The goal and the dots around the first answers, however the sheet is turned or mirrored."""
    sheet, goal = puzzle.referee.sheet, puzzle.goal
    across, down = (1, -1), (sheet.stride, -sheet.stride)
    axes = [pair for x in across for y in down for pair in ((x, y), (y, x))]
    surroundings = min(
        [sheet.control[sheet.cell(point) + i * x + j * y] for i in (-1, 0, 1) for j in (-1, 0, 1)]
        for point in puzzle.answers
        for x, y in axes
    )
    return goal.kind, goal.amount, goal.moves, *surroundings
