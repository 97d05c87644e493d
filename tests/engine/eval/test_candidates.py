"""Where a search looks."""

from kropki import Game
from kropki.engine.board.position import position_of
from kropki.engine.eval.candidates import visible_cells, zone_near_dots
from kropki.rules.game import referee_of
from tests.helpers import from_diagram, grid


def drawn(cells, board):
    rows = cells.reshape(-1, board.stride)[1:-1, 1:-1]
    return [["#" if is_set else "." for is_set in row] for row in rows]


def test_the_zone_is_the_free_points_in_a_round_patch_about_each_dot():
    game = Game(7, 5)
    game.play(2, 2)
    board = position_of(referee_of(game))

    assert drawn(zone_near_dots(board, 2), board) == grid("""
        . # # # . . .
        # # # # # . .
        # # . # # . .
        # # # # # . .
        . # # # . . .
    """)


def test_with_nothing_free_beside_the_last_dot_a_weak_level_sees_the_nearest_points():
    game = from_diagram(". B . . .\nB B . . .\n. . . . .")
    game.play(0, 0)
    board = position_of(referee_of(game))

    assert drawn(visible_cells(board, 1), board) == grid("""
        . . # . .
        . . # . .
        # # # . .
    """)
