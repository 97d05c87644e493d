"""The territory rules: rings by hand, and pools counted at an agreed end."""

import pytest
from hypothesis import given

import kropki
from kropki import Game, IllegalMoveError, Move
from kropki.rules.game import referee_of
from kropki.rules.move import as_circuits
from tests.helpers import from_diagram, games, shows

DIAMOND = [(1, 0), (2, 1), (1, 2), (0, 1)]


def test_nothing_is_captured_until_the_ring_is_drawn():
    game = from_diagram(". A . . \n A B A . \n . . . .", "territory")

    game.play(1, 2)
    game.play(3, 0)
    assert game.captured == [0, 0]

    game.play(3, 2, circuits=[DIAMOND])
    assert game.captured == [1, 0]


def test_a_ring_need_not_be_the_smallest():
    game = from_diagram(". A A A . \n A B A . A \n . A A . .", "territory")
    ring = [(1, 0), (2, 0), (3, 0), (4, 1), (3, 2), (2, 2), (1, 2), (0, 1)]

    game.play(3, 2, circuits=[ring])

    assert shows(game, ". A A A . \n A b a , A \n . A A A .")


def test_the_dot_that_fills_the_sheet_can_still_be_captured():
    game = from_diagram("B A B \n A . A \n B A B", "territory", turn=1)

    game.play(1, 1)

    assert (game.over, game.captured, game.winners) == (True, [1, 0], [0])


def test_a_pool_scores_its_captives_and_half_of_its_free_points():
    game = from_diagram(
        """
        . A A A . . B B .
        A B . . A B . . B
        . A A A . . B B .
        """,
        "territory",
    )
    assert len(game.pools()) == 2

    game.finish()

    assert (game.captured, game.scores, game.winners) == ([0, 0], [2, 1], [0])


def test_the_players_may_leave_a_proposed_pool_out():
    game = from_diagram(". A A . . B B . \n A . . A B . . B \n . A A . . B B .", "territory")

    game.finish([pool for pool in game.pools() if (5, 0) in pool])

    assert game.scores == [0, 1]


def test_the_odd_half_goes_against_whoever_is_on_turn_after_the_neutral_points():
    for turn, scores in ((0, [0.5, 0.5]), (1, [1, 0])):
        game = from_diagram(". A . \n A . A \n . A .", "territory", turn=turn)

        game.finish()

        assert game.scores == scores


def test_a_pool_inside_a_rivals_pool_is_not_proposed():
    game = from_diagram(
        """
        . . A . .
        . A B A .
        A B . B A
        . A B A .
        . . A . .
        """,
        "territory",
    )

    (pool,) = game.pools()

    assert (2, 0) in pool


def test_other_rules_have_no_pools():
    assert Game(5, 5, "sport", opening="cross").pools() == []


TWO_RINGS = """
    . A A A A . B .
    A . A . . A . B
    . A A A A B B .
"""
LEFT = [(1, 0), (2, 1), (1, 2), (0, 1)]
RIGHT = [(2, 1), (3, 0), (4, 0), (5, 1), (4, 2), (3, 2)]
BOTH = [(1, 0), (2, 0), (3, 0), (4, 0), (5, 1), (4, 2), (3, 2), (2, 2), (1, 2), (0, 1)]
BOW = [(1, 0), (2, 1), (3, 2), (4, 2), (5, 1), (4, 0), (3, 0), (2, 1), (1, 2), (0, 1)]
BAD_COUNTS = {
    "twice": ([LEFT, LEFT], "two pools overlap"),
    "twice, the other way round": ([LEFT, RIGHT, LEFT[::-1]], "two pools overlap"),
    "one in another": ([LEFT, BOTH], "two pools overlap"),
    "round twice": ([LEFT * 2], "passes through 2-3 twice"),
    "figure of eight": ([BOW], "passes through 3-2 twice"),
}


@pytest.mark.parametrize("case", BAD_COUNTS)
def test_a_count_refuses_pools_that_overlap_or_cross_themselves(case):
    pools, words = BAD_COUNTS[case]
    game = from_diagram(TWO_RINGS, "territory")

    with pytest.raises(IllegalMoveError, match=words):
        game.finish(pools)

    assert not game.over


