"""What holds in every game, under every rule set."""

from dataclasses import replace
from itertools import combinations, product

from hypothesis import given
from shapely import Polygon

from kropki.rules.diagram import diagram
from kropki.rules.game import referee_of
from kropki.rules.openings import StartDot
from kropki.rules.outlines import territory_outlines
from kropki.rules.point import Point
from kropki.rules.referee import Referee
from tests.helpers import games, state


@given(games())
def test_undo_restores_each_earlier_state_and_the_moves_replay_to_the_same(game):
    moves, states = game.moves, []
    for _ in moves:
        states.append(state(game))
        game.undo()
    assert str(game) == diagram(Referee(referee_of(game).settings).sheet)

    for move in moves:
        game.play(move)
        assert state(game) == states.pop()


def turned(referee, swap, flip_x, flip_y):
    settings = referee.settings

    def place(point):
        x = settings.width - 1 - point.x if flip_x else point.x
        y = settings.height - 1 - point.y if flip_y else point.y
        return Point(y, x) if swap else Point(x, y)

    width, height = (settings.width, settings.height)[:: -1 if swap else 1]
    setup = tuple(StartDot(player, place(point)) for player, point in settings.setup)
    image = Referee(replace(settings, width=width, height=height, setup=setup))
    for move in referee.moves:
        circuits = tuple(tuple(map(place, circuit)) for circuit in move.circuits)
        image.play(replace(move, point=move.point and place(move.point), circuits=circuits))
    return image


@given(games())
def test_the_eight_symmetries_give_the_same_figures(game):
    def figures(referee):
        return referee.area, referee.captures_so_far(), referee.scores, referee.outcome

    referee = referee_of(game)
    for symmetry in product((False, True), repeat=3):
        assert figures(turned(referee, *symmetry)) == figures(referee)


@given(games())
def test_areas_never_overlap_and_are_those_of_the_outlines(game):
    lands, sheet = [], referee_of(game).sheet
    for player in range(game.players):
        land = Polygon()
        for ring in territory_outlines(sheet, player + 1):
            land ^= Polygon(sheet.circuit(ring))
        lands.append(land)

    assert [land.area for land in lands] == game.area
    assert all((one & other).area == 0 for one, other in combinations(lands, 2))
