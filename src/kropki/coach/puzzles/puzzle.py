"""A puzzle, and the file of them that the page fetches. docs/puzzles.md describes it."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from kropki.coach.puzzles.answers import Answer, Answers
from kropki.coach.puzzles.goal import Goal
from kropki.records.files import write_whole
from kropki.records.native import Json, from_data, to_data
from kropki.records.record import Line, Record, Step
from kropki.records.replay import position
from kropki.rules.diagram import diagram
from kropki.rules.move import Move
from kropki.rules.point import Point
from kropki.rules.referee import Referee

COLLECTION = Path(__file__).parents[2] / "web" / "learn" / "puzzles.json"


@dataclass(frozen=True)
class Puzzle:
    referee: Referee
    """The position, with the solver on turn."""
    goal: Goal
    answers: Answers
    grade: int

    @property
    def id(self) -> str:
        """Players' progress is kept by this, so it depends on nothing but the position."""
        referee = self.referee
        shown = f"{referee.rules.name} {referee.turn}\n{diagram(referee.sheet)}"
        return hashlib.sha256(shown.encode()).hexdigest()[:8]


def puzzle_data(puzzle: Puzzle) -> Json:
    referee = puzzle.referee
    # The players alternate, so naming them would only lengthen the file.
    steps = [Step(Move(move.point)) for move in referee.moves]
    return {
        "id": puzzle.id,
        "grade": puzzle.grade,
        "rules": referee.rules.name,
        "goal": asdict(puzzle.goal),
        "answers": _answers_data(puzzle.answers),
        "record": to_data(Record(referee.settings, [Line(None, steps)])),
    }


def read_puzzle(data: Any) -> Puzzle:
    """The reverse of `puzzle_data`, for data that we wrote ourselves."""
    points = tuple(Point(*point) for point in data["goal"]["points"])
    goal = Goal(**data["goal"] | {"points": points})
    referee = position(from_data(data["record"]))
    return Puzzle(referee, goal, _read_answers(data["answers"]), data["grade"])


def read_collection(path: Path) -> list[Puzzle]:
    return list(map(read_puzzle, json.loads(path.read_bytes())))


def write_collection(puzzles: Iterable[Puzzle], path: Path) -> None:
    """Easiest first, one to a line. Within a grade, the ids mix the rules and the goals."""
    ordered = sorted(puzzles, key=lambda puzzle: (puzzle.grade, puzzle.goal.moves, puzzle.id))
    rows = (json.dumps(puzzle_data(puzzle), separators=(",", ":")) for puzzle in ordered)
    write_whole(path, ("[\n" + ",\n".join(rows) + "\n]\n").encode())


def _answers_data(answers: Answers) -> Json:
    return {
        f"{x},{y}": {"reply": reply, "answers": _answers_data(rest)}
        for (x, y), (reply, rest) in answers.items()
    }


def _read_answers(data: Any) -> Answers:
    return {
        Point(*map(int, key.split(","))): Answer(
            answer["reply"] and Point(*answer["reply"]), _read_answers(answer["answers"])
        )
        for key, answer in data.items()
    }
