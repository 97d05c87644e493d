"""`kropki engine --protocol analysis`: conversations with a real process, and details within."""

import io
import json
import subprocess
import sys
import threading

import pytest

from kropki.arena.protocols.analysis_session import MAX_SEARCHES, AnalysisSession
from kropki.engine.analysis import Analysis, Choice
from kropki.engine.player import Player
from kropki.rules.move import Move
from kropki.rules.point import Point
from tests.helpers import run_kropki

RULES = {
    "dots": True,
    "startPos": "SINGLE",
    "startPosIsRandom": False,
    "suicide": True,
    "dotsCaptureEmptyBase": False,
}
THREAT = [["P2", "2-3"], ["P2", "3-4"], ["P2", "4-3"], ["P1", "3-3"], ["P1", "6-6"]]
"""P2 captures by 3-2."""
ENDLESS = {"maxVisits": 10**9, "boardXSize": 39, "boardYSize": 32}


def query(name="q", **fields):
    return {
        "id": name,
        "boardXSize": 7,
        "boardYSize": 6,
        "rules": RULES,
        "komi": 0.0,
        "initialStones": THREAT,
        "moves": [],
        "includeOwnership": False,
    } | fields


def terminate(name):
    return {"id": f"{name}-terminate", "action": "terminate", "terminateId": name}


class Scripted:
    """A player who expects P1 to win by 3, likes the point 3-3 best, and notes its limits."""

    def analyse(self, referee, seconds, *, effort, stop):
        self.limits = (seconds, effort)
        if effort == ENDLESS["maxVisits"]:
            assert stop.wait(60)
        points = [Point(2, 3), Point(0, 0)]
        free = [point for point in points if not referee.sheet.control[referee.sheet.cell(point)]]
        choices = tuple(Choice(point, 5, 1.0, 0.6, (point,)) for point in free)
        return Analysis(Move(free[0]), choices, (4.0, 1.0), (0.9, 0.1), (), (), 10)


def talk(*requests, player=None):
    replies, player = io.BytesIO(), player or Scripted()
    with AnalysisSession(lambda: player, replies) as session:
        for request in requests:
            session.answer(request if isinstance(request, str) else json.dumps(request))
    return [json.loads(line) for line in replies.getvalue().splitlines()]


def test_the_conversation_of_the_dots_game_program():
    launcher = [sys.executable, "-m", "kropki", "engine", "--name", "KataGoDots", "--level", "8"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*launcher, "analysis", "-model", "none.bin.gz", "-config", "none.cfg"]
    with subprocess.Popen(command, text=True, **pipes) as engine:

        def ask(*requests):
            print(*map(json.dumps, requests), sep="\n", file=engine.stdin, flush=True)
            return json.loads(engine.stdout.readline())

        try:
            assert any(line.startswith("KataGoDots") for line in engine.stderr)
            assert "Started, ready to begin handling requests" in engine.stderr.readline()

            # The second query is answered while the first goes on.
            reply = ask(query("1", **ENDLESS), query("2", playerToMove="P2", maxVisits=300))
            assert (reply["id"], reply["turnNumber"], reply["chosenMove"]) == ("2", 0, "3-2")
            assert ask(terminate("1")) == terminate("1")
            assert json.loads(engine.stdout.readline())["id"] == "1"
            engine.stdin.close()
            assert (engine.wait(60), engine.stdout.read(), engine.stderr.read()) == (0, "", "")
        finally:
            engine.kill()


def test_queries_that_wait_at_the_end_of_the_input_are_still_answered():
    lines = [json.dumps(query(str(number))) for number in range(MAX_SEARCHES + 2)]

    done = run_kropki("engine", "--protocol", "analysis", "--level", 2, input="\n".join(lines))

    answered = sorted(int(json.loads(line)["id"]) for line in done.stdout.splitlines())
    assert (done.returncode, answered) == (0, list(range(len(lines))))