@pytest.mark.parametrize("case", BAD_COUNTS)
def test_a_record_that_holds_such_a_count_still_opens(case, tmp_path):
    game = from_diagram(TWO_RINGS, "territory")
    referee_of(game).replay(Move(circuits=as_circuits(BAD_COUNTS[case][0]), action="finish"))

    kropki.save(game, tmp_path / "game.json")

    loaded = kropki.load(tmp_path / "game.json")
    assert (loaded.over, loaded.scores) == (True, game.scores)


def test_a_count_refuses_a_pool_whose_steps_cross():
    game = from_diagram(". A A A . \n A . A A . \n . A . . .", "territory")

    with pytest.raises(IllegalMoveError, match="crosses itself"):
        game.finish([[(1, 0), (2, 0), (3, 1), (3, 0), (2, 1), (1, 2), (0, 1)]])


def test_a_count_refuses_pools_of_two_colours_that_cross():
    game = from_diagram(". A B . \n A B A B \n . A B .", "territory")

    with pytest.raises(IllegalMoveError, match="two pools overlap"):
        game.finish([DIAMOND, [(x + 1, y) for x, y in DIAMOND]])


def test_pools_may_share_dots_and_a_diagonal_step():
    game = from_diagram(". A . . \n A . A . \n . A . A \n . . A .", "territory")

    game.finish([DIAMOND, [(x + 1, y + 1) for x, y in DIAMOND]])

    assert game.scores == [1, 0]


@given(games(rules=["territory"]))
def test_the_proposed_pools_are_always_accepted(game):
    if not game.over:
        game.finish()

    assert game.over


def test_a_square_has_only_two_halves_to_share():
    game = from_diagram("A A . \n A A . \n . . .", "territory")
    upper, lower = [(0, 0), (1, 0), (0, 1)], [(1, 0), (1, 1), (0, 1)]

    with pytest.raises(IllegalMoveError, match="two pools overlap"):
        game.finish([upper, lower, lower])


@pytest.mark.parametrize(("corner", "scores"), [(".", [1, 0]), ("B", [0.5, 0.5])])
def test_one_neutral_point_more_or_less_moves_the_odd_half(corner, scores):
    game = from_diagram(f". A . . \n A . A . \n . A . {corner}", "territory")

    game.finish()

    assert game.scores == scores


def test_counted_pools_are_kept_in_the_order_of_their_owners():
    game = from_diagram(". A . . B . \n A . A B . B \n . A . . B .", "territory")
    rivals = [(x + 3, y) for x, y in DIAMOND]

    game.finish([rivals, DIAMOND])

    assert game.moves[-1].circuits == as_circuits([DIAMOND, rivals])


def replay_rings(game, *rings):
    referee_of(game).replay(Move(circuits=as_circuits(rings), action="lines"))


def test_a_record_may_draw_a_ring_after_the_sheet_is_full():
    game = from_diagram("B A B \n A B A \n B A B", "territory")
    assert (game.over, game.winners) == (True, [0, 1])

    replay_rings(game, DIAMOND)

    assert (game.scores, game.winners) == ([1, 0], [0])


def test_a_record_may_count_pools_after_two_passes():
    game = from_diagram(". A . \n A B A \n . A .", "territory", passing=True)
    game.pass_turn()
    game.pass_turn()

    referee_of(game).replay(Move(circuits=as_circuits([DIAMOND]), action="finish"))

    assert game.scores == [1, 0]


@pytest.mark.parametrize(
    ("rings", "words"),
    [
        ([[DIAMOND[0], *DIAMOND]], "passes through 2-3 twice"),
        ([DIAMOND, [(x + 1, y) for x, y in DIAMOND]], "2-2, which is enclosed"),
    ],
)
def test_even_a_records_ring_may_not_stand_still_or_use_a_dot_just_captured(rings, words):
    game = from_diagram(". A B . \n A B A B \n . A B .", "territory")

    with pytest.raises(IllegalMoveError, match=words):
        replay_rings(game, *rings)


def test_a_ring_that_starts_off_the_sheet_is_refused_on_the_last_move_too():
    game = from_diagram("B A B \n A B A \n B A .", "territory")

    with pytest.raises(IllegalMoveError, match="off the sheet"):
        game.play(2, 2, circuits=[[(90, 90), (1, 0), (0, 1)]])
