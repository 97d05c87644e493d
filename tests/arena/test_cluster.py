"""Games on a real Ray cluster, whose machines are processes on this one."""

import json
import secrets
import socket
import subprocess
import sys

import pytest

from kropki.arena.match import play_match
from kropki.arena.plan import Plan
from tests.helpers import need_extra, run_kropki

GAMES = 60


@pytest.fixture
def cluster(monkeypatch, tmp_path_factory):
    need_extra("cluster", "ray")
    # Keep to the loopback, and report to nobody.
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    # Left alone, Ray would write a token into the user's home, and let busy machines starve it.
    token = tmp_path_factory.mktemp("ray") / "token"
    token.write_text(secrets.token_hex(32))
    monkeypatch.setenv("RAY_AUTH_TOKEN_PATH", str(token))
    monkeypatch.setenv("RAY_worker_niceness", "0")
    from ray._private.node import Node
    from ray.cluster_utils import Cluster

    # Even with reports off, the head's API server asks the clouds' metadata services where it is.
    monkeypatch.setattr(Node, "start_api_server", lambda self, **options: None)
    quick = {"health_check_initial_delay_ms": 0, "health_check_period_ms": 500}
    head = {"num_cpus": 0, "include_dashboard": False, "no_monitor": True, "_system_config": quick}
    cluster = Cluster(initialize_head=True, head_node_args=head)
    yield cluster
    cluster.shutdown()


def test_a_match_loses_a_worker_and_still_counts_every_game_once(cluster, tmp_path):
    doomed = cluster.add_node(num_cpus=2)
    arguments = ["greedy", "greedy", "--size", "12x12", "--rules", "paper", "--games", GAMES]
    arguments += ["--ray", cluster.address, "--save", tmp_path, "--json"]
    command = [sys.executable, "-m", "kropki", "match", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as match:
        progress = [match.stderr.readline() for _ in range(3)]
        assert progress[-1].startswith(b"[3/"), progress
        # It is the only machine that plays, so it dies with games in hand.
        cluster.remove_node(doomed, allow_graceful=False)
        assert match.poll() is None
        cluster.add_node(num_cpus=2)
        progress += match.stderr.readlines()
        summary = json.loads(match.stdout.read())

    local = play_match(Plan(("greedy", "greedy"), 12, 12, "paper"), GAMES)
    saved = json.loads((tmp_path / "match.json").read_text())["results"]
    assert sum(line.startswith(b"[") for line in progress) == summary["games"] == GAMES
    assert sorted((game["number"], game["margin"]) for game in saved) == [
        (number, local.results[number].margin) for number in range(GAMES)
    ]


def test_training_plays_its_games_on_the_cluster(cluster, tmp_path):
    need_extra("train", "jax")
    cluster.add_node(num_cpus=1)
    options = ["--start", "shipped", "--sizes", 5, "--games", 3, "--gate-games", 2, "--rounds", 1]
    done = run_kropki("train", tmp_path, *options, "--ray", cluster.address)

    assert done.returncode == 0, done.stderr
    assert "3 of 3 self-play games" in done.stderr
    assert len(json.loads((tmp_path / "training.json").read_text())["rounds"]) == 1


def test_a_wrong_address_is_refused_at_once():
    need_extra("cluster", "ray")
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        silent = f"127.0.0.1:{unheard.getsockname()[1]}"
        for options, message in (
            (["--ray", silent], f"no Ray cluster answers at {silent}"),
            (["--ray", "local"], "--ray must be HOST:PORT or auto"),
            (["--ray", silent, "--parallel", 2], "either --parallel or --ray"),
        ):
            done = run_kropki("match", "greedy", "greedy", *options)
            assert (done.returncode, done.stderr.count("\n")) == (1, 1)
            assert message in done.stderr
