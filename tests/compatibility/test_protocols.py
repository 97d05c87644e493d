"""`kropki engine`, as docs/matches.md gave its protocols."""

import json
import re

from tests.compatibility.helpers import assert_holds, run

DOT = r"\d+-\d+"
GTP = [
    ("protocol_version", "= 2"),
    ("7 name", "=7 Tester"),
    ("version", r"= \d\S*"),
    ("known_command genmove", "= true"),
    ("list_commands", r"(?s)= .*\bkropki-rules\b.*"),
    ("get_boardsize", "= 39:32"),
    ("get_position", f"=( P[12] {DOT}){{4}}"),
    ("kata-get-param maxTime", "= 1"),
    ("nonsense", r"\? .+"),
    ("kata-set-rule startPos CROSS_4", "="),
    ("get_position", f"=( P[12] {DOT}){{16}}"),
    ("kata-set-rule startPos CROSS_2", "="),
    ("kata-set-rule startPos CROSS", "="),
    ("kata-set-rule startPos EMPTY", "="),
    ("kata-set-rule startPosIsRandom true", "="),
    ("kata-set-rule suicide false", "="),
    ("kata-set-rule dotsCaptureEmptyBase true", "="),
    ("kata-get-rules", r'= \{.*"startPos": ?"EMPTY".*\}'),
    ("boardsize 9", "="),
    ("get_boardsize", "= 9"),
    ("boardsize 8 6", "="),
    ("get_boardsize", "= 8:6"),
    ("boardsize 5:4", "="),
    ("komi 0.5", "="),
    ("get_komi", r"= 0\.5"),
    ("set_position P1 2-4 P2 2-3", "="),
    ("play b A3 white (4,0) blue 3-3 r 5-2 black 2-2", "="),
    ("get_moves", "= P1 1-3 P2 5-4 P1 3-3 P2 5-2 P1 2-2"),
    ("final_score", r"= P1\+0\.5"),
    ("showboard", r"(?s)=.*A b A.*"),
    ("play P2 4-1 P1 2-3", r"\? .+"),
    ("undo", "="),
    ("undo 3", "="),
    ("get_moves", "= P1 1-3"),
    ("kata-set-param maxTime 60", "="),
    ("kata-set-param maxVisits 20", "="),
    ("kata-set-param maxPlayouts 30", "="),
    ("kata-get-param maxVisits", "= 20"),
    ("genmove P2", f"= ({DOT}|ground|resign)"),
    ("clear_board", "="),
    ("play P1 resign", "="),
    ("final_score", r"= P2\+0\.0"),
    ("clear_board", "="),
    ("play P1 pass", "="),
    ("get_moves", "= P1 ground"),
    ("kropki-rules territory", "="),
    ("play P1 2-4 P2 2-3 P1 1-3 P1 3-3 P1 2-2/2-4:3-3:2-2:1-3", "="),
    ("final_score", r"= P1\+1\.0"),
    ("kropki-rules paper 3", "="),
    ("play P1 1-1 P2 2-2", "="),
    ("genmove P3", f"= {DOT}"),
    ("final_score", "= 0"),
    ("quit", "="),
]


def check_gtp(dialogue, *options):
    said = run("engine", *options, input="".join(f"{line}\n" for line, _ in dialogue)).stdout
    for (line, expected), answer in zip(dialogue, said.split("\n\n")[:-1], strict=True):
        assert re.fullmatch(expected, answer.strip()), f"{line}: {answer}"


def test_gtp():
    check_gtp(GTP, "--protocol", "gtp", "--level", 5, "--threads", 1, "--name", "Tester")


def test_gtp_as_the_dots_game_program_starts_it():
    dialogue = [("name", "= KataGoDots"), ("boardsize 20:20", "="), ("get_position", "=")]
    check_gtp(dialogue, "--name", "KataGoDots", "gtp", "-model", "any", "-config", "any")


def test_oppai():
    put = {"command": "PutPoint", "coords": {"x": 1, "y": 2}, "player": "Red"}
    analyze = {"command": "Analyze", "player": "Black"}
    chosen = {"command": "Analyze", "moves": [{"coords": {"x": ..., "y": ...}, "weight": 1}]}
    dialogue = [
        ({"command": "Init", "width": 9, "height": 7}, {"command": "Init"}),
        (put, {"command": "PutPoint", "put": True}),
        (put, {"command": "PutPoint", "put": False}),
        (analyze | {"constraint": {"type": "Time", "value": 20}}, chosen),
        (analyze | {"constraint": {"type": "Complexity", "value": 0.001}}, chosen),
        ({"command": "Undo"}, {"command": "Undo", "undone": True}),
        ({"command": "Undo"}, {"command": "Undo", "undone": False}),
        ({"command": "Dance"}, {"command": "Error", "message": ...}),
    ]
    requests = "".join(f"{json.dumps(request)}\n" for request, _ in dialogue)
    replies = run("engine", "--protocol", "oppai", input=requests).stdout.splitlines()

    assert_holds(list(map(json.loads, replies)), [reply for _, reply in dialogue])
