"""Every command and flag, with the fields of each `--json`."""

import json
import re
import shutil
import struct
import sys
from pathlib import Path

import pytest

import kropki
from tests.compatibility.helpers import (
    RELEASE,
    assert_holds,
    fields,
    ok,
    refusal,
    run,
    run_json,
    server,
)

OUTSIDE_ENGINE = Path(__file__).with_name("outside_engine.py")
MINING = "kropki.coach.puzzles.mining"
MATCH_FIELDS = fields(
    "sides games wins draws share share_interval elo elo_interval median_margin cpu_per_move "
    "forfeits sprt"
)


@pytest.fixture
def two_games(tmp_path):
    """In the second, White ignores a threat to two dots, and loses them with move 11."""
    moves = "B[dc];W[dd];B[cd];W[ed];B[ec];W[aa];B[de];W[ag];B[ee];W[ga];B[fd]"
    text = f"(;GM[40]SZ[5]RU[paper];B[aa])(;GM[40]SZ[7]RU[sport]PB[Борис];{moves})"
    (tmp_path / "two.sgf").write_bytes(text.encode("koi8-r"))
    return tmp_path / "two.sgf"


SECOND = ("--game", 2, "--encoding", "koi8-r")


def test_version():
    assert re.fullmatch(r"kropki \d\S*\n", run("--version").stdout)


def test_score(two_games, tmp_path):
    lines = run("score", two_games, "--all", "--encoding", "koi8-r", "--json").stdout.splitlines()
    mixed = run("score", tmp_path / "missing.sgf", two_games, *SECOND, status=1)

    assert_holds(
        [json.loads(line) for line in lines],
        [
            {"game": 1, "rules": "paper", "moves": 1},
            {"file": str(two_games), "game": 2, "width": 7, "height": 7, "rules": "sport"}
            | {"moves": 11, "over": False, "winners": [], "warnings": []}
            | {"players": [{"name": "Борис", "area": 4, "captured": 2, "score": 2}, ...]},
        ],
    )
    assert "Борис" in mixed.stdout
    assert "missing.sgf" in mixed.stderr


def test_convert(two_games, tmp_path):
    header = struct.pack("<BH8x9s9s29x", 0x79, 1, b"Ann", b"Bo")
    dots = b"".join(struct.pack("<BBxh8x", *dot) for dot in ((3, 4, 1), (5, 6, -1)))
    (tmp_path / "old.sav").write_bytes(header + dots)
    run("convert", tmp_path / "old.sav", tmp_path / "new.json")
    run("convert", two_games, tmp_path / "new.svg", *SECOND, "--after", 4, "--numbers")

    assert_holds(
        json.loads((tmp_path / "new.json").read_bytes()),
        {"format": "kropki", "width": 39, "height": 32, "rules": "sport"}
        | {"players": [{"name": "Ann"}, {"name": "Bo"}]}
        | {"moves": [{"player": 0, "point": [3, 4]}, {"player": 1, "point": [5, 6]}]},
    )
    assert b"<svg" in (tmp_path / "new.svg").read_bytes()


def test_best(two_games):
    best = run_json("best", two_games, *SECOND, "--after", 9, "--time", 0.2, "--threads", 2)

    assert_holds(best, {"action": "dot", "circuits": [], "player": 1, "move": [..., ...]})
    assert_holds(best, {"scores": [..., ...], "owners": [[...] * 7] * 7, "playouts": ...})
    assert_holds(best["choices"][0], fields("move playouts margin line"))


def test_bench():
    figures = run_json("bench", "--time", 0.02, "--threads", 2)

    assert figures["threads"] == 2
    for name in ("random_games", "playouts", "evaluations"):
        assert figures[f"{name}_per_second"] >= 0


def test_review(two_games, tmp_path):
    noted = tmp_path / "noted.sgf"
    moves = run_json("review", two_games, *SECOND, "--time", 0.05, "--save", noted)["moves"]

    assert_holds(moves, [fields("number player move best loss line scores reason")] * 11)
    assert_holds(moves[1], {"number": 2, "player": 1, "move": [3, 3], "scores": [..., ...]})
    assert_holds(moves[1]["line"][0], {"player": 1, "point": moves[1]["best"]})
    for move in moves:
        assert move["loss"] >= 0
        assert_holds(move["reason"], move["reason"] and fields("kind dots points moves"))
    assert len(kropki.load(noted).moves) == 11


