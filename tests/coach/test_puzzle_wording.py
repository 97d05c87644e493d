"""What the page says that a puzzle asks, against the answers that it accepts."""

import json

import pytest

from kropki.coach.puzzles import search
from kropki.coach.puzzles.answers import lines, right_moves
from kropki.coach.puzzles.puzzle import COLLECTION, read_collection
from kropki.rules.move import Move
from kropki.rules.referee import Referee

PUZZLES = read_collection(COLLECTION)


def own_area(sheet, player):
    return sheet.halves[player] / 2


def area_difference(sheet, player):
    return own_area(sheet, player) - own_area(sheet, 1 - player)


def own_captives(sheet, player):
    return sheet.captured[player]


def captives_difference(sheet, player):
    return own_captives(sheet, player) - own_captives(sheet, 1 - player)


# A player counts only their own gain, unless the goal has one of these phrases.
BOTH_SIDES = {
    "en": ("difference in area", "dot that you lose meanwhile counts against you"),
    "pl": ("różnicę powierzchni", "stracona po drodze kropka odejmuje się"),
    "ru": ("разницу в площади", "потерянная при этом точка вычитается"),
    "cs": ("rozdíl ploch", "o kterou přitom přijdete, se odečítá"),
}
COUNTS = {"area": (own_area, area_difference), "capture": (own_captives, captives_difference)}
NOT_ONE = {
    "en": "any of them",
    "pl": "żadnej z nich",
    "ru": "ни одну из них",
    "cs": "žádnou z nich",
}


def sentences(language, kind):
    entry = json.loads((COLLECTION.parents[1] / f"words/{language}.json").read_bytes())[
        f"puzzle.goal.{kind}"
    ]
    return {"other": entry} if isinstance(entry, str) else entry


def reading(language, kind):
    (both_sides,) = {
        any(phrase in sentence for phrase in BOTH_SIDES[language])
        for sentence in sentences(language, kind).values()
    }
    return COUNTS[kind][both_sides]


def after_each_line(puzzle):
    for line in lines(puzzle.answers):
        game = Referee(puzzle.referee.settings, puzzle.referee.moves)
        for point in line:
            game.play(Move(point))
        yield game.sheet


@pytest.mark.parametrize("language", BOTH_SIDES)
@pytest.mark.parametrize("kind", ["area", "capture"])
def test_every_solution_gains_what_the_words_ask_for(language, kind):
    count = reading(language, kind)
    short = [
        number
        for number, puzzle in enumerate(PUZZLES, 1)
        if puzzle.goal.kind == kind
        and min(count(sheet, 0) for sheet in after_each_line(puzzle))
        < count(puzzle.referee.sheet, 0) + puzzle.goal.amount
    ]
    assert short == []


@pytest.mark.parametrize("language", BOTH_SIDES)
def test_every_rescue_saves_all_the_marked_dots_as_the_words_ask(language):
    forms = sentences(language, "save")
    assert all(NOT_ONE[language] in forms[form] for form in forms.keys() - {"one"})
    for puzzle in PUZZLES:
        for sheet in after_each_line(puzzle) if puzzle.goal.kind == "save" else ():
            assert all(sheet.is_live(sheet.cell(point)) for point in puzzle.goal.points)


@pytest.mark.parametrize("kind", ["area", "capture"])
def test_no_first_move_that_does_what_the_words_ask_is_refused(kind, monkeypatch):
    """Deep searches are slow. In puzzle 184 a second way captures, but loses a dot on the way."""
    (count,) = {reading(language, kind) for language in BOTH_SIDES}
    monkeypatch.setattr(search, "lead", lambda sheet, kind, player: count(sheet, player))
    for number, puzzle in enumerate(PUZZLES, 1):
        if puzzle.goal.kind == kind and (puzzle.goal.moves <= 2 or number == 184):
            found = right_moves(search.ProofSearch(puzzle.referee, puzzle.goal), puzzle.goal.moves)
            assert set(map(puzzle.referee.sheet.point, found)) == set(puzzle.answers), number
