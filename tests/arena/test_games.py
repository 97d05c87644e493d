"""Openings, the greedy player and early endings."""

from itertools import count
from random import Random

import pytest

from kropki.arena.adjudication import adjudicate
from kropki.arena.game import play_game
from kropki.arena.plan import Plan
from kropki.arena.sides.greedy import Greedy, greedy_move
from kropki.records.record import moves_of
from kropki.rules.game import referee_of
from kropki.rules.move import Move
from kropki.rules.point import Point
from kropki.rules.referee import Referee
from kropki.rules.ruleset import RULE_SETS
from tests.helpers import find, from_diagram, orientations

GREEDY = ("greedy", "greedy")


def position(diagram, rules, **options):
    return referee_of(from_diagram(diagram, rules, **options))


def replayed(played):
    return Referee(played.record.settings, moves_of(played.record.main_line))


@pytest.mark.parametrize(("rules", "players"), [("sport", 2), ("territory", 2), ("paper", 3)])
def test_a_round_has_one_opening_with_the_first_side_in_each_seat(rules, players):
    plan = Plan(("classic", "greedy"), rules=rules, players=players)
    games = [plan.settings(number) for number in range(players + 1)]

    assert [game.names.index("classic") for game in games] == [*range(players), 0]
    assert all(game.names.count("greedy") == players - 1 for game in games)
    assert len({game.setup for game in games[:-1]}) == 1
    assert games[-1].setup != games[0].setup


@pytest.mark.parametrize(
    ("rules", "side", "dots"), [("paper", 20, 4), ("sport", 20, 6), ("paper", 4, 2)]
)
def test_a_random_opening_has_a_few_dots_in_the_middle(rules, side, dots):
    setup = Plan(GREEDY, side, side, rules).settings(0).setup

    assert sorted(dot.player for dot in setup) == sorted([0, 1] * (dots // 2))
    assert all(side / 4 <= n < side * 3 / 4 for dot in setup for n in dot.point)


def test_a_result_sets_the_first_side_against_all_of_its_rivals(monkeypatch):
    monkeypatch.setattr("kropki.arena.sides.agent.process_time", count().__next__)
    played = play_game(Plan(GREEDY, 8, 8, "paper", players=3), 1)
    referee = replayed(played)
    (first, own, third), movers = referee.scores, [move.player for move in referee.moves]
    moves = (movers.count(1), movers.count(0) + movers.count(2))

    assert first != third
    assert played.result.margin == own - max(first, third)
    assert played.result.moves == played.result.cpu_seconds == moves


def test_the_seed_decides_the_whole_game():
    first, again, other = (play_game(Plan(GREEDY, 8, 8, seed=seed), 0) for seed in (1, 1, 2))
    assert first.record == again.record
    assert first.record.settings.setup != other.record.settings.setup


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("size", [(3, 3), (4, 4), (3, 9), (9, 8)])
def test_a_game_ends_with_the_result_that_its_record_replays_to(rules, size):
    for number in range(4):
        played = play_game(Plan(GREEDY, *size, rules), number)
        winners = replayed(played).outcome.winners

        assert played.result.forfeit is None
        assert played.result.points == (number % 2 in winners) / len(winners)


@pytest.mark.parametrize("rules", ["paper-captures", "sport", "territory"])
def test_greedy_takes_the_larger_of_two_captures(rules):
    for diagram in orientations("""
        . A . . A A .
        A B . A B B *
        . A . . A A .
    """):
        referee = position(diagram, rules)
        referee.play(greedy_move(referee, Random(0)))

        assert referee.moves[0].point == find(diagram, "*")
        assert referee.scores == [2, 0]


def test_among_equal_moves_greedy_plays_beside_a_dot():
    referee = position("B . . . . .\n" + ". . . . . .\n" * 5, "sport")
    points = {greedy_move(referee, Random(seed)).point for seed in range(20)}

    assert points == {(0, 1), (1, 0), (1, 1)}


def test_greedy_keeps_out_of_a_house():
    diagram = """
        A B A
        B . B
        A B *
    """
    points = {greedy_move(position(diagram, "sport"), Random(seed)).point for seed in range(9)}
    assert points == {find(diagram, "*")}


def test_a_sport_game_stops_when_the_player_on_turn_could_ground_and_win():
    loose = """
        . . . . .
        . . A . .
        * A B A .
        . . A . .
        . . . . .
    """
    grounded = loose.replace("*", "A")

    assert adjudicate(position(grounded, "sport")).action == "ground"
    assert adjudicate(position(grounded, "sport", turn=1)) is None
    assert adjudicate(position(loose, "sport")) is None
    for turn in (0, 1):
        assert adjudicate(position(grounded, "sport", komi=1, turn=turn)) is None


def test_the_margin_of_a_stopped_game_is_the_lead_before_grounding():
    costs = []
    for number in range(0, 8, 2):
        played = play_game(Plan(GREEDY, 12, 12), number)
        referee = replayed(played)
        after = referee.scores
        if referee.undo().action == "ground":
            assert played.result.margin == referee.scores[0] - referee.scores[1]
            costs.append(played.result.margin - (after[0] - after[1]))
    assert any(costs)


def test_a_territory_game_stops_with_its_pools_counted_once_the_rest_is_worth_nothing():
    referee = position(
        """
        . A A A B B B .
        A . . A B . B .
        A . B A B B B .
        A . . A * B B .
        . A A A B B . .
        """,
        "territory",
    )
    referee.play(adjudicate(referee))
    # A has a dot and five free points, and B has one free point.
    assert referee.scores == [3.5, 0.5]


@pytest.mark.parametrize(
    "diagram",
    [
        # The point in the open may yet become a pool.
        """
        A A A B B
        . . A B B
        A A A B B
        """,
        # The point on the edge captures.
        """
        A A A B B
        . B A B B
        A A A B B
        """,
        # A dot in A's pool captures a dot of its wall.
        """
        A A B B B
        A . A B B
        A A B B B
        """,
    ],
)
def test_a_territory_game_goes_on_while_a_point_is_worth_playing(diagram):
    assert adjudicate(position(diagram, "territory")) is None


def test_a_ring_left_undrawn_on_a_full_sheet_counts(monkeypatch):
    settings = position("B A B\nA B A\nB . B", "territory").settings
    monkeypatch.setattr(Plan, "settings", lambda plan, number: settings)
    monkeypatch.setattr(Greedy, "_think", lambda agent, referee: Move(Point(1, 2)))

    assert play_game(Plan(GREEDY), 0).result.margin == 1
