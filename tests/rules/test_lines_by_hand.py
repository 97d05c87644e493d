"""The paper rules with circuits that the players name."""

from random import Random

import pytest
from shapely import Point, Polygon, union_all

from kropki import Game, IllegalMoveError
from tests.helpers import from_diagram, grid, shows, suggested_circuits

DIAMOND = [(1, 0), (2, 1), (1, 2), (0, 1)]


def by_hand(text, **options):
    return from_diagram(text, lines="by-hand", **options)


def test_an_undrawn_circuit_protects_nothing_and_may_be_drawn_later():
    game = by_hand(". A . . \n A . A . \n . . . .")

    game.play(1, 2)
    game.play(1, 1)
    assert (game.area, game.captured) == ([0, 0], [0, 0])

    game.play(3, 0, circuits=[DIAMOND])
    assert (game.area, game.captured) == ([2, 0], [1, 0])


def test_a_circuit_that_is_drawn_is_not_suggested_again():
    game = by_hand(". A . . . \n A . A . . \n . . . . .")

    game.play(1, 2, circuits=[DIAMOND])
    game.play(4, 0)

    assert suggested_circuits(game, game.legal_moves()[-1]) == []


def test_a_circuit_may_cut_between_the_dots_of_a_rivals_undrawn_one():
    game = by_hand(
        """
        . A B .
        A B A .
        . A B .
        """,
        turn=1,
    )

    game.play(3, 1, circuits=[[(2, 0), (3, 1), (2, 2), (1, 1)]])

    assert shows(game, ". A B . \n A B a B \n . A B .")


def test_circuits_may_share_a_line_and_area_is_counted_once():
    game = by_hand("A A . \n A . . \n . . .")
    upper, lower = [(0, 0), (1, 0), (0, 1)], [(1, 0), (1, 1), (0, 1)]

    game.play(1, 1, circuits=[upper, lower, [*upper, upper[0]]])

    assert game.area == [1, 0]


def wander(game, point, random):
    """A closed walk over the mover's live dots, which may well be illegal."""
    own = {point} | {
        (x, y)
        for y, row in enumerate(grid(str(game)))
        for x, symbol in enumerate(row)
        if symbol == chr(ord("A") + game.turn)
    }
    path = [random.choice(sorted(own))]
    while True:
        x, y = path[-1]
        around = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        if len(path) > 2 and path[0] in around and random.random() < 0.6:
            return path
        if not (onward := [step for step in around if step in own and step not in path]):
            return None
        path.append(random.choice(onward))


def is_legal(circuit, drawn):
    polygon = Polygon(circuit)
    corners = zip(circuit, circuit[1:] + circuit[:1], strict=True)
    # Two lines can cross only in the middle of a square, where each has a diagonal.
    crossed = ({(a[0], b[1]), (b[0], a[1])} for a, b in corners if a[0] != b[0] and a[1] != b[1])
    lines = [set(step) for _, old in drawn for step in zip(old, old[1:] + old[:1], strict=True)]
    return polygon.is_valid and not any(step in lines for step in crossed)


def figures_by_shapely(game, drawn, dots):
    """Each territory is its owner's polygons, less those that a rival has enclosed since."""
    standing = []
    for owner, circuit in drawn:
        polygon = Polygon(circuit)
        standing = [(o, old) for o, old in standing if o == owner or not polygon.covers(old)]
        standing.append((owner, polygon))
    lands = [union_all([p for o, p in standing if o == player]) for player in range(game.players)]
    captured = [
        sum(owner != player and land.contains(dot) for owner, dot in dots)
        for player, land in enumerate(lands)
    ]
    return [land.area for land in lands], captured


@pytest.mark.parametrize("seed", range(25))
def test_legality_areas_and_captures_agree_with_shapely(seed):
    random = Random(seed)
    game = Game(8, 7, players=2 + seed % 2, lines="by-hand")
    drawn, dots = [], []
    while not game.over:
        player, point = game.turn, random.choice(game.legal_moves())
        offered = suggested_circuits(game, point) if random.random() < 0.3 else []
        circuit = list(random.choice(offered)) if offered else wander(game, point, random)
        dots.append((player, Point(point)))
        if circuit and is_legal(circuit, drawn):
            game.play(point, circuits=[circuit])
            drawn.append((player, circuit))
            assert (game.area, game.captured) == figures_by_shapely(game, drawn, dots), game
            continue
        if circuit:
            with pytest.raises(IllegalMoveError, match="crosses"):
                game.play(point, circuits=[circuit])
        game.play(point)
    assert drawn
