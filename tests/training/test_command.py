"""`kropki train`: the whole loop on a tiny sheet, through a kill."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from kropki.arena.game import play_game
from kropki.arena.match import play_match
from kropki.arena.plan import Plan
from kropki.arena.standings import Standings
from kropki.engine.eval.network_weights import read_weights, shipped_weights
from kropki.training.batches import Batch, play_batch
from kropki.training.folder import TrainingFolder
from tests.helpers import FIXTURES, need_extra, run_kropki

GAMES = 90
"""Three batches."""
TINY = ["--sizes", "7", "--games", str(GAMES), "--gate-games", "10", "--blocks", "1"]


@pytest.fixture(autouse=True)
def _has_the_extra():
    need_extra("train", "jax")


def kill_at(line, folder, *options):
    """Start training, kill it once it says this, and return all that it said."""
    command = [sys.executable, "-m", "kropki", "train", folder, "--parallel", "1", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as training:
        said = ""
        while line not in said and (more := training.stderr.readline()):
            said += more
        training.kill()
    assert line in said
    return said


def test_it_resumes_after_kills_and_learns_to_beat_its_untrained_self(tmp_path):
    kill_at(f"Round 1: 40 of {GAMES} self-play games", tmp_path, *TINY)
    first_batch = tmp_path / "round-0001" / "games" / "000000.npz"
    written = first_batch.stat().st_mtime_ns
    said = kill_at("Round 1: a gate match", tmp_path)
    assert f" 0 of {GAMES}" not in said

    done = run_kropki("train", tmp_path, "--rounds", 2)

    assert done.returncode == 0, done.stderr
    assert "Round 1: step" not in done.stderr
    assert f"Round 2: {GAMES} of {GAMES} self-play games" in done.stderr
    assert first_batch.stat().st_mtime_ns == written
    rounds = json.loads((tmp_path / "training.json").read_text())["rounds"]
    assert [round_["games"] for round_ in rounds] == [GAMES, 2 * GAMES]
    assert (tmp_path / "strength.png").read_bytes().startswith(b"\x89PNG")
    sides = (f"learned:{tmp_path / name}" for name in ("best.npz", "round-0000/weights.npz"))
    # With one playout, the move is the network's alone.
    standings = play_match(Plan(tuple(sides), 7, 7, "paper", effort=1), 30)
    assert standings.summary()["share"] > 0.8


@pytest.fixture
def kept(tmp_path):
    """A run as the first release stored it, with a round played and a batch of the next."""
    return shutil.copytree(FIXTURES / "training-1", tmp_path / "run")


def test_a_run_in_the_first_format_goes_on_and_may_be_deepened(kept):
    options = ["--rounds", 2, "--blocks", 2, "--parallel", 1]
    done = run_kropki("train", kept, *options, "--start", kept / "round-0000" / "weights.npz")

    assert done.returncode == 0, done.stderr
    weights = read_weights(kept / "round-0002" / "weights.npz")
    assert (weights.games, len(weights.parameters["narrow"])) == (8, 2)


def test_a_run_in_the_second_format_goes_on(tmp_path):
    run = shutil.copytree(FIXTURES / "training-2", tmp_path / "run")
    done = run_kropki("train", run, "--rounds", 2, "--parallel", 1)

    assert done.returncode == 0, done.stderr
    weights = read_weights(run / "round-0002" / "weights.npz")
    assert (weights.rules, weights.games) == ("all", 8)


def test_the_shipped_weights_train_on_for_all_rules(tmp_path):
    options = ["--rules", "all", "--start", "shipped", "--sizes", 6, "--games", 5]
    done = run_kropki("train", tmp_path, *options, "--gate-games", 2, "--rounds", 1)

    assert done.returncode == 0, done.stderr
    weights = read_weights(tmp_path / "round-0001" / "weights.npz")
    assert (weights.rules, weights.games) == ("all", shipped_weights().games + 5)


@pytest.mark.parametrize(
    ("points", "efforts", "promoted"),
    [((0, 1), 1, False), ((1, 0), 2, False), ((0.5, 1), 2, True)],
)
def test_a_candidate_must_pass_the_gate_at_both_efforts(
    kept, monkeypatch, points, efforts, promoted
):
    from kropki.training import loop

    def play_match(plan, games, *, test, **options):
        asked.append(plan.effort)
        game = replace(played, points=points[len(asked) - 1])
        return Standings(plan, test, {0: game})

    folder, asked = TrainingFolder(kept), []
    played = play_game(Plan(("greedy", "greedy"), 5, 5), 0).result
    shutil.copy(folder.weights(1), folder.weights(2))
    monkeypatch.setattr(loop, "play_match", play_match)
    run = loop.Run(folder, folder.read_state(), print)
    run.play_round(None)

    assert (tuple(asked), run.state.rounds[-1].promoted) == (loop.GATE_EFFORTS[:efforts], promoted)


def test_weights_without_their_state_are_not_written_over(kept):
    best = (kept / "best.npz").read_bytes()
    (kept / "training.json").unlink()
    done = run_kropki("train", kept, "--rounds", 0, "--parallel", 1)

    assert (done.returncode, (kept / "best.npz").read_bytes()) == (1, best)
    assert "holds weights but no training.json" in done.stderr


def test_even_one_rounds_samples_are_thinned_to_fit(kept):
    def points(most):
        return sum(bucket["planes"].size for bucket in folder.replay_buffer(range(1, 3), most))

    folder = TrainingFolder(kept)
    folder.write_batch(2, play_batch("paper", shipped_weights(), Batch(0, 7, 5, "seed")))
    most = points(10**9) // 5
    assert most / 2 < points(most) < most * 1.2


@pytest.mark.parametrize(
    ("damaged", "options", "message"),
    [
        (None, ["--rules", "territory"], "--rules must be paper, sport or all"),
        (None, ["--rules", "sport"], "holds a run under the paper rules, not sport"),
        (None, ["--sizes", "16x16"], "--sizes must be sides from 5 to 40"),
        (None, ["--sizes", "10,41"], "--sizes must be sides from 5 to 40"),
        (None, ["--start", "shipped"], "holds a run that began with other weights"),
        ("training.json", [], "training.json is damaged"),
        ("round-0000/weights.npz", [], "weights.npz: it is damaged"),
        ("round-0002/games/000000.npz", [], "000000.npz is damaged"),
    ],
)
def test_a_bad_request_or_file_gets_one_message(kept, damaged, options, message):
    if damaged:
        (kept / damaged).write_bytes((kept / damaged).read_bytes()[:-40])
    done = run_kropki("train", kept, "--rounds", 2, "--parallel", 1, *options)

    assert done.returncode == 1
    assert message in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr
