"""What the release wrote: records, a database, weights, and folders that a command resumes from."""

import json
import shutil

import pytest

import kropki
from tests.compatibility.helpers import (
    RELEASE,
    assert_holds,
    need,
    ok,
    refusal,
    released_database,
    run,
    run_json,
    server,
    stored,
)

RECORDS = RELEASE / "records"


def test_records_score_as_they_did():
    scores = stored("scores.json")
    lines = run("score", "--json", *scores, cwd=RECORDS).stdout.splitlines()

    assert_holds(list(map(json.loads, lines)), list(scores.values()))


@pytest.mark.parametrize("name", stored("scores.json"))
def test_a_record_loses_nothing_when_saved_again(name, tmp_path):
    """Each SGF file has a JSON twin, which holds the same game. SGF sorts start dots by colour."""
    kropki.save(kropki.load(RECORDS / name), tmp_path / "again.json")
    twin = json.loads((RECORDS / name).with_suffix(".json").read_bytes())
    again = json.loads((tmp_path / "again.json").read_bytes())
    for record in (twin, again):
        record.get("setup", []).sort(key=lambda dot: dot["point"])

    assert_holds(again, twin | {"version": ...})


def test_a_database_is_served_played_on_and_copied(tmp_path):
    answers, database = stored("database-answers.json"), released_database(tmp_path)
    games = {name: state["id"] for name, state in answers["states"].items()}
    with server("serve", "--port", "0", "--database", database) as caller:
        ann, bob = (caller(answers["cookies"][name]) for name in ("ann", "bob"))
        run("copy-database", database, copy := f"sqlite:///{tmp_path / 'copy.db'}")
        assert_same_games(ann, answers)

        assert ok(ann.move(games["live"], 2, (5, 5)))["time_left"][0] > 29 * 86400
        assert ok(bob.act(games["open"], "join", invitation=answers["invitation"]))["seats"][1]
        assert ok(bob.act(games["rated"], "rematch"))["rematch"] == games["rematch"]
        assert bob.state(games["rematch"])["status"] == "live"
        offer = answers["states"]["offered"]["offer"]["number"]
        assert ok(bob.act(games["offered"], "decline", offer=offer))["offer"] is None
        assert ok(ann.act(games["by-hand"], "takeback", number=7))["players"][0]["area"] == 0
    with server("serve", "--port", "0", "--database", copy) as caller:
        assert_same_games(caller(answers["cookies"]["ann"]), answers)


def assert_same_games(ann, answers):
    for name, state in answers["states"].items():
        running = {"time_left": [..., ...]} if name == "live" else {}
        assert_holds(ann.state(state["id"]), state | running, name)
        record = ok(ann.get(f"/api/games/{state['id']}/record"))
        assert_holds(record, answers["records"][name] | {"version": ...}, name)
    listed = {game["id"]: game["status"] for game in ok(ann.get("/api/games"))}
    assert listed == {state["id"]: state["status"] for state in answers["states"].values()}
    assert refusal(ann.get(f"/api/games/{answers['deleted']}")) == (404, "no_game")


def test_weights_still_play_well():
    """With one evaluation a move the network plays alone, so weights that were misread lose."""
    options = ["--rules", "paper", "--size", "10x10", "--effort", 1, "--games", 6]
    result = run_json("match", f"learned:{RELEASE / 'weights.npz'}", "greedy", *options)

    assert result["share"] > 0.8


def test_a_match_resumes(tmp_path):
    folder = shutil.copytree(RELEASE / "match", tmp_path / "match")
    command = ["match", "level:3", "greedy", "--size", "7x7", "--effort", 10, "--save", folder]

    assert_holds(run_json(*command, "--games", 2), stored("match-result.json"))
    (folder / "game-0001.json").unlink()
    assert run_json(*command, "--games", 3)["games"] == 3
    assert sorted(path.name for path in folder.glob("game-*")) == [
        "game-0002.json",
        "game-0003.json",
    ]


def test_a_training_run_goes_on(tmp_path):
    need("jax")
    folder = shutil.copytree(RELEASE / "training", tmp_path / "kropki-training")
    options = ["--rules", "sport", "--sizes", 5, "--games", 4, "--gate-games", 2, "--blocks", 1]
    options += ["--rounds", 2, "--hours", 1, "--seed", 0, "--parallel", 1]
    done = run("train", *options, "--start", folder / "round-0000" / "weights.npz", cwd=tmp_path)

    assert "Round 2" in done.stderr
    assert "Round 1" not in done.stderr
    assert (folder / "best.npz").exists()
    assert (folder / "strength.png").read_bytes().startswith(b"\x89PNG")
