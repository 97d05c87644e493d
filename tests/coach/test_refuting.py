"""The rival's answer to a wrong try, against plain minimax."""

from random import Random

import pytest

from kropki.coach.puzzles.answers import lines
from kropki.coach.puzzles.puzzle import COLLECTION, read_collection
from kropki.coach.puzzles.refuting import refute
from kropki.records.errors import RecordError
from kropki.rules.move import Move
from kropki.rules.referee import Referee
from tests.coach.brute_force import BruteForce, free_points

PUZZLES = read_collection(COLLECTION)


def wrong_tries(kinds, max_moves=3):
    """For each step of each puzzle's first line: the line up to a wrong move, and its game."""
    random = Random(0)
    for puzzle in PUZZLES:
        if puzzle.goal.kind not in kinds or puzzle.goal.moves > max_moves:
            continue
        solution, answers = next(lines(puzzle.answers)), puzzle.answers
        for length in range(0, len(solution), 2):
            minimax = BruteForce(
                Referee(puzzle.referee.settings, puzzle.referee.moves), puzzle.goal
            )
            for point in solution[:length]:
                minimax.referee.play(Move(point))
            wrong = random.choice([p for p in free_points(minimax.referee) if p not in answers])
            minimax.referee.play(Move(wrong))
            yield puzzle, [*solution[:length], wrong], minimax
            answers = answers[solution[length]].answers


def test_a_wrong_rescue_is_played_out_until_a_marked_dot_falls_in_time():
    for puzzle, line, minimax in wrong_tries({"save"}):
        capture, sheet = refute(puzzle, line).line, minimax.referee.sheet
        for point in capture:
            minimax.referee.play(Move(point))

        assert len(line) + len(capture) <= 2 * puzzle.goal.moves, puzzle.id
        assert not all(sheet.is_live(sheet.cell(dot)) for dot in puzzle.goal.points), puzzle.id


def test_a_wrong_attack_meets_a_reply_that_holds_or_is_told_how_little_it_gained():
    for puzzle, line, minimax in wrong_tries({"capture", "area"}):
        (reply,), gain, moves_left = refute(puzzle, line)

        assert gain == minimax.lead() - minimax.start < puzzle.goal.amount, puzzle.id
        assert moves_left == puzzle.goal.moves - len(line[::2]), puzzle.id
        minimax.referee.play(Move(reply))
        assert moves_left != 1 or not minimax.can_go_on(1), puzzle.id


def test_only_a_wrong_try_is_refuted():
    puzzle = next(puzzle for puzzle in PUZZLES if puzzle.goal.moves == 2)
    solution = next(lines(puzzle.answers))
    for line in (solution, solution[:1], solution[:2], solution[::-1][:2] + solution[:1]):
        with pytest.raises(RecordError, match="not a wrong try"):
            refute(puzzle, line)
