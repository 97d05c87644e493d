"""`kropki engine --protocol oppai`, in a real process."""

import json

from tests.helpers import run_kropki


def put(x, y, player):
    return {"command": "PutPoint", "coords": {"x": x, "y": y}, "player": player}


def analyze(player, kind, value):
    return {"command": "Analyze", "player": player, "constraint": {"type": kind, "value": value}}


def talk(*requests):
    lines = (line if isinstance(line, str) else json.dumps(line) for line in requests)
    done = run_kropki("engine", "--protocol", "oppai", input="\n".join(lines))
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_a_conversation():
    # Black's dots come in a row, and surround three red ones but for the point (4, 2).
    black = [(0, 2), (1, 1), (2, 1), (3, 1), (1, 3), (2, 3), (3, 3), (0, 1), (0, 3)]
    dots = [put(x, y, "Black") for x, y in black] + [put(x, 2, "Red") for x in (1, 2, 3)]
    init, *replies = talk(
        {"command": "Init", "width": 6, "height": 5},
        *dots,
        analyze("Black", "Complexity", 0.02),
        analyze("Red", "Time", 50),
        put(4, 2, "Black"),
        put(4, 2, "Red"),
        put(6, 0, "Red"),
        {"command": "Undo"},
        put(4, 2, "Red"),
        {"command": "Init", "width": 3, "height": 3},
        {"command": "Undo"},
        *(put(x, y, "Red") for x in range(3) for y in range(3)),
        analyze("Black", "Time", 50),
    )
    capture, defence, *replies = replies[len(dots) :]

    assert init == {"command": "Init"}
    assert capture == {"command": "Analyze", "moves": [{"coords": {"x": 4, "y": 2}, "weight": 1}]}
    assert len(defence["moves"]) == 1
    assert replies[:7] == [
        {"command": "PutPoint", "put": True},
        {"command": "PutPoint", "put": False},
        {"command": "PutPoint", "put": False},
        {"command": "Undo", "undone": True},
        {"command": "PutPoint", "put": True},
        {"command": "Init"},
        {"command": "Undo", "undone": False},
    ]
    assert replies[-1] == {"command": "Analyze", "moves": []}


def test_bad_requests_get_an_error_and_the_game_goes_on():
    bad = [
        *("nonsense", "[]", "{}", "[" * 5000, '{"command":"Dance"}'),
        {"command": "Init", "width": 1000, "height": 5},
        {"command": "Init", "width": "5", "height": 5},
        put(1.5, 1, "Red"),
        put(1, 1, "Green"),
        analyze("Red", "Time", -1),
        analyze("Red", "Complexity", float("inf")),
        analyze("Red", "Mood", 1),
    ]
    init = {"command": "Init", "width": 5, "height": 5}
    early, _, _, *errors, undo = talk(
        put(1, 1, "Red"), init, put(1, 1, "Red"), *bad, {"command": "Undo"}
    )

    assert early == {"command": "Error", "message": "send Init first"}
    assert [error["command"] for error in errors] == ["Error"] * len(bad)
    assert "player" in errors[8]["message"]
    assert undo["undone"]
