import json
import math
import subprocess
import sys
from random import Random
from statistics import stdev

import pytest
from hypothesis import given, settings

from kropki import Game
from kropki.coach.analyser import analyse
from kropki.coach.comparing import Effort
from kropki.coach.notes import annotated
from kropki.coach.review import advance, costliest
from kropki.coach.stored import read_state
from kropki.records.files import choose_game, read_records, render
from kropki.records.record import Address, Record, Step, count_moves
from kropki.records.replay import position
from kropki.rules.game import referee_of
from kropki.rules.move import Move
from kropki.rules.point import Point
from tests.coach.scripted import ScriptedAnalyser
from tests.engine.positions import WON
from tests.helpers import from_diagram, games, play_at_random, suggested_circuits

# Whoever plays (7, 3) first decides the fate of five dots.
FIVE_AT_STAKE = """
    . . . . . . . . .
    . . A . A . A . .
    . . A A A A A . .
    A A B B B B B . B
    . . A A A A A . .
    . . A . A . A . .
    . . . . . . . . .
"""
GAP = [7, 3]


def record_of(points, rules="sport", **options):
    game = from_diagram(FIVE_AT_STAKE, rules, **options)
    for point in points:
        by_hand = referee_of(game).rules.by_hand
        game.play(point, circuits=suggested_circuits(game, Point(*point)) if by_hand else [])
    return Record.of(referee_of(game))


def reviewed(record, effort=600):
    return advance(analyse, record, None, math.inf, effort=effort)


@pytest.mark.parametrize("rules", ["paper", "paper-captures", "sport", "territory"])
def test_the_move_that_gives_up_five_dots_is_the_costliest(rules):
    state = reviewed(record_of([(0, 0), GAP, (0, 6), (8, 0)], rules, turn=1))

    worst = costliest(state)[0]

    assert (worst["number"], worst["player"], worst["move"], worst["best"]) == (1, 1, [0, 0], GAP)
    assert worst["loss"] > 3
    assert worst["line"][0] == {"player": 1, "point": GAP}
    points = [[x, 3] for x in range(2, 7)]
    assert worst["reason"] == {"kind": "leaves", "dots": 5, "moves": 1, "points": points}
    assert worst["scores"][0] > worst["scores"][1] + 3
    assert state["moves"][1]["loss"] == 0


def test_a_repeated_miss_counts_once_for_each_player():
    state = reviewed(record_of([(0, 0), (0, 6), (1, 0), (1, 6), (2, 0), (2, 6)]))

    assert [move["loss"] > 3 for move in state["moves"]] == [True, True] + [False] * 4
    assert [move["number"] for move in costliest(state, player=1, count=1)] == [2]


def test_under_territory_the_scores_of_a_quiet_game_hardly_depend_on_the_seed():
    referee = referee_of(Game(25, 25, "territory", opening="four-crosses", seed=0))

    scores = [analyse(referee, Effort(math.inf, 30), seed).scores for seed in range(12)]

    assert stdev(first - second for first, second in scores) < 1


def quiet_game(moves):
    """Dots along the top of a wide sheet: the move at depth x is on (x, 0)."""
    game = Game(100, 3)
    for x in range(moves):
        game.play(x, 0)
    return Record.of(referee_of(game))


def test_only_the_likeliest_mistakes_get_the_longer_searches():
    losses = {10: 3, 20: 9, 30: 5, 40: 8}
    analyser = ScriptedAnalyser({(x, 0): -loss for x, loss in losses.items()})

    state = advance(analyser, quiet_game(50), None, math.inf)

    rounds = {depth: look["round"] for depth, look in enumerate(state["looks"])}
    assert [rounds[depth] for depth in (0, 10, 20, 30, 40)] == [0, 1, 2, 1, 2]
    assert {move["depth"]: move["loss"] for move in costliest(state)} == losses
    seconds = [effort.seconds for moves, effort in analyser.searches if moves == 20]
    assert seconds[-2:] == pytest.approx([0.6 * 0.3, 2 * 0.3])
    assert [len(move["line"]) for move in state["moves"]] == [8] * 50


@pytest.mark.parametrize(("moves", "seconds"), [(10, 0.3), (200, 0.2)])
def test_a_first_look_reuses_the_last_search_and_shares_out_the_default_time(moves, seconds):
    game, analyser = Game(100, 3), ScriptedAnalyser({})
    for point in game.legal_moves()[:moves]:
        game.play(point)

    advance(analyser, Record.of(referee_of(game)), None, math.inf)

    assert [effort for _, effort in analyser.searches] == [(0.2 * seconds, None)] * (2 * moves + 1)


def test_a_difference_within_the_noise_of_the_searches_is_no_loss():
    def loss(bias):
        state = advance(ScriptedAnalyser({(6, 0): -2}, bias), quiet_game(8), None, math.inf)
        return state["moves"][6]["loss"]

    assert (loss(bias=0), loss(bias=4)) == (2, 0)


