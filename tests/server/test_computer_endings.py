"""The computer in a game that it cannot win, and at a count."""

import pytest

from tests.running import RunningServer, eventually
from tests.server.helpers import Person, ok
from tests.server.test_computers import against, wait_for_moves

WALL = [(x, y) for x in range(6) for y in range(4)]
"""On a sheet 6 wide and 7 high, it is more area than anyone else can get."""


def lost_game(ann, seats):
    return ann.create(width=6, height=7, seats=seats, setup=[(0, point) for point in WALL])


def test_it_offers_to_finish_with_its_move_and_one_answer_ends_the_game(ann):
    game = lost_game(ann, against(2))
    ok(ann.move(game, 0, 0, 4))
    wait_for_moves(ann, game, 2)

    offer = ann.state(game)["offer"]
    assert (offer["kind"], offer["seat"]) == ("finish", 1)
    ok(ann.act(game, "accept", offer=offer["number"]))
    assert ann.state(game)["winners"] == [0]


@pytest.mark.parametrize("declined", [True, False])
def test_it_offers_once_unless_a_move_is_taken_back(ann, declined):
    game = lost_game(ann, against(2))

    def offer_after(number, x):
        ok(ann.move(game, number, x, 4))
        wait_for_moves(ann, game, number + 2)
        return ann.state(game)["offer"]

    offer = offer_after(0, 0)
    if declined:
        ok(ann.act(game, "decline", offer=offer["number"]))
    assert offer_after(2, 1) is None

    ok(ann.act(game, "takeback", number=4))
    assert offer_after(2, 1)["kind"] == "finish"


def test_it_makes_no_offer_in_an_open_game(ann):
    game = ann.create(seats=against(2))
    ok(ann.move(game, 0, 0, 0))
    wait_for_moves(ann, game, 2)

    assert ann.state(game)["offer"] is None


def test_of_two_computers_the_one_before_the_person_offers_and_the_game_goes_on(ann):
    game = lost_game(ann, [*against(1), {"kind": "computer", "level": 1}])
    ok(ann.move(game, 0, 0, 4))

    eventually(lambda: (ann.state(game)["offer"] or {}).get("agreed") == [1, 2])

    state = ann.state(game)
    assert (state["offer"]["seat"], state["number"], state["over"]) == (2, 3, False)


def test_the_real_engine_declines_a_count_that_leaves_out_its_pool(new_database):
    ring = [(1, 0), (2, 0), (3, 0), (4, 1), (4, 2), (3, 3), (2, 3), (1, 3), (0, 2), (0, 1)]
    small_ring = [(7, 1), (8, 2), (7, 3), (6, 2)]
    setup = [(1, point) for point in ring] + [(0, point) for point in small_ring]
    with RunningServer(new_database("sqlite")) as server:
        ann = Person(server)
        game = ann.create(width=9, height=4, rules="territory", seats=against(1), setup=setup)

        def state_after_offer(**pools):
            ok(ann.act(game, "finish", **pools))
            eventually(lambda: ann.state(game)["offer"] is None, seconds=900)
            return ann.state(game)

        assert not state_after_offer(pools=[small_ring])["over"]
        assert state_after_offer()["winners"] == [1]
