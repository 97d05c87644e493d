"""`kropki engine --protocol gtp`: conversations in a real process, and details within this one."""

import io
import json
import re
import subprocess
import sys
from contextlib import contextmanager
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kropki.arena.protocols.gtp_session import GtpSession
from kropki.arena.protocols.notation import read_point
from kropki.arena.protocols.session import MAX_LINE_BYTES, serve
from kropki.engine.analysis import Analysis
from kropki.engine.player import Player
from kropki.rules.move import Move
from kropki.rules.point import Point
from tests.helpers import run_kropki

HOUSE = "set_position P2 2-3 P2 3-4 P2 4-3 P2 3-2"
"""On a 5×5 sheet, P2's house round 3-3."""


class Scripted:
    """A player who wants the middle of a 5×5 sheet, and notes its limits."""

    def choose(self, referee, seconds, *, effort=None):
        self.limits = (seconds, effort)
        sheet = referee.sheet
        free = [sheet.point(cell) for cell in sheet.cells() if not sheet.control[cell]]
        return Move(Point(2, 2) if (2, 2) in free else free[0])

    def analyse(self, referee, seconds, *, effort=None):
        move = self.choose(referee, seconds, effort=effort)
        return Analysis(move, (), tuple(referee.scores), (0.5, 0.5), (), (), 0)


def talk(*lines, player=None):
    session = GtpSession(player or Scripted(), "Kropki")
    return [session.answer(line).removesuffix("\n\n") for line in lines]


