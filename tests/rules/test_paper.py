"""The paper rules with automatic lines. Capitals are live dots and small letters enclosed ones."""

from kropki import Game
from kropki.rules.game import referee_of
from kropki.rules.outcome import places
from tests.helpers import from_diagram, shows


def test_a_new_game_is_an_empty_full_sheet_for_two():
    game = Game()

    assert (game.width, game.height, game.rules, game.players) == (60, 40, "paper", 2)
    assert (game.turn, game.over, game.winners) == (0, False, [])
    assert (game.area, game.captured) == ([0, 0], [0, 0])
    assert len(game.legal_moves()) == 2400


def test_players_move_in_a_fixed_order_and_print_as_letters():
    game = Game(4, 3, players=3)

    for x in range(4):
        game.play(x, 1)

    assert str(game) == ". . . .\nA B C A\n. . . ."
    assert repr(game) == "<Game 4×3, paper, 4 moves, Red to move>"


def test_closing_a_circuit_captures_the_dot_inside():
    game = from_diagram("""
        . A .
        A B A
        . . .
    """)

    game.play(1, 2)

    assert shows(game, ". A . \n A b A \n . A .")
    assert (game.area, game.captured) == ([2, 0], [1, 0])


def test_three_dots_enclose_half_a_square():
    game = from_diagram("A A . \n . . . \n . . .")

    game.play(0, 1)

    assert game.area == [0.5, 0]


def test_an_empty_territory_counts_and_cannot_be_played_in():
    game = from_diagram(". A . \n A . A \n . . .")

    game.play(1, 2)

    assert game.area == [2, 0]
    assert game.legal_moves() == [(0, 0), (2, 0), (0, 2), (2, 2)]


def test_the_edge_is_no_wall():
    game = from_diagram("""
        B . A
        . . .
        A . .
    """)

    game.play(1, 1)

    assert (game.area, game.captured) == ([0, 0], [0, 0])


def test_a_rival_may_close_a_circuit_between_two_diagonal_dots():
    game = from_diagram("""
        B A .
        A B A
        . . .
    """)

    game.play(1, 2)

    assert shows(game, "B A . \n A b A \n . A .")


def test_an_enclosed_dot_is_part_of_no_circuit():
    game = from_diagram(
        """
        . A B .
        A B A .
        . A B .
        """,
        turn=1,
    )

    game.play(3, 1)

    assert (game.area, game.captured) == ([2, 0], [1, 0])


def test_only_the_outermost_territory_counts():
    game = from_diagram("""
        . . A A A . .
        . A . B . A .
        A . B A B . A
        . A . B . A .
        . . A . A . .
    """)
    assert (game.area, game.captured) == ([0, 2], [0, 1])

    game.play(3, 4)

    assert (game.area, game.captured) == ([16, 0], [4, 0])


def test_the_dots_of_every_rival_are_captives():
    game = from_diagram(". A A . \n A B C A \n . A . .", players=3)

    game.play(2, 2)

    assert game.captured == [2, 0, 0]


AREA_AGAINST_CAPTURES = """
    A A A . B .
    A A A B A B
    A A A . B .
"""


def test_the_rule_set_says_whether_area_or_captures_win():
    for rules, scores, winners in (("paper", [4, 2], [0]), ("paper-captures", [0, 1], [1])):
        game = from_diagram(AREA_AGAINST_CAPTURES, rules)

        game.finish()

        assert (game.over, game.scores, game.winners) == (True, scores, winners)


def test_a_full_sheet_ends_the_game_and_equal_scores_share_the_win():
    game = from_diagram("A B C \n A B C \n A B .", players=3, turn=2)

    game.play(2, 2)

    assert (game.over, game.winners, game.legal_moves()) == (True, [0, 1, 2], [])


def test_a_player_who_resigns_keeps_their_dots_is_skipped_and_cannot_win():
    game = from_diagram("A A . . \n A A . . \n . . . .", players=3)

    game.resign()
    game.play(3, 0)
    game.play(3, 1)
    assert (game.turn, game.over) == (1, False)
    game.finish()

    assert (game.area, game.winners) == ([1, 0, 0], [1, 2])
    referee = referee_of(game)
    assert places(referee.outcome, referee.out) == [3, 1, 1]


def test_the_last_player_left_wins_until_the_resignation_is_undone():
    game = Game(5, 5)

    game.resign(1)
    assert (game.over, game.winners) == (True, [0])

    game.undo()
    assert (game.over, game.winners, game.turn) == (False, [], 0)


def test_resigning_out_of_turn_leaves_the_turn_where_it_was():
    game = Game(5, 5, players=4)

    game.resign(2)

    assert game.turn == 0


def test_a_player_who_left_is_placed_below_those_with_less_area():
    game = from_diagram("A A . B B \n A A . B . \n . . . . .", players=3)

    game.resign()
    game.finish()

    referee = referee_of(game)
    assert (game.area, places(referee.outcome, referee.out)) == ([1, 0.5, 0], [3, 1, 2])
