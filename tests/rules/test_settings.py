"""Sheets, players, options and openings."""

import pytest

import kropki
from kropki import Game
from kropki.records.sgf.values import write_points
from kropki.rules.game import referee_of
from kropki.rules.openings import SMALLEST_SHEETS, handicap, lay_out


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"width": 2}, "width must be a whole number from 3 to 100, not 2"),
        ({"height": 10**9}, "height must be a whole number from 3 to 100"),
        ({"width": "20"}, "not '20'"),
        ({"players": 1}, "from 2 to 8"),
        ({"players": 10**9}, "from 2 to 8"),
        ({"rules": "go"}, "choose from paper, paper-captures, sport, territory"),
        ({"rules": "sport", "players": 3}, "for two players"),
        ({"opening": "star"}, "choose from empty, cross"),
        ({"opening": "cross", "players": 3}, "for two players"),
        ({"opening": "four-crosses", "width": 7}, "at least 8×8"),
        ({"names": ["Solo"]}, "one name for each of the 2 players"),
        ({"names": [1, 2]}, "must be text"),
        ({"names": ["Ann", "\ud800"]}, "must be text"),
        ({"lines": "sometimes"}, "'automatic' or 'by-hand'"),
        ({"komi": 1}, "the paper rules do not allow komi=1"),
        ({"rules": "sport", "lines": "by-hand"}, "do not allow lines="),
        ({"rules": "sport", "komi": 0.3}, "a whole number or a half"),
        ({"rules": "sport", "komi": float("nan")}, "a whole number or a half"),
        ({"rules": "sport", "komi": -1001}, "from -1000 to 1000"),
        ({"rules": "sport", "passing": 1}, "true or false"),
    ],
)
def test_bad_settings_are_refused_by_name(settings, words):
    with pytest.raises(ValueError, match=words):
        Game(**settings)


def test_the_limits_themselves_are_allowed():
    assert len(Game(3, 3, players=8).legal_moves()) == 9
    assert len(Game(100, 100).legal_moves()) == 10_000


def test_a_whole_komi_keeps_the_scores_whole():
    assert repr(Game(5, 5, "sport", komi=2.0).scores) == "[0, 2]"


def test_true_is_not_a_number():
    with pytest.raises(ValueError, match="not True"):
        handicap(9, 9, 0, True)


def start_dots(game, player):
    setup = referee_of(game).settings.setup
    return {write_points([dot.point]) for dot in setup if dot.player == player}


@pytest.mark.parametrize(
    ("opening", "blue", "red"),
    [
        ("cross", "tp uq", "up tq"),
        ("double-cross", "sp tq uq vp", "tp sq up vq"),
        ("four-crosses", "lk ml Ak Bl lu mv Au Bv", "mk ll Bk Al mu lv Bu Av"),
    ],
)
def test_openings_stand_where_tournaments_put_them(opening, blue, red):
    game = Game(39, 32, "sport", opening=opening)

    assert (start_dots(game, 0), start_dots(game, 1)) == (set(blue.split()), set(red.split()))
    assert (game.turn, game.moves) == (0, [])


@pytest.mark.parametrize("opening", [name for name in SMALLEST_SHEETS if name != "empty"])
def test_an_opening_is_clear_of_the_edge_and_encloses_nothing_on_any_sheet(opening):
    min_width, min_height = SMALLEST_SHEETS[opening]
    for extra in range(60):
        width, height = min_width + extra % 6 * extra // 6, min_height + extra % 7
        game = Game(width, height, "sport", opening=opening, seed=extra)
        points = [dot.point for dot in referee_of(game).settings.setup]
        assert all(0 < x < width - 1 and 0 < y < height - 1 for x, y in points)
        assert game.captured == [0, 0]


def test_random_crosses_follow_the_seed():
    sheets = [str(Game(39, 32, "sport", opening="random-crosses", seed=n)) for n in (1, 1, 2)]

    assert sheets[0] == sheets[1] != sheets[2]


def test_random_crosses_stand_4_to_7_points_from_the_centre():
    corners = (dot.point for n in range(30) for dot in lay_out("random-crosses", 39, 32, n)[::4])

    assert {abs(x - 18) for x, _ in corners} == {4, 5, 6, 7}


def test_the_public_names_are_the_promised_ones():
    promised = {"Game", "Move", "IllegalMoveError", "RecordError", "RecordWarning", "load", "save"}
    promised |= {"loads", "dumps", "load_all"}

    assert set(kropki.__all__) - {"Engine"} == promised
