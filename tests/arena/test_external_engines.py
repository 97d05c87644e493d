"""Matches against mock engines, each in a process of its own."""

import json
from contextlib import closing, suppress

import psutil
import pytest

from kropki.arena.errors import MatchError
from kropki.arena.game import play_game
from kropki.arena.plan import Plan
from kropki.arena.sides import check_sides, new_agent
from kropki.records.record import moves_of
from kropki.rules.errors import IllegalMoveError
from kropki.rules.game import referee_of
from kropki.rules.move import Move, as_circuits
from kropki.rules.point import Point
from kropki.rules.referee import Referee
from tests.arena.helpers import RULES_OF, have_ended, mock, side
from tests.helpers import from_diagram


def against(protocol, behaviour="correct", *log, **options):
    sides = ("greedy", mock(protocol, behaviour, *log))
    return Plan(sides, 7, 6, RULES_OF[protocol], **options)


@pytest.mark.parametrize("protocol", RULES_OF)
@pytest.mark.parametrize("number", [0, 1])
def test_a_correct_engine_plays_a_whole_game_in_either_seat(protocol, number):
    result, record = play_game(against(protocol), number)
    own = [move.point for move in moves_of(record.main_line) if move.player == 1 - number]

    assert result.forfeit is None
    assert own[0] in [(0, 0), (1, 0)]
    assert result.moves[1] > 3


@pytest.mark.parametrize("protocol", RULES_OF)
@pytest.mark.parametrize(
    ("behaviour", "reason"),
    [
        ("crash", "exited with status 1: out of cheese"),
        ("exit-at-once", "exited with status 3"),
        ("illegal", "played illegally at move 4: there is already a dot on"),
        ("garbage", "broke the protocol: "),
        ("flood", "bytes without an answer"),
    ],
)
def test_a_faulty_engine_forfeits(protocol, behaviour, reason):
    result, record = play_game(against(protocol, behaviour), 0)

    assert (result.points, result.forfeit.side) == (1, 1)
    assert reason in result.forfeit.reason
    assert Referee(record.settings, moves_of(record.main_line)).outcome.winners == (0,)


def test_an_engine_that_refuses_a_legal_dot_forfeits():
    forfeit = play_game(against("oppai", "refuse"), 0).result.forfeit
    assert "refused a legal dot" in forfeit.reason


def test_an_engine_that_hangs_forfeits_and_is_ended_with_its_children(tmp_path):
    log = tmp_path / "log"
    result = play_game(against("gtp", "hang", log, timeout=2), 0).result
    processes = []
    for pid in log.read_text().partition("pids")[2].split():
        with suppress(psutil.NoSuchProcess):
            processes.append(psutil.Process(int(pid)))

    assert result.forfeit.reason == "gave no answer in 2 s"
    assert "pids" in log.read_text()
    assert have_ended(processes)


@pytest.mark.parametrize("forfeiter", [0, 1])
def test_a_forfeit_among_three_decides_the_game(forfeiter):
    sides = ["greedy", "greedy"]
    sides[forfeiter] = mock("gtp", "exit-at-once")
    result = play_game(Plan(tuple(sides), 7, 6, "paper", 3), 1).result
    assert (result.forfeit.side, result.points) == (forfeiter, forfeiter)


@pytest.mark.parametrize("protocol", ["oppai", "kropla"])
def test_an_engine_with_no_move_to_offer_has_a_dot_played_for_it(protocol):
    result, record = play_game(against(protocol, "idle"), 1)
    assert result.forfeit is None
    assert record.main_line[0].move.action == "dot"


def test_the_time_of_an_engine_behind_a_launcher_is_counted():
    result = play_game(against("gtp", "launch"), 0).result
    # It burns a tenth of a second on each move.
    assert result.moves[1] == 3
    assert result.cpu_seconds[1] > 0.2


