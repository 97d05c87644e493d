"""The sport rules. Each diagram is played in all eight orientations, with the dot on `*`."""

import pytest

from kropki import Game
from tests.helpers import find, from_diagram, grid, orientations, shows


def check(before, after, captured, *, turn=0):
    for start, end in zip(orientations(before), orientations(after), strict=True):
        game = from_diagram(start, "sport", turn=turn)
        game.play(find(start, "*"))
        assert grid(str(game)) == grid(end)
        assert game.captured == captured


def test_a_ring_captures_and_its_free_points_are_dead():
    check(". A A . \n A B . A \n . A * .", ". A A . \n A b , A \n . A A .", [1, 0])


def test_a_ring_with_no_captive_is_a_house_and_stays_free():
    check(". A . \n A . A \n . * .", ". A . \n A . A \n . A .", [0, 0])


def test_a_dot_put_in_a_house_is_lost_at_once_and_the_owner_moves_next():
    game = from_diagram(". A . \n A . A \n . A .", "sport", turn=1)

    game.play(1, 1)

    assert (game.captured, game.turn) == ([1, 0], 0)


def test_a_dot_that_captures_breaks_the_house():
    check(". A B . \n A * A B \n . A B .", ". A B . \n A B a B \n . A B .", [0, 1], turn=1)


def test_one_dot_can_close_several_rings():
    check(
        """
        . . A . .
        . A B A .
        A B * B A
        . A . A .
        """,
        """
        . . A . .
        . A b A .
        A b A b A
        . A . A .
        """,
        [3, 0],
    )


def test_the_ring_is_the_smallest_so_a_house_beside_it_stays_free():
    check(
        ". A . A . \n A B * . A \n . A . A .",
        ". A . A . \n A b A . A \n . A . A .",
        [1, 0],
    )


def test_enclosing_a_capture_frees_its_captives():
    check(
        """
        . A A A A A .
        A . . B . . A
        A . B A B . A
        A . . B . . A
        . A A * A A .
        """,
        """
        . A A A A A .
        A , , b , , A
        A , b a b , A
        A , , b , , A
        . A A A A A .
        """,
        [4, 0],
    )


def test_an_own_loop_that_hangs_from_one_dot_of_the_ring_is_swallowed():
    check(
        """
        . A A * A A .
        A . . B . . A
        A . . A . . A
        A . A . A . A
        A . . A . . A
        . A A . A A .
        """,
        """
        . A A A A A .
        A , , b , , A
        A , , a , , A
        A , a , a , A
        A , , A , , A
        . A A . A A .
        """,
        [1, 0],
    )


def test_an_own_house_that_shares_two_dots_with_the_ring_stays_free():
    check(
        """
        . . A A * A A . .
        . A . . B . . A .
        . A . . A . . A .
        . A . A . A . A .
        . . A . A . A . .
        """,
        """
        . . A A A A A . .
        . A , , b , , A .
        . A , , A , , A .
        . A , A . A , A .
        . . A . A . A . .
        """,
        [1, 0],
    )


def test_a_house_walled_in_by_its_owners_captures_is_held_inside_a_larger_capture():
    check(
        """
        . A A A A * A A A A .
        A B . . . . . . . . A
        A . . . . A . . . . A
        A . . . A B A . . . A
        A . . A . A . A . . A
        A . A B A . A B A . A
        A . . A . A . A . . A
        A . . . A B A . . . A
        A . . . . A . . . . A
        A . . . . . . . . . A
        . A A A A A A A A A .
        """,
        """
        . A A A A A A A A A .
        A b , , , , , , , , A
        A , , , , a , , , , A
        A , , , a b a , , , A
        A , , a , a , a , , A
        A , a b a , a b a , A
        A , , a , a , a , , A
        A , , , a b a , , , A
        A , , , , a , , , , A
        A , , , , , , , , , A
        . A A A A A A A A A .
        """,
        [5, 0],
    )


def test_a_dot_in_a_small_house_hanging_inside_a_large_one_loses_only_the_small():
    check(
        """
        . A A A A A .
        A . . . . . A
        A . . A . . A
        A . A * A . A
        A . . A . . A
        . A A . A A .
        """,
        """
        . A A A A A .
        A . . . . . A
        A . . A . . A
        A . A b A . A
        A . . A . . A
        . A A . A A .
        """,
        [1, 0],
        turn=1,
    )


def test_an_inner_and_an_outer_ring_closed_by_one_dot_count_each_captive_once():
    check(
        """
        . A A A A A .
        A . . B . . A
        A . . A . . A
        A . A B A . A
        A . . * . . A
        . A A . A A .
        """,
        """
        . A A A A A .
        A , , b , , A
        A , , a , , A
        A , a b a , A
        A , , A , , A
        . A A . A A .
        """,
        [2, 0],
    )


def test_grounding_gives_up_the_dots_with_no_straight_way_to_the_edge():
    game = from_diagram(
        """
        . A . . .
        . A . . .
        . . A . .
        . . . B .
        . . . . .
        """,
        "sport",
    )

    game.ground()

    assert (game.captured, game.scores, game.winners) == ([0, 0], [0, 1], [1])


def test_a_capture_conducts_to_the_edge_but_a_house_does_not():
    capture = ". . A . . \n . A B A . \n . . A . . \n . . . . ."
    for text, scores in ((capture, [1, 0]), (capture.replace("B", "."), [0, 3])):
        game = from_diagram(text, "sport")

        game.ground()

        assert game.scores == scores


def test_an_ungrounded_capture_gives_its_captives_back():
    game = from_diagram(". . . . . \n . . A . . \n . A B A . \n . . A . . \n . . . . .", "sport")

    game.ground()

    assert (game.captured, game.scores) == ([1, 0], [0, 4])


@pytest.mark.parametrize(("komi", "winners"), [(0, [0, 1]), (0.5, [1]), (-1, [0])])
def test_komi_is_added_to_the_second_player(komi, winners):
    game = Game(5, 5, "sport", komi=komi)

    game.finish()

    assert (game.scores, game.winners) == ([0, komi], winners)


def test_with_the_extra_turn_option_a_capture_earns_another_move():
    game = from_diagram(". A . \n A B A \n . . .", "sport", extra_turn=True)

    game.play(1, 2)
    assert game.turn == 0
    game.play(0, 0)
    assert game.turn == 1


def test_with_the_pass_option_two_passes_in_a_row_end_the_game():
    game = Game(3, 3, "sport", passing=True)

    game.pass_turn()
    game.play(0, 0)
    game.pass_turn()
    assert not game.over
    game.pass_turn()

    assert game.over
    assert shows(game, "B . . \n . . . \n . . .")
