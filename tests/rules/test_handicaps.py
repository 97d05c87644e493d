"""Start dots that the players choose."""

from itertools import combinations, repeat
from math import dist

import pytest

import kropki
from kropki import Game
from kropki.rules.errors import SettingsError
from kropki.rules.openings import MAX_HANDICAP, SMALLEST_SHEETS, handicap, lay_out
from tests.helpers import shows


def test_start_dots_stand_before_the_first_move():
    game = Game(4, 3, players=3, setup=[(0, (1, 0)), [2, [3, 2]]])

    assert shows(game, ". A . . \n . . . . \n . . . C")
    assert (game.turn, game.moves) == (0, [])


def test_start_dots_add_to_the_opening():
    game = Game(4, 4, opening="cross", setup=[(1, (0, 0))])

    assert shows(game, "B . . . \n . A B . \n . B A . \n . . . .")


@pytest.mark.parametrize("suffix", ["json", "sgf"])
def test_a_saved_game_keeps_its_start_dots(tmp_path, suffix):
    game = Game(9, 9, "sport", opening="cross", setup=[(1, (2, 2)), (1, (6, 6))])
    game.play(0, 0)

    kropki.save(game, tmp_path / f"game.{suffix}")

    assert str(kropki.load(tmp_path / f"game.{suffix}")) == str(game)


@pytest.mark.parametrize(
    ("setup", "words"),
    [
        ([(0, (8, 0))], "start dots: 9-8 is off the sheet"),
        ([(0, (0, -1))], "start dots: 1-9 is off the sheet"),
        ([(0, (0, 0)), (1, (0, 0))], "start dots: there is already a dot on 1-8"),
        (repeat((0, (0, 0))), "already a dot on 1-8"),
        ([(0, (3, 3))], "start dots: the opening already has a dot on 4-5"),
        ([(2, (0, 0))], "the player of a start dot must be a whole number from 0 to 1, not 2"),
        ([(-1, (0, 0))], "from 0 to 1, not -1"),
        ([(1, 2)], r"must be \(player, \(x, y\)\) in whole numbers, not \(1, 2\)"),
        ([(0, 1, 2)], "a start dot must be"),
        ([("Blue", (1, 2))], "a start dot must be"),
        ([(0, (1.5, 2))], "a start dot must be"),
        ([None], "a start dot must be"),
        (3, "setup must be a list"),
        ("cross", "setup must be a list"),
    ],
)
def test_bad_start_dots_are_refused_by_name(setup, words):
    with pytest.raises(ValueError, match=words):
        Game(8, 8, opening="cross", setup=setup)


def test_a_handicap_of_five_takes_the_corners_and_the_centre():
    points = {dot.point for dot in handicap(13, 11, 0, 5)}

    assert points == {(3, 2), (9, 2), (6, 5), (3, 8), (9, 8)}


@pytest.mark.parametrize("opening", SMALLEST_SHEETS)
@pytest.mark.parametrize(("width", "height"), [(13, 11), (39, 32)])
def test_a_handicap_fits_beside_any_opening(opening, width, height):
    crosses = [dot.point for dot in lay_out(opening, width, height, seed=1)]
    for count in range(1, MAX_HANDICAP + 1):
        dots = handicap(width, height, 1, count, crosses)

        game = Game(width, height, "sport", opening=opening, seed=1, setup=dots)

        assert str(game).count("B") == count + len(crosses) // 2
        assert all(0 < x < width - 1 and 0 < y < height - 1 for _, (x, y) in dots)
        assert all(dist(one.point, other.point) > 1 for one, other in combinations(dots, 2))


@pytest.mark.parametrize("rules", ["paper", "sport"])
def test_a_handicap_that_fits_a_small_sheet_starts_a_game_with_nothing_captured(rules):
    for width in range(4, 9):
        for height in range(4, 9):
            for opening in ("empty", "cross"):
                crosses = [dot.point for dot in lay_out(opening, width, height)]
                for count in range(1, MAX_HANDICAP + 1):
                    try:
                        dots = handicap(width, height, 0, count, crosses)
                    except SettingsError:
                        assert min(width, height) < 8
                    else:
                        game = Game(width, height, rules, opening=opening, setup=dots)
                        assert game.captured == [0, 0]


@pytest.mark.parametrize(
    ("side", "count", "words"),
    [
        (3, 2, "too small for a handicap of 2"),
        (9, 0, "from 1 to 9"),
        (9, 10, "from 1 to 9"),
        (9, "2", "not '2'"),
    ],
)
def test_a_handicap_that_cannot_be_given_is_refused(side, count, words):
    with pytest.raises(SettingsError, match=words):
        handicap(side, side, 0, count)


def test_a_start_dot_inside_the_ring_of_earlier_ones_is_a_captive():
    ring = [(0, point) for point in [(1, 0), (0, 1), (2, 1), (1, 2)]]

    last, first = Game(4, 3, setup=[*ring, (1, (1, 1))]), Game(4, 3, setup=[(1, (1, 1)), *ring])

    assert (str(last), last.area, last.captured) == (str(first), [2, 0], [1, 0])
    assert len(last.legal_moves()) == 7
