"""A collection in the making: what it still wants, and a file from which it can go on."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Self

from kropki.coach.puzzles.answers import lines
from kropki.coach.puzzles.finding import Sort, good_puzzle, promising_goals
from kropki.coach.puzzles.games import positions
from kropki.coach.puzzles.puzzle import Puzzle, puzzle_data, read_puzzle
from kropki.records.files import write_whole
from kropki.rules.point import Point
from kropki.rules.referee import Referee

Quotas = Mapping[str, Mapping[Sort, int]]
"""For each rule set, how many puzzles of each sort."""

QUOTAS: Quotas = {
    "paper": {
        Sort("capture", 1): 8,
        Sort("capture", 2): 10,
        Sort("capture", 3): 8,
        Sort("capture", 4): 8,
        Sort("capture", 3, quiet=True): 6,
        Sort("capture", 4, quiet=True): 1,
        Sort("area", 1): 14,
        Sort("area", 2): 18,
        Sort("area", 3): 8,
        Sort("save", 1): 6,
        Sort("save", 2): 9,
        Sort("save", 3): 4,
    },
    "sport": {
        Sort("capture", 1): 18,
        Sort("capture", 2): 20,
        Sort("capture", 3): 16,
        Sort("capture", 4): 16,
        Sort("capture", 3, quiet=True): 9,
        Sort("save", 1): 8,
        Sort("save", 2): 12,
        Sort("save", 3): 1,
    },
}
MOVES_APART = 7


@dataclass
class Mine:
    """Each game follows from the seed and its number, so a resumed run finds the same puzzles."""

    seed: int
    games: int = 0
    found: list[tuple[Sort, Puzzle]] = field(default_factory=list)

    @classmethod
    def load(cls, path: Path) -> Self:
        data = json.loads(path.read_bytes())
        found = [(Sort(*sort), read_puzzle(puzzle)) for sort, puzzle in data["found"]]
        return cls(data["seed"], data["games"], found)

    def save(self, path: Path) -> None:
        found = [(sort, puzzle_data(puzzle)) for sort, puzzle in self.found]
        data = {"seed": self.seed, "games": self.games, "found": found}
        write_whole(path, json.dumps(data).encode())

    def wanted(self, quotas: Quotas, rules: str) -> list[Sort]:
        have = Counter(sort for sort, puzzle in self.found if puzzle.referee.rules.name == rules)
        return [sort for sort, quota in quotas[rules].items() if have[sort] < quota]

    def work_next_game(self, quotas: Quotas) -> None:
        rules = list(quotas)[self.games % len(quotas)]
        random = Random(f"{self.seed} {self.games}")
        self.games += 1
        if not self.wanted(quotas, rules):
            return
        shapes = {_shape(puzzle) for _, puzzle in self.found}
        used: set[Point] = set()
        for sort, puzzle in self._puzzles_in(positions(rules, random), quotas):
            points = {point for line in lines(puzzle.answers) for point in line}
            if used.isdisjoint(points) and _shape(puzzle) not in shapes:
                self.found.append((sort, puzzle))
                shapes.add(_shape(puzzle))
            used |= points

    def _puzzles_in(
        self, game: Iterable[tuple[Referee, Point]], quotas: Quotas
    ) -> Iterator[tuple[Sort, Puzzle]]:
        """A chance that both players overlook stays on the sheet, so a sort rests once tried."""
        rests_until: dict[Sort, int] = {}
        for number, (referee, played) in enumerate(game):
            wanted = self.wanted(quotas, referee.rules.name)
            for sort in sorted(wanted, key=lambda sort: (-sort.moves, sort.kind)):
                if number < rests_until.get(sort, 0):
                    continue
                if goal := next(promising_goals(referee, played, sort), None):
                    rests_until[sort] = number + MOVES_APART
                    if puzzle := good_puzzle(referee, goal):
                        easier = (other for other in wanted if other.moves <= sort.moves)
                        rests_until |= dict.fromkeys(easier, number + MOVES_APART)
                        yield sort, puzzle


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