@pytest.mark.parametrize(("mover", "sign"), [("P2", 1), ("P1", -1)])
def test_every_figure_is_from_the_side_of_the_player_to_move(mover, sign):
    asked = query(moves=[["P2", "3-2"]], playerToMove=mover, includeOwnership=True, maxVisits=300)

    (reply,) = talk(asked, player=Player(8, seed=1))

    root, infos, ownership = reply["rootInfo"], reply["moveInfos"], reply["ownership"]
    assert (root["currentPlayer"], reply["turnNumber"]) == (mover, 1)
    for figures in (root, infos[0]):
        assert sign * figures["scoreLead"] > 0
        assert sign * (figures["winrate"] - 0.5) > 0
    assert [info["order"] for info in infos] == list(range(len(infos)))
    assert all(info["pv"][0] == info["move"] for info in infos)
    assert len(ownership) == 7 * 6
    assert all(-1 <= value <= 1 for value in ownership)
    assert sign * ownership[3 * 7 + 2] > 0.5
    assert sign * ownership[5] < -0.5


def test_each_turn_of_a_game_is_answered_even_the_one_after_its_end():
    moves = [["P2", "1-1"], ["P2", "3-2"], ["P1", "ground"]]

    replies = talk(query(moves=moves, analyzeTurns=[3, 0, 1, 2]))

    roots = [reply["rootInfo"] for reply in replies]
    assert [reply["turnNumber"] for reply in replies] == [0, 1, 2, 3]
    assert [root["currentPlayer"] for root in roots] == ["P2", "P2", "P1", "P1"]
    assert [root["scoreLead"] for root in roots] == [-3, -3, 3, -1]
    assert (roots[-1]["winrate"], replies[-1]["moveInfos"]) == (0, [])


def test_a_player_should_resign_if_the_rival_can_ground_and_win():
    on_the_edge = {"initialStones": [["P1", "1-1"], ["P2", "7-1"]], "komi": 0.5}

    (loser,) = talk(query(playerToMove="P1", **on_the_edge))
    (winner,) = talk(query(playerToMove="P2", maxVisits=9, **on_the_edge), player=Player(8))

    assert (loser["resignReasonable"], loser["rootInfo"]["winrate"]) == (True, 0)
    assert (winner["resignReasonable"], winner["rootInfo"]["winrate"]) == (False, 1)
    assert winner["chosenMove"] == "ground"


def test_a_dot_that_the_rules_forbid_is_not_offered():
    house = [["P2", point] for point in ("2-3", "3-4", "4-3", "3-2")]

    (reply,) = talk(query(initialStones=house, rules=RULES | {"suicide": False}))

    assert reply["chosenMove"] != "3-3"
    assert [info["move"] for info in reply["moveInfos"]] == ["1-6"]


def test_a_terminated_query_ends_each_of_its_turns():
    game = query(moves=[["P1", "1-1"], ["P2", "2-1"]], analyzeTurns=[0, 1, 2], **ENDLESS)

    echo, *replies = talk(game, terminate("q"))

    assert echo == terminate("q")
    assert [reply["turnNumber"] for reply in replies] == [0, 1, 2]
    assert all(reply["noResults"] for reply in replies[1:])


def test_terminate_stops_only_the_query_that_it_names():
    stops, searching = {}, threading.Barrier(3, timeout=60)

    class Waiting(Scripted):
        def analyse(self, referee, seconds, *, effort, stop):
            stops[effort] = stop
            searching.wait()
            stop.wait(60)
            return super().analyse(referee, seconds, effort=effort, stop=stop)

    with AnalysisSession(Waiting, io.BytesIO()) as session:
        for number in (1, 2):
            session.answer(json.dumps(query(str(number), maxVisits=number)))
        searching.wait()
        session.answer(json.dumps(terminate("1")))
        stopped = {number: stop.is_set() for number, stop in stops.items()}
        session.answer(json.dumps(terminate("2")))

    assert stopped == {1: True, 2: False}


