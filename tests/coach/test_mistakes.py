"""Puzzles from one's own mistakes."""

import json
import math

import pytest

from kropki import Game, IllegalMoveError
from kropki.coach.analyser import analyse
from kropki.coach.mistakes import judge, new_puzzles, places
from kropki.coach.review import advance
from kropki.coach.stored import read_state
from kropki.records.record import Line, Record, Step
from kropki.rules.game import referee_of
from kropki.rules.move import Move
from kropki.rules.point import Point
from tests.coach.scripted import ScriptedAnalyser
from tests.coach.test_review import GAP, record_of
from tests.helpers import from_diagram

OPENING = [(1, 1), (5, 5), (2, 1), (5, 4), (3, 1), (5, 3), (4, 1), (5, 2), (0, 0), (6, 6)]


def game_of(points):
    game = Game(7, 7)
    for point in points:
        game.play(point)
    return Record.of(referee_of(game))


def review_of(*mistakes):
    """A review's state with these depths, better moves and losses."""
    moves = [
        {"number": depth + 1, "depth": depth, "player": depth % 2, "move": [0, 0]}
        | {"best": best, "loss": loss}
        for depth, best, loss in mistakes
    ]
    return {"moves": moves}


def test_a_move_that_is_missed_again_and_again_makes_one_puzzle():
    state = review_of((0, [3, 3], 4), (2, [3, 3], 6), (4, [3, 3], 5), (6, [0, 6], 2))
    assert list(new_puzzles(game_of(OPENING), state, [0], [])) == [2, 6]


def test_a_second_review_adds_no_puzzles():
    state = review_of(*((depth, [depth // 2, 6], 10 - depth) for depth in (0, 2, 4, 6, 8)))
    first = new_puzzles(game_of(OPENING), state, [0], [])
    assert list(first) == [0, 2, 4]
    assert new_puzzles(game_of(OPENING), state, [0], [*first.values()]) == {}


def test_a_longer_version_of_a_game_adds_only_its_new_mistakes():
    short = new_puzzles(game_of(OPENING[:6]), review_of((2, [3, 3], 4), (4, [0, 6], 3)), [0], [])
    # The same position with another answer, the same answer later on, and a new mistake.
    state = review_of((2, [3, 4], 5), (6, [0, 6], 4), (8, [2, 2], 3))
    assert list(new_puzzles(game_of(OPENING), state, [0], [*short.values()])) == [8]


def test_a_position_repeats_whatever_the_order_of_its_moves_but_an_answer_only_in_its_game():
    state = review_of((4, [3, 3], 4))
    known = [*new_puzzles(game_of(OPENING), state, [0], []).values()]
    transposed = OPENING[2:4] + OPENING[:2] + OPENING[4:]
    assert new_puzzles(game_of(transposed), review_of((4, [2, 2], 4)), [0], known) == {}
    assert list(new_puzzles(game_of(OPENING[::-1]), state, [0], known)) == [4]


def verdict(record, point, best=GAP):
    return judge(
        analyse, record, len(record.main_line) - 1, {"best": best, "loss": 4.2}, Point(*point)
    )


def test_the_reviews_move_is_right_and_the_played_one_wrong_whatever_a_search_now_thinks():
    assert verdict(record_of([GAP]), (0, 0), best=(0, 0))["good"]
    played = verdict(record_of([GAP]), GAP, best=(0, 0))
    assert (played["good"], played["loss"]) == (False, 4.2)


def test_a_wrong_try_is_told_why_and_the_same_each_time():
    first, second = (verdict(record_of([(0, 0)]), (8, 6)) for _ in range(2))
    assert first == second
    assert (first["good"], first["loss"] > 3) == (False, True)
    assert (first["reason"]["kind"], first["reason"]["dots"]) == ("misses", 5)
    assert first["line"][0] == {"player": 1, "point": GAP}


def test_another_move_that_does_as_well_is_right():
    # Red's dots leave by a corridor of two points, and a dot on either closes it.
    corridor = from_diagram(
        """
        . . . . . . . .
        . A A A A A A .
        A B B B B . . .
        . A A A A A A .
        . . . . . . . .
        """,
        "sport",
    )
    corridor.play(0, 0)
    assert verdict(Record.of(referee_of(corridor)), (5, 2), best=(6, 2))["good"]


@pytest.mark.parametrize(
    ("played_loss", "loss", "good"),
    [(8, 1.9, True), (8, 2, False), (2, 0.9, True), (2, 1, False), (0.5, 0.7, False), (0, 0, True)],
)
def test_an_answer_may_lose_under_a_point_or_a_quarter_of_the_mistake(played_loss, loss, good):
    analyser = ScriptedAnalyser({(1, 1): -played_loss, (2, 2): -loss})

    found = judge(analyser, game_of([(1, 1)]), 0, {"best": [3, 3], "loss": 9}, Point(2, 2))

    assert found["good"] == good


@pytest.mark.parametrize(("rules", "rings"), [("paper", 1), ("territory", 0)])
def test_an_answer_draws_its_rings_unless_they_would_count_as_pools(rules, rings):
    record = record_of([(0, 0)], rules, lines="by-hand" if rules == "paper" else None)

    assert min(1, len(verdict(record, GAP)["move"].get("circuits", ()))) == rings


def test_the_digests_of_stored_puzzles_do_not_change():
    assert places(game_of(OPENING))[1] == {"player": 1, "position": "65c937be3804dd14"}


def test_the_try_is_of_the_player_who_made_the_mistake_even_out_of_turn():
    house = referee_of(from_diagram(". . A . .\n. A . A .\n. . A . .\n. . . . .", "sport"))
    record = Record(house.settings, [Line(None, [Step(Move(Point(2, 1), player=1))])])
    found = verdict(record, (2, 1), best=(0, 0))
    assert (found["move"]["player"], found["reason"]["kind"]) == (1, "trapped")


def test_an_illegal_try_names_its_point_as_the_board_does():
    with pytest.raises(IllegalMoveError, match="already a dot on 3-4"):
        verdict(record_of([(0, 0)]), (2, 3))


@pytest.mark.parametrize("rules", ["paper", "territory"])
def test_a_stored_state_is_read_back_unless_it_is_damaged_or_of_another_game(rules):
    state = advance(analyse, record_of([(0, 0), GAP], rules), None, math.inf, effort=200)
    text = json.dumps(state)
    assert read_state(text, 2, 2) == state

    no_looks, no_scores = state | {"looks": []}, text.replace('"scores"', '"sores"')
    for damaged in ("", "[]", "{}", text[:-9], json.dumps(no_looks), no_scores):
        assert read_state(damaged, 2, 2) is None
    assert read_state(text, 1, 2) is read_state(text, 2, 3) is None
