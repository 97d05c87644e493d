"""Each refusal has its own reason, names the move and the point, and changes nothing."""

import pickle

import pytest

from kropki import Game, IllegalMoveError, Move
from kropki.rules.errors import Reason
from kropki.rules.game import referee_of
from kropki.rules.move import as_circuits
from kropki.rules.point import Point
from tests.helpers import from_diagram, state

DIAMOND = [(1, 0), (2, 1), (1, 2), (0, 1)]
SHEET = """
    . A . A A .
    A B A A A .
    . A . . . .
"""


def automatic(**options):
    return from_diagram(SHEET, **options)


def by_hand(rules="paper"):
    return from_diagram(SHEET, rules, lines="by-hand")


def drawing(*circuits, point=(5, 2)):
    return lambda game: game.play(point, circuits=circuits)


def after(game, *moves):
    for move in moves:
        game.play(move)
    return game


RESIGN = Move(action="resign", player=0)
REFUSALS = {
    Reason.NOT_A_POINT: (automatic, lambda game: game.play(1.5, 2), "two whole numbers"),
    Reason.OFF_SHEET: (automatic, lambda game: game.play(-1, 0), "0-3 is off the sheet"),
    Reason.TAKEN: (automatic, lambda game: game.play(1, 0), "already a dot on 2-3"),
    Reason.INSIDE_TERRITORY: (
        lambda: from_diagram(". A . \n A . A \n . A ."),
        lambda game: game.play(1, 1),
        "2-2 is inside a territory",
    ),
    Reason.GAME_OVER: (lambda: after(automatic(), RESIGN), drawing(), "is over"),
    Reason.NOT_YOUR_TURN: (automatic, lambda game: game.play(Move((0, 0), player=1)), "turn"),
    Reason.NO_SUCH_PLAYER: (automatic, lambda game: game.resign(2), "no such player"),
    Reason.ALREADY_OUT: (
        lambda: after(automatic(players=3), RESIGN),
        lambda game: game.resign(0),
        "already left",
    ),
    Reason.NOTHING_TO_UNDO: (automatic, Game.undo, "no move to undo"),
    Reason.DOT_NEEDED: (automatic, lambda game: game.play(Move()), "must place a dot"),
    Reason.STRAY_DOT: (
        automatic,
        lambda game: game.play(Move((0, 0), action="resign")),
        "places no dot",
    ),
    Reason.STRAY_CIRCUIT: (
        by_hand,
        lambda game: game.play(RESIGN, circuits=[DIAMOND]),
        "draws no circuit",
    ),
    Reason.NO_PASSING: (automatic, Game.pass_turn, "no pass"),
    Reason.NO_GROUNDING: (automatic, Game.ground, "no grounding"),
    Reason.NO_POOLS: (automatic, lambda game: game.finish([DIAMOND]), "no pools"),
    Reason.NO_VERDICT: (automatic, lambda game: game.play(Move(action="verdict")), "a record"),
    Reason.LINES_ARE_AUTOMATIC: (automatic, drawing(DIAMOND), "automatically"),
    Reason.CIRCUIT_TOO_SHORT: (by_hand, drawing(DIAMOND[:2]), "at least three dots"),
    Reason.CIRCUIT_REPEATS: (
        by_hand,
        drawing([(3, 0), (3, 1), (4, 1), (3, 1), (2, 1)]),
        "4-2 twice",
    ),
    Reason.CIRCUIT_JUMPS: (by_hand, drawing([(1, 0), (3, 0), (2, 1)]), "jumps to 4-3"),
    Reason.CIRCUIT_NO_DOT: (by_hand, drawing([(1, 0), (2, 0), (2, 1)]), "3-3, where there"),
    Reason.CIRCUIT_RIVAL_DOT: (by_hand, drawing([(1, 0), (1, 1), (2, 1)]), "rival's dot on 2-2"),
    Reason.CIRCUIT_DEAD_DOT: (
        lambda: from_diagram(". A . \n A A A \n . A .", lines="by-hand"),
        drawing(DIAMOND, [(1, 0), (1, 1), (2, 1)], point=(0, 0)),
        "2-2, which is enclosed",
    ),
    Reason.CIRCUIT_CROSSES_ITSELF: (
        by_hand,
        drawing([(3, 0), (4, 1), (4, 0), (3, 1)]),
        "crosses itself next to 5-3",
    ),
    Reason.CIRCUIT_CROSSES_LINE: (
        by_hand,
        drawing([(3, 0), (4, 0), (4, 1)], [(3, 0), (4, 0), (3, 1)]),
        "crosses a drawn line next to 5-3",
    ),
    Reason.RING_CAPTURES_NOTHING: (
        lambda: by_hand("territory"),
        drawing([(3, 0), (4, 0), (4, 1)]),
        "through 4-3 holds no live dot",
    ),
    Reason.RING_OVERLAPS: (
        lambda: from_diagram(". A A A . \n A B A B A \n . A A A .", "territory"),
        drawing(
            DIAMOND, [(1, 0), (2, 0), (3, 0), (4, 1), (3, 2), (2, 2), (1, 2), (0, 1)], point=(0, 0)
        ),
        "shares more than one dot",
    ),
    Reason.POOLS_OVERLAP: (
        lambda: by_hand("territory"),
        lambda game: game.finish([DIAMOND, DIAMOND]),
        "two pools overlap next to 1-3",
    ),
}


