"""The computer in a game that it cannot win, and at a count."""

import pytest

from tests.app.helpers import (
    against,
)

WALL = [(x, y) for x in range(6) for y in range(4)]
"""On a sheet 6 wide and 7 high, it is more area than anyone else can get."""


def lost_game(ann, seats):
    return ann.create(width=6, height=7, seats=seats, setup=[(0, point) for point in WALL])


def test_it_offers_to_finish_with_its_move_and_one_answer_ends_the_game(ann):
    game = lost_game(ann, against(2))
    ann.move(game, 0, 0, 4)
    assert ann.state(game)["number"] == 2

    offer = ann.state(game)["offer"]
    assert (offer["kind"], offer["seat"]) == ("finish", 1)
    ann.act(game, "accept", offer=offer["number"])
    assert ann.state(game)["winners"] == [0]


@pytest.mark.parametrize("declined", [True, False])
def test_it_offers_once_unless_a_move_is_taken_back(ann, declined):
    game = lost_game(ann, against(2))

    def offer_after(number, x):
        ann.move(game, number, x, 4)
        assert ann.state(game)["number"] == number + 2
        return ann.state(game)["offer"]

    offer = offer_after(0, 0)
    if declined:
        ann.act(game, "decline", offer=offer["number"])
    assert offer_after(2, 1) is None

    ann.act(game, "takeback", number=4)
    assert offer_after(2, 1)["kind"] == "finish"


def test_it_makes_no_offer_in_an_open_game(ann):
    game = ann.create(seats=against(2))
    ann.move(game, 0, 0, 0)
    assert ann.state(game)["number"] == 2

    assert ann.state(game)["offer"] is None


def test_of_two_computers_the_one_before_the_person_offers_and_the_game_goes_on(ann):
    game = lost_game(ann, [*against(1), {"kind": "computer", "level": 1}])
    ann.move(game, 0, 0, 4)

    assert ann.state(game)["offer"]["agreed"] == [1, 2]

    state = ann.state(game)
    assert (state["offer"]["seat"], state["number"], state["over"]) == (2, 3, False)
