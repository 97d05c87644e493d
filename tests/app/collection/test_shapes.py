"""A search by shape agrees with looking at every place of every position."""

import random
from itertools import product

import pytest
from pydantic import ValidationError

from kropki.app.collection.index import build_index
from kropki.app.collection.shape_search import find_shape
from kropki.app.collection.shapes import Shape
from kropki.records.record import Address, Record
from kropki.records.replay import position
from kropki.rules.move import Move
from kropki.rules.referee import Referee
from kropki.rules.ruleset import RULE_SETS
from kropki.rules.settings import new_settings
from tests.app.collection.helpers import add, find, sgf

pytestmark = pytest.mark.parametrize("database", ["memory"], indirect=True)


def shape(diagram, edges="", turn=0):
    rows = ["".join(row.split()) for row in diagram.strip().splitlines()]
    sides = [side in edges for side in ("left", "top", "right", "bottom")]
    return {"rows": rows, "edges": sides, "turn": turn}


def played_next(found):
    return [(n["player"], *n["point"], n["games"], n["won"]) for n in found["continuations"]]


def test_the_next_dot_is_given_in_the_searchers_orientation_and_colours(ann):
    games = {
        "same": sgf("cc dc cd hh ed", more="RE[B+R]"),
        "turned and swapped": sgf("hh fc fd ec aa ee", more="RE[B+R]"),
        "red answers": sgf("cc dc cd dd", more="RE[W+R]"),
        "left alone": sgf("cc dc cd"),
        "never just this": sgf("ed hh cc dc cd"),
        "on the edge": sgf("aa ba ab"),
    }
    add(ann, games)

    found = find(ann, shape("A B .\nA . ."))

    assert found["count"] == 4
    assert played_next(found) == [(0, 2, 1, 2, 1), (1, 1, 1, 1, 1)]
    places = {(game["depth"], *game["box"]) for game in found["games"]}
    assert places == {(3, 2, 2, 4, 3), (4, 4, 2, 5, 4)}
    assert find(ann, shape("A B .\nA . .", "left top"))["count"] == 1
    assert find(ann, shape("A B .\nA . ."), result="red")["count"] == 1


def test_moves_that_a_symmetry_makes_alike_count_as_one(ann):
    cross = "AB[dd][ee]AW[ed][de]"
    add(ann, {point: sgf(point, more=cross) for point in ("dc", "cd", "ef", "fe")})
    rows = ". . . .\n. A B .\n. B A .\n. . . ."

    assert played_next(find(ann, shape(rows))) == [(0, 0, 1, 4, 0)]
    assert played_next(find(ann, shape(rows, turn=1))) == [(1, 0, 2, 4, 0)]


def test_a_captured_dot_is_not_a_live_one(ann):
    add(ann, {"captured": sgf("cb cc bc hh dc hg cd"), "free": sgf("cb cc bc")})

    assert [game["depth"] for game in find(ann, shape("A b"))["games"]] == [7]
    assert find(ann, shape("A B"))["count"] == 2


@pytest.mark.parametrize("rows", [[], ["..", ".."], ["A.", "."], ["A?"]])
def test_a_shape_must_be_a_rectangle_with_a_dot(ann, rows):
    with pytest.raises(ValidationError):
        find(ann, {"rows": rows, "edges": [False] * 4})


def random_game(chance):
    rules, players = chance.choice([("sport", 2), ("paper", 2), ("paper", 3)])
    width, height = chance.choice([(6, 6), (7, 5), (5, 7)])
    opening = chance.choice(["empty", "cross"]) if players == 2 else "empty"
    referee = Referee(new_settings(width, height, RULE_SETS[rules], players, opening=opening))
    while not referee.outcome and chance.random() > 0.02:
        free = [cell for cell in referee.sheet.cells() if not referee.sheet.control[cell]]
        referee.play(Move(referee.sheet.point(chance.choice(free))))
    return Record.of(referee)


def pictures(record):
    """The sheet after each step, as rows of letters."""
    for depth in range(len(record.main_line) + 1):
        sheet = position(record, Address(0, depth)).sheet
        text = "".join(
            (".abc" if sheet.held[cell] else ".ABC")[sheet.dots[cell]] for cell in sheet.cells()
        )
        yield [text[at : at + sheet.width] for at in range(0, len(text), sheet.width)]


def framed(rows, left, top, right, bottom):
    """A part of a picture, with # along those of its sides that are the sheet's edge."""
    frame = ["#" * (len(rows[0]) + 2), *(f"#{row}#" for row in rows), "#" * (len(rows[0]) + 2)]
    part = [row[left : right + 3] for row in frame[top : bottom + 3]]
    blank = str.maketrans(".ABCabc", "-" * 7)
    inner = [row[0].translate(blank) + row[1:-1] + row[-1].translate(blank) for row in part[1:-1]]
    return (part[0].translate(blank), *inner, part[-1].translate(blank))


def forms(rows):
    for _ in range(4):
        rows = tuple(map("".join, zip(*rows[::-1], strict=True)))
        for mirrored, order in product(
            (rows, rows[::-1]), ("ABC", "ACB", "BAC", "BCA", "CAB", "CBA")
        ):
            swap = str.maketrans("ABCabc", order + order.lower())
            yield tuple(row.translate(swap) for row in mirrored)


def test_random_shapes_are_found_in_exactly_the_games_that_had_them(ann):
    chance = random.Random(17)
    records = [random_game(chance) for _ in range(12)]
    films = [list(pictures(record)) for record in records]
    games = {n: (r.settings.width, r.settings.height, ()) for n, r in enumerate(records)}
    indexes = [build_index(record)[0] for record in records]
    for _ in range(50):
        rows = chance.choice(chance.choice(films))
        left, right = sorted(chance.choices(range(len(rows[0])), k=2))
        top, bottom = sorted(chance.choices(range(len(rows)), k=2))
        part = [row[left : right + 1] for row in rows[top : bottom + 1]]
        if not "".join(part).strip("."):
            continue
        edges = left == 0, top == 0, right == len(rows[0]) - 1, bottom == len(rows) - 1
        wanted = set(forms(framed(rows, left, top, right, bottom)))

        found = find_shape(Shape(rows=part, edges=edges), games, indexes)

        for (game, (width, height, _)), film in zip(games.items(), films, strict=True):
            boxes = [
                (x, y, x + across, y + down)
                for across, down in {(right - left, bottom - top), (bottom - top, right - left)}
                for x, y in product(range(width - across), range(height - down))
            ]
            had = any(framed(picture, *box) in wanted for picture in film for box in boxes)
            assert (game in found) == had, (part, edges, game)
            if match := found.get(game):
                assert framed(film[match.depth], *match.box) in wanted
