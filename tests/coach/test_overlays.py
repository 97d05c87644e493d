import json
import math
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given

from kropki import Game, IllegalMoveError
from kropki.coach import overlays
from kropki.coach.analyser import analyse
from kropki.coach.comparing import Effort
from kropki.coach.what_if import with_circuits
from kropki.rules.game import referee_of
from kropki.rules.move import Move, as_circuits
from kropki.rules.point import Point
from kropki.rules.pools import propose_pools
from tests.helpers import from_diagram, games, state

DIAMOND = """
    . . . . .
    . . A . .
    . A . A .
    . . A . .
    . . . . .
"""
ONE_GAP = """
    . . . . . .
    . . A A . .
    . A B B . .
    . . A A . .
    . . . . . .
"""


def position(text, rules="paper", **options):
    return referee_of(from_diagram(text, rules, **options))


def danger(referee):
    return {tuple(dot["point"]): dot["moves"] for dot in overlays.in_danger(referee)}


def danger_by_trial(referee):
    sheet, found = referee.sheet, {}
    live = list(filter(sheet.is_live, sheet.cells()))

    def try_all(player, moves):
        for cell in [cell for cell in sheet.cells() if not sheet.control[cell]]:
            referee.turn = player
            referee.play(with_circuits(referee, sheet.point(cell)))
            for dot in live:
                if sheet.held[dot] == player + 1 != sheet.dots[dot]:
                    found[sheet.point(dot)] = min(moves, found.get(sheet.point(dot), 2))
            if moves == 1:
                try_all(player, 2)
            referee.undo()

    for player in range(referee.settings.players):
        try_all(player, 1)
    return found


@pytest.mark.parametrize(("rules", "players"), [("sport", 2), ("paper", 2), ("paper", 3)])
def test_dots_in_danger_are_those_that_trying_every_two_moves_encloses(rules, players):
    random, seen = Random(1), set()
    for _ in range(25):
        game = Game(7, 6, rules, players)
        for _ in range(random.randrange(15, 30)):
            game.play(random.choice(game.legal_moves()))

        found = danger(referee_of(game))

        assert found == danger_by_trial(referee_of(game)), str(game)
        seen.update(found.values())
    assert seen == {1, 2}


def test_a_dot_is_safe_if_both_dots_that_would_enclose_it_fall_into_houses():
    text = """
        . . . . . . .
        . . B A B . .
        . B . B . B .
        . . B A B . .
        . . . . . . .
    """

    assert (3, 2) not in danger(position(text, "sport"))
    assert danger(position(text, "territory"))[3, 2] == 2


def test_a_ring_that_lacks_only_its_line_takes_one_move():
    assert danger(position(DIAMOND.replace("A . A", "A B A"), lines="by-hand")) == {(2, 2): 1}


def test_only_straight_steps_ground_a_dot():
    referee = position("""
        . A . . .
        . A . B .
        . . A . B
        . . . . .
    """)

    assert overlays.grounded(referee) == [[1, 0], [1, 1], [4, 2]]


def test_crossing_diagonals_both_link_until_a_line_is_drawn():
    crossing = position("A B .\nB A .\n. . .")
    assert overlays.links(crossing) == [[[0, 0], [1, 1]], [[1, 0], [0, 1]]]

    enclosed = position(ONE_GAP)
    enclosed.play(Move(Point(4, 2)))
    assert len(overlays.links(enclosed)) == 6

    square = position("A A .\nA . .\n. . .", lines="by-hand")
    square.play(Move(Point(1, 1), as_circuits([[(0, 0), (1, 0), (0, 1)]])))
    assert [[1, 0], [0, 1]] in overlays.links(square)
    assert [[0, 0], [1, 1]] not in overlays.links(square)


def test_the_way_out_leads_through_the_narrowest_gap():
    answer = overlays.why_not_captured(position(ONE_GAP), (2, 2))

    path = [[2, 2], [3, 2], [4, 2], [5, 2]]
    assert answer == {"kind": "escapes", "path": path, "gap": [[4, 2]], "by": 0}


def test_the_rival_who_comes_closest_is_named():
    referee = position(ONE_GAP.replace("A", "C"), players=3)

    assert overlays.why_not_captured(referee, (3, 2))["by"] == 2


