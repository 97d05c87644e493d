"""The collection that the page fetches."""

import json
from collections import Counter
from random import Random

import pytest

from kropki.coach.puzzles.answers import lines
from kropki.coach.puzzles.mining.__main__ import is_proved
from kropki.coach.puzzles.puzzle import COLLECTION, read_collection, write_collection
from kropki.rules.move import Move
from kropki.rules.referee import Referee
from tests.coach.brute_force import BruteForce, free_points


@pytest.fixture(scope="module")
def puzzles():
    return read_collection(COLLECTION)


def test_the_collection_is_large_and_varied(puzzles):
    grades = Counter(puzzle.grade for puzzle in puzzles)
    rules = Counter(puzzle.referee.rules.name for puzzle in puzzles)
    kinds = Counter(puzzle.goal.kind for puzzle in puzzles)

    assert len(puzzles) >= 150
    assert set(grades) == {1, 2, 3, 4, 5}
    assert set(rules) == {"paper", "sport"}
    assert set(kinds) == {"capture", "area", "save"}
    assert min(grades.values()) >= 8
    assert min(rules.values()) >= 0.4 * len(puzzles)
    assert min(kinds.values()) >= 20
    assert {puzzle.goal.moves for puzzle in puzzles} == {1, 2, 3, 4}


def test_the_file_is_small_sorted_and_just_as_the_command_writes_it(puzzles, tmp_path):
    write_collection(puzzles, tmp_path / "again.json")
    rows = json.loads(COLLECTION.read_bytes())

    assert (tmp_path / "again.json").read_bytes() == COLLECTION.read_bytes()
    assert COLLECTION.stat().st_size < 500_000
    assert [row["grade"] for row in rows] == sorted(row["grade"] for row in rows)
    assert len({row["id"] for row in rows}) == len(rows)


def test_every_puzzle_fits_a_phone_and_has_few_answers(puzzles):
    for puzzle in puzzles:
        assert max(puzzle.referee.sheet.width, puzzle.referee.sheet.height) <= 12
        assert puzzle.referee.turn == 0
        assert 1 <= len(puzzle.answers) <= 3


def test_every_line_reaches_its_goal_and_the_rival_cannot_undo_it_at_once(puzzles):
    for puzzle in puzzles:
        goal = puzzle.goal
        for line in lines(puzzle.answers):
            game = Referee(puzzle.referee.settings, puzzle.referee.moves)
            minimax = BruteForce(game, goal)
            for point in line:
                game.play(Move(point))

            def gain(_moves=None, minimax=minimax):
                return minimax.lead() - minimax.start

            kept = min(minimax.after(reply, gain, 0) for reply in free_points(game))
            if goal.kind == "save":
                assert len(line) < 2 * goal.moves, puzzle.id
                assert minimax.was_right(1), puzzle.id
                assert kept >= 0, puzzle.id
            else:
                assert len(line) == 2 * goal.moves - 1, puzzle.id
                assert gain() >= goal.amount, puzzle.id
                assert kept >= goal.amount / (2 if goal.kind == "area" else 1), puzzle.id


def test_the_dots_to_save_are_the_solvers_and_alive(puzzles):
    for puzzle in puzzles:
        sheet, goal = puzzle.referee.sheet, puzzle.goal
        cells = [sheet.cell(point) for point in goal.points]

        assert len(cells) == (goal.amount if goal.kind == "save" else 0)
        assert all(sheet.dots[cell] == 1 and sheet.is_live(cell) for cell in cells)


def smallest(puzzles, moves, count):
    deep_enough = [puzzle for puzzle in puzzles if puzzle.goal.moves == moves]
    return sorted(deep_enough, key=lambda puzzle: puzzle.referee.sheet.free)[:count]


def test_a_sample_is_proved_again(puzzles):
    short = [puzzle for puzzle in puzzles if puzzle.goal.moves <= 2]

    for puzzle in Random(0).sample(short, 12) + smallest(puzzles, 3, 3) + smallest(puzzles, 4, 1):
        assert is_proved(puzzle), puzzle.id


def test_brute_force_accepts_the_same_answers(puzzles):
    for puzzle in smallest(puzzles, 1, 10) + smallest(puzzles, 2, 3):
        BruteForce(puzzle.referee, puzzle.goal).check(puzzle.answers, puzzle.goal.moves)