def test_grounding_that_loses_is_a_mistake():
    record = record_of([], turn=1)
    record.main_line.append(Step(Move(action="ground")))

    (move,) = advance(ScriptedAnalyser({}), record, None, math.inf)["moves"]

    assert move["loss"] == 5


@pytest.mark.parametrize(("chance", "is_mistake"), [(0.6, True), (0.95, False)])
def test_a_dot_that_risks_a_win_by_grounding_is_a_mistake(chance, is_mistake):
    game = from_diagram(WON, "sport")
    game.play(4, 1)
    record = Record.of(referee_of(game))

    state = advance(ScriptedAnalyser({}, win=(chance, 1 - chance)), record, None, math.inf)

    assert [move["reason"]["kind"] for move in costliest(state)] == ["grounds"] * is_mistake
    assert read_state(json.dumps(state), 1, 2) == state
    comment = annotated(record, state).main_line[0].comment
    assert ("passes up a win by grounding. Better is ground." in comment) == is_mistake


def test_a_review_carries_on_from_its_json_and_changes_no_state_that_it_is_given():
    record, states = record_of([(0, 0), (0, 6), (1, 0), GAP]), [None]

    while not (states[-1] and states[-1]["done"]):
        stored = json.dumps(states[-1])
        states.append(advance(analyse, record, states[-1], 0, effort=200))
        assert json.dumps(states[-2]) == stored
        assert json.loads(json.dumps(states[-1])) == states[-1]

    progress = [state["progress"] for state in states[1:]]
    assert progress == sorted(progress)
    assert 0 < progress[0] < progress[-1] == 1
    assert [len(state["moves"]) for state in states[1:6]] == [1, 2, 3, 4, 4]
    assert advance(analyse, record, states[-1], 0) == states[-1]


def test_a_game_without_moves_is_done_at_once():
    state = reviewed(record_of([]))

    assert (state["done"], state["progress"], state["moves"]) == (True, 1, [])


def test_colours_need_not_alternate_and_notes_are_no_moves():
    record = record_of([])
    dots = [Move(Point(0, 0), player=1), Move(Point(1, 0), player=1), Move(Point(*GAP), player=0)]
    record.main_line.extend([Step(comment="A note"), *map(Step, dots)])

    moves = reviewed(record)["moves"]

    assert [(m["number"], m["depth"], m["player"]) for m in moves] == [
        (1, 1, 1),
        (2, 2, 1),
        (3, 3, 0),
    ]
    assert moves[0]["reason"]["kind"] == "leaves"


def test_a_pass_is_judged_and_grounding_that_wins_costs_nothing():
    record = record_of([], turn=1, passing=True, komi=0.5)
    record.main_line.extend(map(Step, [Move(action="pass"), Move(Point(*GAP)), Move(Point(0, 0))]))
    won = record_of([GAP, (0, 0), (2, 0), (0, 1)])
    won.main_line.append(Step(Move(action="ground")))

    passed, grounded = reviewed(record)["moves"][0], reviewed(won)["moves"][-1]

    assert (passed["move"], passed["best"], passed["loss"] > 3) == (None, GAP, True)
    assert (grounded["move"], grounded["loss"]) == (None, 0)
    assert grounded["scores"] == position(won).scores


@settings(max_examples=8)
@given(games())
def test_any_game_is_reviewed_and_its_better_lines_are_legal(game):
    record = Record.of(referee_of(game))

    state = reviewed(record, effort=20)
    noted = annotated(record, state)

    assert len(state["moves"]) == count_moves(record.main_line)
    for move in state["moves"]:
        assert move["loss"] >= 0
        assert len(move["scores"]) == record.settings.players
    for index, line in enumerate(noted.lines):
        position(noted, Address(index, len(line.steps)))


@pytest.mark.parametrize("kind", ["json", "sgf"])
@pytest.mark.parametrize("rules", ["sport", "territory", "paper"])
def test_an_annotated_record_reads_back_without_a_warning(kind, rules):
    game, random = Game(6, 6, rules, opening="cross"), Random(3)
    while not game.over:
        play_at_random(game, random)
    record = Record.of(referee_of(game))
    noted = annotated(record, reviewed(record, effort=50))

    read = choose_game(read_records(render(noted, kind)), 1)

    assert len(read.lines) == len(noted.lines) > 1
    assert position(read).scores == game.scores
    assert read.warnings == []


def test_the_engine_is_not_loaded_before_it_is_asked():
    code = (
        "import sys, kropki.coach.notes, kropki.coach.overlays;"
        "sys.exit(bool({'numba', 'numpy'} & set(sys.modules)))"
    )

    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