def test_match_with_every_option(tmp_path):
    options = ["--games", 3, "--size", "6x5", "--rules", "paper-captures", "--players", 3]
    options += ["--opening", "empty", "--time", 0.01, "--threads", 1, "--parallel", 2, "--seed", 4]
    options += ["--sprt", "0:50", "--timeout", 60, "--save", tmp_path]
    result = run_json("match", "greedy", "greedy", *options)
    game = kropki.load(tmp_path / "game-0003.json")

    assert_holds(result, MATCH_FIELDS | {"games": 3, "sprt": {"llr": ..., "verdict": "undecided"}})
    assert sum(result["wins"]) + result["draws"] == 3
    assert (game.width, game.height, game.rules, game.players) == (6, 5, "paper-captures", 3)


def outside(protocol):
    return f'{protocol}:"{sys.executable}" "{OUTSIDE_ENGINE}" {protocol}'


@pytest.mark.parametrize(
    ("sides", "options"),
    [
        (["classic", "learned"], ["--effort", 5]),
        ([outside("gtp"), outside("oppai")], ["--effort", 5]),
        ([outside("kropla"), "greedy"], ["--rules", "territory"]),
    ],
    ids=["own", "gtp-oppai", "kropla"],
)
def test_match_between_each_kind_of_side(sides, options):
    result = run_json("match", *sides, *options, "--games", 1, "--size", "6x6")

    assert_holds(result, MATCH_FIELDS | {"sides": sides, "games": 1, "forfeits": [], "sprt": None})


def test_an_engine_that_exits_forfeits():
    result = run_json("match", "greedy", outside("gtp") + "-that-exits", "--games", 1)

    assert_holds(result, {"wins": [1, 0], "forfeits": [{"game": 1, "side": 1, "reason": ...}]})


@pytest.mark.parametrize("command", [["match", "greedy", "greedy"], ["train", "run"]])
def test_ray_is_an_option(command, tmp_path):
    """A bad address has the status 1, and an unknown option would have 2."""
    run(*command, "--ray", "no address", status=1, cwd=tmp_path)


def test_serve_behind_a_proxy(tmp_path):
    options = ["--host", "127.0.0.1", "--port", "0", "--public-url", "https://dots.example.org"]
    with server("serve", *options, "--database", f"sqlite:///{tmp_path / 'new.db'}") as caller:
        assert ok(caller().get("/api/health", headers={"host": "dots.example.org"}))
        foreign = caller().get("/api/health", headers={"host": "other.example.org"})
        assert refusal(foreign) == (400, "foreign_host")


def test_no_command_serves_the_page_from_the_database_in_the_environment(tmp_path):
    with server(KROPKI_DATABASE=f"sqlite:///{tmp_path / 'new.db'}") as caller:
        assert "<html" in caller().get("/").text

    assert (tmp_path / "new.db").exists()


def test_share_is_an_option():
    assert "--share" in run("--help").stdout
    assert "--share" in run("serve", "--share", "--host", "127.0.0.1", status=1).stderr


def test_tuning_writes_weights(tmp_path):
    options = ["--rounds", 1, "--seconds", 1e-9, "--seed", 1, "--fresh"]
    run("sport", tmp_path / "better.npz", *options, module="kropki.engine.tuning")

    assert (tmp_path / "better.npz").read_bytes().startswith(b"PK")


def test_puzzles_are_mined_from_stored_progress_and_proved(tmp_path):
    progress, collection = shutil.copy(RELEASE / "mining.json", tmp_path), tmp_path / "new.json"
    run("mine", progress, "--seed", 3, "--games", 1, "--out", collection, module=MINING)
    run("prove", collection, module=MINING)

    released = json.loads((RELEASE / "puzzles.json").read_bytes())
    assert released
    assert_holds(json.loads(collection.read_bytes()), released)
