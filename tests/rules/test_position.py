"""What a game tells of its sheet, and its copies."""

import copy
import pickle

import pytest
from hypothesis import given, settings

from kropki import Game
from tests.helpers import from_diagram, games, state

COPIERS = [Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]


def sides(outline):
    return list(zip(outline, outline[1:] + outline[:1], strict=True))


def is_inside(point, outline):
    x, y = point
    crossings = (
        (a.y > y) != (b.y > y) and x < a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y)
        for a, b in sides(outline)
    )
    return point not in outline and sum(crossings) % 2 == 1


def check_territories(game):
    """They agree with the areas, the captives and the owners, by plain geometry."""
    territories, dots = game.territories, game.dots
    for territory in territories:
        assert {dots[point] for point in territory.outline} == {territory.player}
        assert all(max(abs(a.x - b.x), abs(a.y - b.y)) == 1 for a, b in sides(territory.outline))
        assert sum(a.x * b.y - b.x * a.y for a, b in sides(territory.outline)) == 2 * territory.area
    players = range(game.players)
    assert [sum(t.area for t in territories if t.player == p) for p in players] == game.area
    assert [sum(game.owner(at) == p for at in game.captives) for p in players] == game.captured
    for point in ((x, y) for x in range(game.width) for y in range(game.height)):
        around = [t.player for t in territories if is_inside(point, t.outline)]
        assert around == [game.owner(point)] * (game.owner(point) is not None)


@settings(max_examples=150)
@given(games())
def test_territories_agree_with_the_figures(game):
    check_territories(game)


def test_a_players_own_dot_is_inside_their_territory_but_is_no_captive():
    game = from_diagram(
        """
        . . A . .
        . A B A .
        A B A B A
        . A B A .
        . . A . .
        """
    )

    assert [(t.player, len(t.outline), t.area) for t in game.territories] == [(0, 8, 8)]
    assert game.captives == {(2, 1), (1, 2), (3, 2), (2, 3)}
    assert (game.owner(2, 2), game.owner(2, 0), game.owner(0, 0)) == (0, None, None)


def test_circuits_that_overlap_make_one_territory_and_those_that_only_touch_two():
    game = from_diagram("A A A A A\nA A A A .\n. . . . .", lines="by-hand")
    left, right = ([(x, 0), (x + 1, 0), (x + 2, 0), (x + 2, 1), (x + 1, 1), (x, 1)] for x in (0, 1))

    game.play(0, 2, circuits=[left, right, [(3, 0), (4, 0), (3, 1)]])

    assert [territory.area for territory in game.territories] == [3, 0.5]
    check_territories(game)


def test_a_point_off_the_sheet_has_no_owner_to_ask_for():
    with pytest.raises(ValueError, match=r"\(-1, 0\) is off the 5×4 sheet"):
        Game(5, 4).owner(-1, 0)


@settings(max_examples=25)
@given(games())
def test_every_kind_of_copy_agrees_and_is_independent(game):
    before, start = state(game), state(game.at(0))
    for value in (game.dots, game.captives, game.territories, game.moves, game.info):
        value.clear()
    for copier in COPIERS:
        twin = copier(game)
        assert state(twin) == before
        while twin.moves:
            twin.undo()
        assert (state(twin), state(game)) == (start, before)
        for move in game.moves:
            twin.play(move)
        assert state(twin) == before


@pytest.mark.parametrize("number", [-1, 2])
def test_a_game_has_no_position_outside_its_moves(number):
    game = Game(5, 5)
    game.play(2, 2)

    with pytest.raises(IndexError, match=f"there is no move {number}"):
        game.at(number)