@pytest.mark.parametrize("reason", Reason, ids=lambda reason: reason.name.lower())
def test_a_refusal_gives_its_reason_and_changes_nothing(reason):
    start, attempt, words = REFUSALS[reason]
    game = start()
    before = state(game)

    with pytest.raises(IllegalMoveError) as refusal:
        attempt(game)

    assert refusal.value.reason is reason
    assert words in str(refusal.value)
    assert state(game) == before


def test_a_refusal_names_the_move_and_calls_the_point_as_the_board_does():
    game = after(Game(5, 5), (0, 0), (1, 1))

    with pytest.raises(IllegalMoveError) as refusal:
        game.play(1, 1)

    for error in (refusal.value, pickle.loads(pickle.dumps(refusal.value))):
        assert (str(error), error.point) == ("move 3: there is already a dot on 2-4", (1, 1))


def test_a_record_may_give_the_turn_to_anybody_who_has_not_left():
    referee = referee_of(after(Game(5, 5, players=3), RESIGN))

    referee.replay(Move(Point(0, 0), player=2))

    assert referee.turn == 1
    with pytest.raises(IllegalMoveError, match="another player's turn"):
        referee.replay(Move(Point(1, 1), player=0))


def test_the_point_of_an_unfinished_turn_has_its_name_too():
    referee = referee_of(by_hand())

    with pytest.raises(IllegalMoveError, match=r"dot on 2-3$"), referee.trying(Point(1, 0), []):
        pass


def test_an_unfinished_turn_is_shown_and_then_taken_back():
    game = by_hand()
    before = state(game)

    with referee_of(game).trying(Point(5, 2), as_circuits([DIAMOND])):
        assert game.captured == [1, 0]

    assert state(game) == before


def test_no_turn_can_be_tried_once_the_game_is_over():
    referee = referee_of(after(by_hand(), RESIGN))

    with pytest.raises(IllegalMoveError, match="is over"), referee.trying(Point(5, 2), []):
        pass


def test_a_negative_number_in_a_name_is_not_taken_for_the_dash():
    with pytest.raises(IllegalMoveError, match=r"3-\(-2\) is off the sheet"):
        Game(5, 5).play(2, 7)


@pytest.mark.parametrize(
    "attempt",
    [
        lambda game: game.play(3),
        lambda game: game.play("ab"),
        lambda game: game.play((1, 2, 3)),
        lambda game: game.play(None, None),
        lambda game: game.play(0, 0, circuits=7),
        lambda game: game.play(Move((0, 0)), circuits=7),
        lambda game: game.play(0, 0, circuits=DIAMOND),
        lambda game: game.resign("Red"),
        lambda game: game.resign(1.0),
    ],
)
def test_arguments_of_the_wrong_kind_are_illegal_moves(attempt):
    with pytest.raises(IllegalMoveError, match="move 1: "):
        attempt(Game(5, 5, lines="by-hand"))


def test_older_rings_that_touch_count_as_one_towards_the_single_shared_dot():
    game = from_diagram(
        """
        . A . A .
        A B A B A
        A A B A A
        A . A . A
        A A B A A
        A . A . A
        . A . A .
        """,
        "territory",
    )
    upper, lower = ([(x + 1, y + top) for x, y in DIAMOND] for top in (1, 3))
    left = [(2, 5), (1, 6), (0, 5), (0, 4), (0, 3), (0, 2), (0, 1), (1, 0)]
    right = [(4 - x, 6 - y) for x, y in left]

    with pytest.raises(IllegalMoveError, match="shares more than one dot"):
        game.play(0, 0, circuits=[upper, lower, left + right])
