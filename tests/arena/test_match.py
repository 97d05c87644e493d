"""Whole matches: the command, parallel games, the sequential test and resuming."""

import json
import subprocess
import sys

import psutil
import pytest

import kropki
from kropki.arena.errors import MatchError
from kropki.arena.match import play_match
from kropki.arena.plan import Plan
from kropki.arena.ratings import Sprt
from kropki.arena.workers import LocalWorkers
from tests.arena.helpers import have_ended, mock
from tests.helpers import run_kropki

PLAN = Plan(("greedy", "greedy"), 8, 8, "paper")
SAME = ["match", "greedy", "greedy", "--size", "8x8", "--rules", "paper"]


def outcomes(results):
    return {number: (result.points, result.margin) for number, result in results.items()}


def test_json_is_alone_on_standard_output_and_progress_goes_to_standard_error():
    done = run_kropki("match", "greedy", mock("oppai", "crash"), "--games", 2, "--json")
    summary = json.loads(done.stdout)

    assert (done.returncode, summary["wins"], summary["draws"]) == (0, [2, 0], 0)
    assert summary["elo"] > 0
    assert summary["elo_interval"][1] is None
    assert [forfeit["game"] for forfeit in summary["forfeits"]] == [1, 2]
    assert "[2/2] +2 -0 =0  game 2: B forfeits: it exited with status 1" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--size", "big"], "--size must be like 39x32"),
        (["--size", "2x101"], "from 3 to 100"),
        (["--players", 3], "the sport rules are for two players"),
        (["--time", "nan"], "the time must be above 0"),
        (["--time", 1, "--effort", 9], "either --time or --effort"),
        (["--sprt", "50"], "--sprt must be two Elo leads"),
        (["--opening", "gambit"], "choose from random, empty"),
        ([], "cannot start 'no-such-engine'"),
    ],
)
def test_a_bad_request_gets_one_message(arguments, message):
    done = run_kropki("match", "greedy", "gtp:no-such-engine", *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert message in done.stderr


def test_the_sprt_stops_a_clear_match_early():
    plan = Plan(("greedy", mock("gtp", "idle")), 6, 6)
    summary = play_match(plan, 100, test=Sprt(0, 400)).summary()

    assert summary["sprt"]["verdict"] == "passed"
    assert summary["games"] in range(4, 20, 2)


def test_a_match_that_is_killed_resumes_with_every_game_counted_once(tmp_path):
    command = [sys.executable, "-m", "kropki", *SAME, "--save", tmp_path, "--parallel", "2"]
    with subprocess.Popen([*command, "--games", "100000"], stderr=subprocess.PIPE) as match:
        for _ in range(3):
            assert match.stderr.readline().startswith(b"[")
        workers = psutil.Process(match.pid).children(recursive=True)
        match.kill()
    assert have_ended(workers)
    saved = [
        game["number"] for game in json.loads((tmp_path / "match.json").read_text())["results"]
    ]
    games, progress = max(saved) + 5, []

    resumed = play_match(PLAN, games, save_to=tmp_path, progress=progress.append)

    assert len(saved) >= 3
    assert len(progress) == 1 + games - len(saved)
    assert outcomes(resumed.results) == outcomes(play_match(PLAN, games).results)
    for number, result in resumed.results.items():
        scores = kropki.load(tmp_path / f"game-{number + 1:04}.json").scores
        assert scores[number % 2] - scores[1 - number % 2] == result.margin


def test_parallel_games_give_the_same_results():
    with LocalWorkers(2) as workers:
        parallel = play_match(PLAN, 5, workers=workers)

    assert outcomes(parallel.results) == outcomes(play_match(PLAN, 5).results)


def test_a_saved_match_is_reported_again_without_playing(tmp_path):
    first, progress = play_match(PLAN, 3, save_to=tmp_path), []
    again = play_match(PLAN, 3, save_to=tmp_path, progress=progress.append)

    assert again.summary() == first.summary()
    assert progress == ["Resuming with 3 of 3 games played."]
    assert play_match(PLAN, 2, save_to=tmp_path).summary()["games"] == 2
    assert len(json.loads((tmp_path / "match.json").read_text())["results"]) == 3


def test_another_match_is_not_mixed_into_a_folder(tmp_path):
    play_match(PLAN, 1, save_to=tmp_path)
    with pytest.raises(MatchError, match="holds a match with width 8, not 9"):
        play_match(Plan(PLAN.sides, 9, 8, "paper"), 1, save_to=tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ('"results"', "", "Invalid JSON"),
        ('"number":0', '"number":-1', "results: 0: number"),
        ('"points":', '"points":7,"was":', "results: 0: points"),
        ('"margin":', '"margin":NaN,"was":', "results: 0: margin"),
        ('"rules":"paper"', '"rules":"go"', "unknown rules"),
        ('"seconds":0.2', '"seconds":0', "the time must be"),
    ],
)
def test_damaged_results_are_named_and_left_alone(tmp_path, old, new, place):
    play_match(PLAN, 1, save_to=tmp_path)
    checkpoint = tmp_path / "match.json"
    checkpoint.write_text(damaged := checkpoint.read_text().replace(old, new))

    with pytest.raises(MatchError, match=f"match.json is damaged: .*{place}"):
        play_match(PLAN, 2, save_to=tmp_path)
    assert checkpoint.read_text() == damaged