def test_oppai_gets_whole_milliseconds_and_the_start_dots(tmp_path):
    log = tmp_path / "log"
    play_game(against("oppai", "crash", log, opening="cross", seconds=0.25), 1)
    lines = log.read_text().splitlines()

    assert json.loads(lines[0]) == {"command": "Init", "width": 7, "height": 6}
    assert lines[1] == '{"command":"PutPoint","coords":{"x":3,"y":2},"player":"Black"}'
    assert lines[5].endswith('"player":"Black","constraint":{"type":"Time","value":250}}')


@pytest.mark.parametrize("reply", [{"command": "Undo", "put": True, "moves": []}, {"put": True}])
def test_oppai_must_answer_the_request_that_it_got(reply):
    script = f"import sys\nfor _ in sys.stdin: print({json.dumps(reply)!r}, flush=True)"
    forfeit = play_game(Plan(("greedy", side("oppai", "-S", "-c", script))), 1).result.forfeit

    assert "is no answer to" in forfeit.reason


def test_a_gtp_engine_is_told_the_effort(tmp_path):
    play_game(against("gtp", "crash", tmp_path / "log", effort=70), 0)

    assert "kata-set-param maxVisits 70" in (tmp_path / "log").read_text().splitlines()


def test_kropla_gets_a_game_that_only_grows_with_closed_rings(tmp_path):
    log = tmp_path / "log"
    plan = Plan(("greedy", mock("kropla", "idle", log)), 10, 10, "territory", seconds=0.25)
    record = play_game(plan, 0).record
    *games, quit_command = (line.removesuffix(")250") for line in log.read_text().splitlines())
    ring = next(move.circuits[0] for move in moves_of(record.main_line) if move.circuits)

    assert quit_command == "END"
    assert all(map(str.startswith, games[1:], games))
    assert "." + "".join(chr(97 + x) + chr(97 + y) for x, y in (*ring, ring[0])) in games[-1]


def test_kropla_may_draw_an_empty_ring_but_not_the_rivals():
    diagram = ". A . B .\nA . A B B\n. A B . B\n. . . B ."
    own, rivals = as_circuits([[(1, 0), (2, 1), (1, 2), (0, 1)], [(3, 1), (4, 2), (3, 3), (2, 2)]])
    referee = referee_of(from_diagram(diagram, "territory"))

    with closing(new_agent(against("kropla"), 1, seed=0, networks={})) as kropla:
        with pytest.raises(IllegalMoveError):
            kropla.submit(Move(Point(0, 0), (own, rivals)), referee)
        kropla.submit(Move(Point(0, 0), (own,)), referee)

    assert referee.area == [2, 0]


def test_kropla_rings_are_read_from_its_reply():
    script = "g = input(); print(g[: g.rindex(')')] + ';B[bc.bacbbcabba])')"
    plan = Plan(("greedy", side("kropla", "-c", script)), 3, 3, "territory")
    referee = referee_of(from_diagram(". A .\nA B A\n. . .", "territory"))

    with closing(new_agent(plan, 1, seed=0, networks={})) as kropla:
        kropla.begin(referee.settings)
        kropla.submit(kropla.choose(referee), referee)

    assert referee.scores == [1, 0]


def test_an_engine_that_lacks_the_rules_stops_the_match():
    with pytest.raises(MatchError, match="cannot play this match: it refused 'kropki-rules paper"):
        play_game(Plan(("greedy", mock("gtp")), rules="paper"), 0)


@pytest.mark.parametrize(
    ("opponent", "options", "message"),
    [
        ("oppai:x", {"rules": "paper"}, "only with --rules sport"),
        ("kropla:x", {}, "only with --rules territory"),
        ("kropla:x", {"rules": "territory", "effort": 9}, "not an --effort"),
        ("kropla:x", {"rules": "territory", "width": 41}, "up to 40x40"),
        ("gtp: ", {}, "unknown side"),
        ("level:9", {}, "unknown side"),
    ],
)
def test_a_side_that_cannot_play_is_refused_at_once(opponent, options, message):
    with pytest.raises(MatchError, match=message):
        check_sides(Plan(("greedy", opponent), **options))