@contextmanager
def as_dots_game():
    """Start the engine and read its answers in the ways of the dots-game program."""
    command = [sys.executable, "-m", "kropki", "engine", "--name", "KataGoDots"]
    with subprocess.Popen(
        [*command, "gtp", "-model", "none.bin.gz", "-config", "none.cfg"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as engine:

        def ask(line):
            print(line, file=engine.stdin, flush=True)
            answer, blank = engine.stdout.readline(), engine.stdout.readline()
            assert (answer[:2], blank) == ("= ", "\n")
            return answer[2:].strip()

        yield ask
    assert engine.returncode == 0


def test_the_conversation_of_the_dots_game_program():
    with as_dots_game() as ask:
        assert ask("version")
        assert ask("name") == "KataGoDots"
        assert ask("kata-set-param maxTime 1") == ask("kata-set-param maxVisits 300") == ""
        assert float(ask("kata-get-param maxPlayouts")) > 0
        assert ask("get_boardsize") == "39:32"
        rules = ask("kata-get-rules")
        assert " " not in rules
        assert json.loads(rules) == {
            "dots": True,
            "dotsCaptureEmptyBase": False,
            "startPos": "CROSS",
            "startPosIsRandom": False,
            "suicide": True,
        }
        assert ask("get_komi") == "0.0"
        assert ask("get_position") == "P1 20-17 P2 21-17 P1 21-16 P2 20-16"
        assert ask("get_moves") == ""

        new_game = ["kata-set-rule dotsCaptureEmptyBase false", "kata-set-rule suicide true"]
        start, moves = "P1 5-5 P2 6-5 P1 6-4 P2 5-4", "P1 6-6 P2 2-2"
        for line in ("boardsize 11:9", *new_game, "komi 0.5", f"set_position {start}"):
            assert ask(line) == ""
        assert ask(f"play {moves} ") == ""
        move = ask("genmove P1")
        assert re.fullmatch(r"\d+-\d+", move)
        assert [ask("get_boardsize"), ask("get_komi")] == ["11:9", "0.5"]
        assert [ask("get_position"), ask("get_moves")] == [start, f"{moves} P1 {move}"]

        # The person takes a move back, and asks for the same colour twice running.
        assert ask("undo 2") == ""
        assert re.fullmatch(r"\d+-\d+", ask("genmove P1"))
        assert ask("get_moves").split()[::2] == ["P1", "P1"]

        # For an empty start, the program sends no position at all.
        for line in ("boardsize 8:8", *new_game, "komi 0.0", "play P1 4-4 P2 5-5"):
            assert ask(line) == ""
        assert [ask("get_boardsize"), ask("get_position")] == ["8", ""]


BAD_COMMANDS = [
    *("fly", "7", "play", "play P1", "play P9 1-1", "play P3 1-1", "play P1 0-0", "play P1 20-17"),
    *("play P1 1-1 P2", "play P1 1-1/", "play P1 ²-²", "genmove", "genmove P3", "undo", "undo -1"),
    *("boardsize 2", "boardsize 101:9", "boardsize 9:", "boardsize 1 2 3", "komi nan", "komi 0.3"),
    *("set_position P1 1-1 P2 1-1", "set_position P1 ground", "kropki-rules go", "name again"),
    *("kropki-rules sport 3", "kropki-rules paper 9", "kata-set-rule dots false"),
    *("kata-set-rule suicide maybe", "kata-set-param maxTime 0", "kata-get-param colour"),
    *("time_settings 5", "time_settings -1 5", "time_settings 1 2 x", "time_left P1 5"),
    *("kata-search_analyze", "kata-search_analyze P3", "kata-search_analyze P1 colour true"),
    "boardsize " + "9" * 5000,
]


def test_bad_commands_are_refused_and_change_nothing():
    state = ["get_boardsize", "get_komi", "get_position", "get_moves", "kata-get-rules"]
    lines = [*state, *BAD_COMMANDS, *state, "quit", "name"]
    done = run_kropki("engine", "--protocol", "gtp", "--level", 1, input="\n".join(lines))
    *answers, goodbye, rest = done.stdout.split("\n\n")

    assert (done.returncode, done.stderr, goodbye, rest) == (0, "", "= ", "")
    assert answers[:5] == answers[-5:]
    assert [answer[0] for answer in answers[5:-5]] == ["?"] * len(BAD_COMMANDS)


def test_a_stray_argument_is_refused():
    done = run_kropki("engine", "oppai")
    assert (done.returncode, done.stdout) == (1, "")
    assert "choose a protocol with --protocol" in done.stderr


def test_framing_survives_any_bytes():
    requests = b"\xef\xbb\xbf12 name\r\n\n # hello\n\xff\xfe\n" + b"x" * 2 * MAX_LINE_BYTES
    replies = io.BytesIO()
    serve(GtpSession(Scripted(), "Kropki"), io.BytesIO(requests + b"\n\tna\0me # me"), replies)

    assert replies.getvalue().split(b"\n\n") == [
        b"=12 Kropki",
        b"? unknown command",
        b"? a line may have at most 1,000,000 bytes",
        b"= Kropki",
        b"",
    ]


COMMANDS = talk("list_commands")[0].split()[1:]
WORDS = "P1 P2 P3 1-1 2-2 3-3 2-3 c2 ground resign 0 1 3 -1 4:5 true false paper territory sport"
ARGUMENTS = [*WORDS.split(), "suicide", "dotsCaptureEmptyBase", "startPos", "CROSS_4", "maxTime"]
LINES = st.tuples(st.sampled_from(COMMANDS), *[st.sampled_from(["", "", *ARGUMENTS])] * 2)
PLAUSIBLE = st.sampled_from(["genmove P1", "genmove P2", "play P1 resign", "undo", "boardsize 3"])


@given(st.lists(LINES.map(" ".join) | PLAUSIBLE | st.text(), min_size=40, max_size=80))
def test_no_sequence_of_commands_crashes_the_session(lines):
    for answer in talk("boardsize 5", *lines):
        assert answer[:1] in ("=", "?", "")
        assert "\n\n" not in answer


@pytest.mark.parametrize(
    ("word", "point"),
    [("20-17", (19, 15)), ("(19,15)", (19, 15)), ("U17", (19, 15)), ("ab1", (26, 31))],
)
def test_each_way_to_write_a_point(word, point):
    assert read_point(word, 32) == point


def test_many_moves_are_played_all_or_none():
    assert talk("play b 1-1 white 2-2 P1 1-1", "get_moves") == [
        "? illegal move: there is already a dot on 1-1",
        "= ",
    ]


@pytest.mark.parametrize(
    ("lines", "score"),
    [
        ([], "0"),
        (["komi 1.5"], "P2+1.5"),
        (["play P1 21-18 P2 1-1 P1 22-17"], "P1+1.0"),
        (["play P1 21-18 P2 1-1 P1 22-17", "komi 0.5"], "P1+0.5"),
        (["play P1 pass"], "P2+2.0"),
        (["play P2 resign"], "P1+0.0"),
    ],
)
def test_final_score(lines, score):
    assert talk(*lines, "final_score")[-1] == f"= {score}"


def test_a_cleared_board_has_the_chosen_start():
    answers = talk("kata-set-rule startPos CROSS_2", "play P1 1-1", "clear_board", "get_position")
    assert len(answers[-1].split()) == 1 + 2 * 8


@pytest.mark.parametrize("is_random", [True, False])
def test_four_crosses_are_scattered_on_request(is_random):
    rules = [f"kata-set-rule startPosIsRandom {is_random}", "kata-set-rule startPos CROSS_4"]
    starts = {talk(*rules, "get_position")[-1] for _ in range(4)}

    assert (len(starts) > 1) == is_random


def test_the_smaller_count_and_the_time_limit_the_search():
    player = Scripted()
    talk("kata-set-param maxTime 2.5", "genmove P1", player=player)
    assert player.limits == (2.5, None)
    talk("kata-set-param maxVisits 70", "kata-set-param maxPlayouts 9", "genmove b", player=player)
    assert player.limits == (1, 9)


@pytest.mark.parametrize(
    ("lines", "seconds"),
    [
        (["time_settings 0 10"], 9),
        (["time_settings 200 0"], 9),
        (["boardsize 22", "time_settings 1200 0"], 9),
        (["time_settings 300 25", "time_left P1 0.0 2.5"], 2.25),
        (["time_settings 300 25", "time_left P1 0 0.3"], 0.1),
        (["time_settings 300 25", "time_left P1 0 0"], 0),
        (["time_settings 0 10", "time_left P2 0 1"], 9),
        (["time_settings 0 10", "time_left P1 0 1", "clear_board"], 9),
        (["time_settings 300 25", "kata-set-param maxTime 3"], 3),
        (["time_settings 3600 600"], 60),
        (["time_settings 0 10", "time_settings 0 0", "time_left P1 0 0"], 1),
        # Go's form: overtime of 50 seconds for every 5 moves.
        (["time_settings 0 50 5"], 9),
        (["time_settings 600 50 5", "time_left b 200 0"], 18),
        (["time_settings 600 50 5", "time_left b 8 2"], 3.6),
        (["time_settings 200 0 0"], 9),
        (["time_settings 0 1 0"], 1),
    ],
)
def test_a_move_takes_its_share_of_the_clock(lines, seconds):
    player = Scripted()

    answers = talk("boardsize 5", *lines, "genmove P1", player=player)

    assert set(answers[:-1]) == {"= "}
    assert player.limits == (pytest.approx(seconds), None)


def test_the_engine_keeps_the_clock_if_the_client_does_not(monkeypatch):
    monkeypatch.setattr("kropki.arena.protocols.gtp_session.monotonic", count(0, 100).__next__)
    player = Scripted()

    talk("boardsize 5", "time_settings 200 0", "genmove P1", "genmove P1", player=player)

    assert player.limits == (pytest.approx(4.5), None)


def test_an_analysis_lists_moves_and_owners_and_plays_nothing():
    start = "set_position P2 2-3 P2 3-4 P2 4-3 P1 3-3 P1 6-6"
    lines = ["boardsize 7:6", start, "kata-set-param maxVisits 300", "kata-set-param maxTime 600"]
    lines += ["kata-search_analyze P2 ownership true", "get_moves"]

    *_, analysis, moves = talk(*lines, player=Player(8, seed=1))

    marker, infos, chosen = analysis.split("\n")
    infos, owners = infos.split(" ownership ")
    assert (marker, chosen, moves) == ("= ", "play 3-2", "= ")
    number = r"-?[\d.]+"
    figures = " ".join(f"{key} {number}" for key in ("visits", "winrate", "scoreLead", "prior"))
    assert re.match(f"info move 3-2 {figures} order 0 pv 3-2", infos)
    assert len(owners.split()) == 7 * 6
    assert float(owners.split()[3 * 7 + 2]) > 0.5


@pytest.mark.parametrize(
    ("rule", "player", "allowed"),
    [
        ("suicide true", "P1", True),
        ("suicide false", "P1", False),
        ("suicide false", "P2", True),
        ("dotsCaptureEmptyBase true", "P2", False),
    ],
)
def test_the_variants_close_houses(rule, player, allowed):
    start = ["boardsize 5", HOUSE, f"kata-set-rule {rule}"]
    assert (talk(*start, f"play {player} 3-3")[-1] == "= ") == allowed
    assert (talk(*start, f"genmove {player}")[-1] == "= 3-3") == allowed


def test_rings_are_drawn_and_repeated_under_the_territory_rules():
    move = "P2 1-1/2-3:3-4:4-3:3-2"
    lines = ["kropki-rules territory", "boardsize 5", HOUSE, f"play P1 3-3 {move}"]
    assert talk(*lines, "get_moves", "final_score")[-2:] == [f"= P1 3-3 {move}", "= P2+1.0"]


def test_turns_are_kept_under_the_paper_rules():
    answers = talk("kropki-rules paper 3", "play P1 1-1 P2 2-2", "genmove P1", "genmove P3")
    assert answers[2:] == ["? illegal move: it is another player's turn", "= 3-30"]