def test_the_winrates_are_the_searchs_chances_once_calibrated():
    """The search gives odds of 9 and 1.5, which become 52.2 and 2.07."""
    (reply,) = talk(query(playerToMove="P1"))

    assert (reply["rootInfo"]["winrate"], reply["moveInfos"][0]["winrate"]) == (0.9812, 0.6748)


def clock(main, per_move, main_left, per_move_left):
    names = ("mainTime", "perMoveTime", "mainTimeLeft", "perMoveTimeLeft")
    return {
        "timeControl": dict(zip(names, (main, per_move, main_left, per_move_left), strict=True))
    }


@pytest.mark.parametrize(
    ("fields", "limits"),
    [
        ({}, (1, None)),
        ({"maxVisits": 70}, (3600, 70)),
        ({"maxVisits": 70, "overrideSettings": {"maxTime": 2, "maxPlayouts": 9}}, (2, 9)),
        (clock(300, 25, 200.0, 10.0), (18, None)),
        (clock(300, 25, 0, 0), (0, None)),
        (clock(0, 0, 0, 0), (1, None)),
    ],
)
def test_the_limits_of_a_search(fields, limits, monkeypatch):
    for module in ("analysis_session", "analysis_query"):
        monkeypatch.setattr(f"kropki.arena.protocols.{module}.monotonic", lambda: 0)
    player = Scripted()

    talk(query(**fields), player=player)

    assert player.limits == limits


def test_the_time_that_a_query_waited_comes_off_its_clock(monkeypatch):
    for module, now in (("analysis_session", 0), ("analysis_query", 4)):
        monkeypatch.setattr(f"kropki.arena.protocols.{module}.monotonic", lambda now=now: now)
    player = Scripted()

    talk(query(**clock(0, 10, 0, 10)), player=player)

    assert player.limits == (5, None)


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("boardXSize", 101, "100"),
        ("boardYSize", "6", "integer"),
        ("komi", 0.3, "a whole number or a half"),
        ("rules", "japanese", "object"),
        ("rules", {"dots": False}, "rules.dots"),
        ("initialStones", [["P1", "1-1"], ["P2", "1-1"]], "already a dot on 1-1"),
        ("initialStones", [["P1", "ground"]], "only dots"),
        ("moves", [["P1", "1-1"], ["P2", "3-3"]], "move 2: there is already a dot on 3-3"),
        ("moves", [["P1", "9-9"]], "9-9 is off the sheet"),
        ("moves", [["P3", "1-1"]], "no such player"),
        ("moves", [["P1"]], "moves.0"),
        ("playerToMove", "P3", "P1 and P2"),
        ("analyzeTurns", [1], "from 0 to 0"),
        ("analyzeTurns", [], "at least 1"),
        ("maxVisits", 0, "1"),
        ("timeControl", {"mainTime": -1}, "timeControl.mainTime"),
        ("action", "dance", "terminate"),
    ],
)
def test_a_bad_field_is_named_and_the_session_goes_on(field, value, words):
    replies = {reply["id"]: reply for reply in talk(query(**{field: value}), query("next"))}

    assert replies["q"]["field"] == field
    assert words in replies["q"]["error"]
    assert "chosenMove" in replies["next"]


@pytest.mark.parametrize("line", ["name", "[]", "{}", '{"id": 1}', "[" * 10**5, "\ufffd"], ids=len)
def test_a_line_that_is_no_query_gets_an_error_without_an_id(line):
    (reply,) = talk(line, " \n")

    assert "error" in reply
    assert "id" not in reply


def test_an_unknown_field_gets_a_warning_and_then_the_answer():
    *warnings, reply = talk(query(priority=1, overrideSettings={"wideRootNoise": 0.1}))

    assert [(w["id"], w["field"]) for w in warnings] == [("q", "priority"), ("q", "wideRootNoise")]
    assert "chosenMove" in reply
