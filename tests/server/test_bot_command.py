"""`kropki bot`, at a real server."""

import os
import shlex
import subprocess
import sys
from contextlib import contextmanager

from kropki import Game
from tests.helpers import ROOT
from tests.running import eventually
from tests.server.helpers import Person, ok
from tests.server.test_challenges import challenge

BOT = [sys.executable, "-m", "kropki", "bot"]
ENVIRONMENT = os.environ | {"no_proxy": "127.0.0.1"}
MINUTE = {"kind": "per-move", "seconds": 60}


def mock(protocol, behaviour, *log):
    words = [sys.executable, ROOT / "tests/arena/mock_engine.py", protocol, behaviour, *log]
    return f"{protocol}:{shlex.join(map(str, words))}"


@contextmanager
def running(server, bot, engine, *options):
    command = [*BOT, f"{server.url}/#/lobby", "--engine", engine, *options]
    environment = ENVIRONMENT | {"KROPKI_TOKEN": bot.token}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def state_when(person, game, check):
    return eventually(lambda: check(state := person.state(game)) and state)


def reaches(person, game, number):
    return state_when(person, game, lambda state: state["number"] == number and not state["offer"])


def is_declined(person, game):
    return state_when(person, game, lambda state: not any(state["kept_for"]))["status"] == "open"


def move_anywhere(person, game, state):
    mirror = Game(state["width"], state["height"], rules=state["rules"], **state["options"])
    for move in state["moves"]:
        mirror.play(tuple(move["point"]), circuits=move["circuits"])
    ok(person.move(game, state["number"], *mirror.legal_moves()[-1]))


def play_out(person, game, seat):
    while not (state := state_when(person, game, lambda s: s["over"] or s["turn"] == seat))["over"]:
        move_anywhere(person, game, state)
    return state


def test_a_bot_plays_through_a_restart_until_its_token_is_revoked(own_server):
    server = own_server
    ann = Person(server).sign_up("Anna")
    bot = ann.make_bot("Robot")
    cup = {"name": "Cup", "system": "round-robin", "game": {"width": 3, "height": 3}}
    cup = f"/api/tournaments/{ok(ann.post('/api/tournaments', json=cup))['id']}"
    first = ok(challenge(ann, "Robot", width=4, height=4, lines="by-hand", clock=MINUTE))["id"]

    with running(server, bot, "greedy", "--games", "2", "--tournament", cup) as process:
        state_when(ann, first, lambda state: state["status"] == "live")
        second = ok(challenge(ann, "Robot", seats=[{"kind": "invited"}, {}]))["id"]
        reaches(ann, second, 1)
        assert is_declined(ann, ok(challenge(ann, "Robot"))["id"])

        move_anywhere(ann, first, ann.state(first))
        reaches(ann, first, 2)
        ok(ann.act(first, "takeback", number=2))
        reaches(ann, first, 0)
        ok(ann.act(second, "finish"))
        assert reaches(ann, second, 1)["status"] == "live"

        server.kill()
        server.start()
        assert play_out(ann, first, 0)["ending"] == "full"
        rematch = ok(ann.act(first, "rematch"))["rematch"]
        reaches(ann, rematch, 1)

        for action in ("join", "start"):
            ok(ann.post(f"{cup}/actions", json={"action": action}))
        ((pairing,),) = eventually(lambda: ok(ann.get(cup))["rounds"])
        assert play_out(ann, pairing["game"], pairing["players"].index("Anna"))["ending"] == "full"

        ok(ann.http.delete(f"/page/bots/{bot.id}/token"))
        log = process.communicate(timeout=60)[1]
    assert process.returncode == 1
    assert log.endswith("refuses this bot: that token is wrong, or has been revoked\n")
    assert "Traceback" not in log
    assert bot.token not in log


def test_an_engine_that_fails_is_started_anew_within_the_clock(server, tmp_path):
    ann, asked = Person(server).sign_up("Anna of the bots"), tmp_path / "asked"
    crashing, cheating = ann.make_bot("Crashing"), ann.make_bot("Cheating")
    with (
        running(server, crashing, mock("gtp", "crash", asked), "--time", "500"),
        running(server, cheating, mock("oppai", "illegal")),
        running(server, ann.make_bot("Hopeless"), mock("oppai", "refuse")),
    ):
        assert is_declined(ann, ok(challenge(ann, "Crashing", rules="paper"))["id"])
        assert is_declined(ann, ok(challenge(ann, "Cheating", rules="sport", komi=1))["id"])
        for name, komi in (("Crashing", -0.5), ("Cheating", 0)):
            game = ok(challenge(ann, name, rules="sport", komi=komi, clock=MINUTE))["id"]
            state_when(ann, game, lambda state: state["status"] == "live")
            for number in (0, 2):
                ok(ann.move(game, number, 2, 1 + number))
                state = reaches(ann, game, number + 2)
            assert (state["status"], state["moves"][-1]["point"]) == ("live", [1, 0])

        game = ok(challenge(ann, "Hopeless", rules="sport"))["id"]
        state_when(ann, game, lambda state: state["status"] == "live")
        ok(ann.move(game, 0, 2, 2))
        assert reaches(ann, game, 2)["ending"] == "resign"

    lines = asked.read_text().splitlines()
    assert "komi -0.5" in lines
    assert float(lines[-3].removeprefix("kata-set-param maxTime ")) < 60


def test_a_bot_that_cannot_start_says_why(server):
    def complaint(url, engine):
        command = [*BOT, url, "--token", "kropki_wrong", "--engine", engine]
        ended = subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True, timeout=60)
        assert (ended.returncode, ended.stderr.count("\n")) == (1, 1), ended.stderr
        return ended.stderr

    assert "that token is wrong" in complaint(server.url, "greedy")
    assert "is not a Kropki server" in complaint(f"{server.url}/elsewhere", "greedy")
    assert "exited with status 3" in complaint(server.url, mock("gtp", "exit-at-once"))
