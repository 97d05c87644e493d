import json
import os
from pathlib import Path

from tests.helpers import FIXTURES, run_kropki
from tests.records.helpers import SPORT, sgf

UNTIDY = FIXTURES / "untidy"
CLEAN, COLLECTION = UNTIDY / "clean.sgf", UNTIDY / "collection-of-two-games.sgf"


def test_json_has_the_promised_fields(kropki):
    run = kropki("score", CLEAN, "--json")

    assert (run.code, run.err) == (0, "")
    assert json.loads(run.out) == {
        "file": str(CLEAN),
        "game": 1,
        "width": 9,
        "height": 7,
        "rules": "sport",
        "moves": 7,
        "over": False,
        "winners": [],
        "players": [
            {"name": "Mira Quill", "area": 2, "captured": 1, "score": 1},
            {"name": "Tobin Reed", "area": 0, "captured": 0, "score": 0},
        ],
        "warnings": [],
    }


def test_text_names_the_winner_and_shows_names_as_typed(kropki):
    Path("game.sgf").write_text(sgf(SPORT + "PB[<b>x</b>]PW[[red\\]\x1b]RE[B+R]"))

    assert kropki("score", "game.sgf").out.splitlines() == [
        "game.sgf: 9x7, sport rules, 7 moves, <b>x</b> wins",
        "  <b>x</b>   score 1, area 2, captured 1",
        "  [red]\\x1b  score 0, area 0, captured 0",
    ]


def test_one_bad_file_among_many_is_reported_and_the_rest_are_scored(kropki):
    run = kropki("score", CLEAN, UNTIDY / "broken-truncated.sgf", "lost.sgf", CLEAN, "--json")

    assert (run.code, len(run.out.splitlines())) == (1, 2)
    truncated, lost = run.err.splitlines()
    assert "ends too early" in truncated
    assert lost.startswith("kropki: lost.sgf: ")


def test_a_collection_gives_its_first_game_any_other_or_all(kropki):
    def scored(*options):
        run = kropki("score", COLLECTION, "--json", *options)
        return [json.loads(line)["game"] for line in run.out.splitlines()], run.err

    assert scored("--game", 2) == ([2], "")
    assert scored("--all") == ([1, 2], "")
    games, notice = scored()
    assert games == [1]
    assert "--game N" in notice
    assert "the file holds 2" in scored("--game", 3)[1]
    assert "either --game or --all" in scored("--game", 1, "--all")[1]


def test_all_goes_on_past_a_broken_game(kropki):
    Path("many.sgfs").write_text("\n".join([sgf(), sgf(moves=";B[zz]"), sgf()]))

    run = kropki("score", "many.sgfs", "--all", "--json")

    assert [json.loads(line)["game"] for line in run.out.splitlines()] == [1, 3]
    assert run.code == 1
    assert "many.sgfs, game 2: move 1" in run.err


def test_all_goes_on_past_a_game_that_breaks_off(kropki):
    run = kropki("score", FIXTURES / "reported" / "cut-game-in-collection.sgf", "--all", "--json")

    assert [json.loads(line)["game"] for line in run.out.splitlines()] == [1, 3, 4]
    assert "game 2: line 2: the game breaks off, after move 2" in run.err


def test_a_warning_goes_to_standard_error_and_is_no_failure(kropki):
    Path("game.sgf").write_text(sgf(SPORT + "RE[B+28]"))

    run = kropki("score", "game.sgf", "--json")

    (warning,) = json.loads(run.out)["warnings"]
    assert (run.code, run.err) == (0, f"kropki: game.sgf: warning: {warning}\n")


def test_the_encoding_can_be_named(kropki):
    Path("game.sgf").write_bytes(sgf(SPORT + "PB[Σοφία]").encode("cp1253"))

    assert "Σοφία" in kropki("score", "game.sgf", "--encoding", "cp1253").out


def test_a_real_process_survives_a_console_without_the_letters_and_prints_no_traceback():
    files = UNTIDY / "utf8-undeclared.sgf", UNTIDY / "broken-go-game.sgf"

    run = run_kropki("score", *files, env=os.environ | {"PYTHONIOENCODING": "ascii"})

    assert (run.returncode, len(run.stderr.splitlines())) == (1, 1)
    assert "ucja Kleksi" in run.stdout