def test_of_two_rivals_who_lack_as_many_dots_the_one_with_more_of_the_ring_is_named():
    text = """
        . . . . C
        C A . . .
        . A B C .
        . . . . .
        . . . . .
    """

    assert overlays.why_not_captured(position(text, players=3), (2, 2))["by"] == 2


@pytest.mark.parametrize(
    ("middle", "rules", "kind"),
    [
        (".", "sport", "house"),
        (".", "territory", "house"),
        (".", "paper", "territory"),
        ("B", "sport", "captured"),
        ("B", "territory", "undrawn"),
    ],
)
def test_a_point_inside_a_ring_has_another_cause(middle, rules, kind):
    referee = position(DIAMOND.replace("A . A", f"A {middle} A"), rules)

    answer = overlays.why_not_captured(referee, (2, 2))

    assert answer == {"kind": kind, "path": [], "gap": [], "by": 0}


def test_a_dot_tied_to_the_edge_cannot_be_enclosed():
    answer = overlays.why_not_captured(position(ONE_GAP.replace("B B . .", "B B B B")), (2, 2))

    assert (answer["kind"], answer["path"][-1], answer["by"]) == ("edge", [5, 2], None)


def test_a_point_off_the_sheet_is_refused():
    with pytest.raises(IllegalMoveError, match="10-5 is off the sheet"):
        overlays.why_not_captured(position(ONE_GAP), (9, 0))


@given(games())
def test_overlays_are_plain_json_and_leave_any_game_as_it_was(game):
    referee, before = referee_of(game), state(game)
    sheet = referee.sheet

    layers = [show(referee) for show in (overlays.in_danger, overlays.grounded, overlays.links)]
    answers = [overlays.why_not_captured(referee, sheet.point(cell)) for cell in sheet.cells()]

    assert json.loads(json.dumps([layers, answers])) == [layers, answers]
    assert state(game) == before
    for answer in answers:
        path = answer["path"]
        assert all(abs(x - u) + abs(y - v) == 1 for (x, y), (u, v) in pairwise(path))
        if answer["kind"] in ("escapes", "edge"):
            assert path[-1][0] in (0, sheet.width - 1) or path[-1][1] in (0, sheet.height - 1)
        if answer["kind"] == "escapes":
            assert any(point in path for point in answer["gap"])


def test_dots_about_to_be_enclosed_are_expected_to_be_the_rivals():
    def repeatably(referee, effort, seed):
        return analyse(referee, Effort(math.inf, 300), seed)

    layer = overlays.owners(repeatably, position(ONE_GAP, "sport"), 1)

    assert layer["owners"][2][2] == 0
    assert layer["certainty"][2][2] > 0.7
    assert (len(layer["owners"]), len(layer["certainty"][0])) == (5, 6)


def test_the_owners_of_a_finished_game_are_certain():
    game = from_diagram(DIAMOND)
    game.finish()

    layer = overlays.owners(analyse, referee_of(game), 1)

    assert layer["owners"][2] == [None, 0, 0, 0, None]
    assert layer["certainty"][2] == [1] * 5
    assert layer["final"]


def test_what_a_grounding_gave_up_ends_as_the_rivals():
    referee = position(ONE_GAP, "sport")
    referee.play(Move(action="ground"))

    assert overlays.owners(analyse, referee, 1)["owners"][2] == [None, 1, 1, 1, None, None]


def test_a_pool_ends_as_its_owners():
    referee = position(DIAMOND, "territory")
    referee.play(Move(circuits=propose_pools(referee.sheet), action="finish"))

    assert overlays.owners(analyse, referee, 1)["owners"][2] == [None, 0, 0, 0, None]
    assert referee.sheet.free == 21


@pytest.mark.parametrize(
    "ending", [Move(action="finish"), *(Move(action="resign", player=n) for n in (0, 1))]
)
def test_a_finished_game_shows_the_dots_that_were_in_danger_at_its_end(ending):
    referee = position(ONE_GAP)
    referee.play(ending)

    assert danger(referee) == {(2, 2): 1, (3, 2): 1}
