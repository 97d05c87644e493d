"""No acknowledged move is ever lost, whatever happens to a server or its database."""

import sqlite3
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from random import Random

import httpx
import psutil
import pytest

from kropki.app.games.table.clocks import DAY
from kropki.app.games.table.presence import CLAIM_AFTER
from tests.app.helpers import MINUTES, points_of
from tests.running import eventually
from tests.server.helpers import Person, QuickServer, ok, play, quiet_point, refusal, seat_together


class FastPlayer:
    """Plays as fast as it can, and resends a move until it is acknowledged."""

    def __init__(self, server):
        self.person = Person(server)
        self.game = self.person.create(width=100, height=100)
        self.acknowledged = 0

    def play(self, killed):
        with suppress(httpx.TransportError):
            while not killed.is_set():
                number = self.acknowledged
                ok(self.person.move(self.game, number, *quiet_point(number, 100)))
                self.acknowledged += 1

    def check(self):
        stored = points_of(self.person.state(self.game))
        assert len(stored) - self.acknowledged in (0, 1)
        assert stored == [quiet_point(number, 100) for number in range(len(stored))]


def test_a_server_is_killed_again_and_again_while_moves_pour_in(database, tmp_path):
    random = Random(5)
    with QuickServer(database, tmp_path) as server, ThreadPoolExecutor(6) as threads:
        players = [FastPlayer(server) for _ in range(6)]
        for _ in range(5):
            killed = threading.Event()
            goal = sum(p.acknowledged for p in players) + random.randrange(20, 80)
            playing = [threads.submit(player.play, killed) for player in players]
            try:
                eventually(lambda goal=goal: sum(p.acknowledged for p in players) >= goal)
                server.kill()
            finally:
                killed.set()
            for stream in playing:
                stream.result()
            server.start()
            for player in players:
                player.check()


def check_refused_and_then_stored(server, ann, game, page, mend):
    assert refusal(ann.move(game, 1, 1, 1)) == (503, "storage")
    eventually(lambda: ann.get("/api/health").status_code == 503)
    assert len(page.settled().moves) == 1
    assert points_of(ann.state(game)) == [(0, 0)]

    mend()

    eventually(lambda: ann.get("/api/health").is_success)
    ok(ann.move(game, 1, 2, 2))
    assert page.settled().moves[1]["point"] == [2, 2]
    server.kill()
    server.start()
    assert points_of(ann.state(game)) == [(0, 0), (2, 2)]
    assert "clocks are stopped" in server.log


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits another process's files")
def test_a_full_disk_gives_an_error(own_server):
    ann, process = Person(own_server), psutil.Process(own_server.process.pid)
    game = ann.create()
    ok(ann.move(game, 0, 0, 0))
    usual = process.rlimit(psutil.RLIMIT_FSIZE)

    with ann.watching(game) as page:
        process.rlimit(psutil.RLIMIT_FSIZE, (4096, usual[1]))
        check_refused_and_then_stored(
            own_server, ann, game, page, lambda: process.rlimit(psutil.RLIMIT_FSIZE, usual)
        )


def test_a_locked_database_gives_an_error(new_database, tmp_path):
    server = QuickServer(new_database("sqlite"), tmp_path)
    server.prelude = (
        "from kropki.server.storage import errors; errors.TIMEOUT = 0.5\n" + server.prelude
    )
    with server, closing(sqlite3.connect(server.database.removeprefix("sqlite:///"), 60)) as other:
        ann = Person(server)
        game = ann.create()
        ok(ann.move(game, 0, 0, 0))

        with ann.watching(game) as page:
            other.execute("BEGIN IMMEDIATE")
            check_refused_and_then_stored(server, ann, game, page, other.rollback)


def test_two_programs_on_one_file_cannot_fork_a_game(own_server, tmp_path):
    with QuickServer(own_server.database, tmp_path) as second:
        ann = Person(own_server)
        game, there = ann.create(clock=MINUTES), Person(second, ann.cookie)
        play(game, [ann, there], [(0, 0), (1, 1), (2, 2)])

        assert refusal(there.move(game, 2, 3, 3)) == (409, "number_used")
        with ann.watching(game) as here_page, there.watching(game) as there_page:
            second.skip(1000)
            for page in (here_page, there_page):
                page.until(lambda page=page: page.view["ending"] == "timeout")


@pytest.fixture
def servers(new_database, tmp_path):
    """Two that start together on an empty database."""
    url = new_database("postgres")
    first, second = QuickServer(url, tmp_path), QuickServer(url, tmp_path)
    with ThreadPoolExecutor(1) as thread:
        starting = thread.submit(second.start)
        with first:
            try:
                yield first, starting.result()
            finally:
                second.__exit__()


def resend(person, game, number, *point):
    def answered():
        answer = person.move(game, number, *point)
        assert answer.status_code in (200, 503), answer.text
        return answer.is_success

    eventually(answered)


def test_moves_that_race_through_two_servers_have_one_winner(servers):
    ann = Person(servers[0])
    games = [ann.create(width=40, height=4) for _ in range(3)]
    tabs = [(game, y, Person(servers[y % 2], ann.cookie)) for game in games for y in range(4)]
    winners = {game: [] for game in games}

    with ThreadPoolExecutor(len(tabs)) as threads:
        for number in range(20):
            sent = [threads.submit(tab.move, game, number, 2 * number, y) for game, y, tab in tabs]
            for (game, y, _), answer in zip(tabs, sent, strict=True):
                if answer.result().is_success:
                    winners[game].append((2 * number, y))
                else:
                    assert refusal(answer.result()) == (409, "number_used")

    for game, _, tab in tabs:
        assert points_of(tab.state(game)) == winners[game]
        assert len(winners[game]) == 20


def test_play_goes_on_when_the_database_drops_every_connection(servers):
    ann, bob = map(Person, servers)
    game = seat_together(ann, bob)

    with ann.watching(game) as anns, bob.watching(game) as bobs:
        for number in range(4):
            servers[0].sql(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                " WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
            resend((ann, bob)[number % 2], game, number, number, 0)
            for page in (anns, bobs):
                page.until(lambda page=page, count=number + 1: len(page.moves) == count)

    assert anns.rows == bobs.rows


def test_two_servers_share_a_game_its_presence_and_its_end(servers):
    first, second = servers
    ann, bob = map(Person, servers)
    game = seat_together(ann, bob)

    with ann.watching(game) as anns, bob.watching(game) as bobs:
        play(game, [ann, bob], [(0, 0), (1, 0)])
        ok(bob.act(game, "chat", text="hello"))
        anns.until(lambda: len(anns.moves) == 2 and anns.chat)

        # Each server misses the other's player, and is answered before anyone can claim.
        first.skip(2 * CLAIM_AFTER)
        anns.until(lambda: anns.view["claim_in"][1] is not None)
        anns.until(lambda: anns.view["claim_in"] == [None, None])
        assert refusal(ann.act(game, "claim", seat=1)) == (409, "not_away")
        bobs.until(lambda: len(bobs.moves) == 2)

        second.kill()
        ok(ann.move(game, 2, 2, 0))
        ok(Person(first, bob.cookie).move(game, 3, 3, 0))
        first.skip(CLAIM_AFTER)
        anns.until(lambda: len(anns.moves) == 4 and anns.view["claim_in"][1] is not None)
        first.skip(CLAIM_AFTER)
        assert ok(ann.act(game, "claim", seat=1))["winners"] == [0]


def test_downtime_is_charged_to_nobody(own_server):
    ann, bob = Person(own_server), Person(own_server)
    days = seat_together(ann, bob, clock={"kind": "per-move", "seconds": DAY})
    game = seat_together(ann, bob, clock=MINUTES)
    for table in (days, game):
        ok(ann.move(table, 0, 0, 0))
    own_server.skip(100)

    own_server.kill()
    own_server.sql("UPDATE pulse SET at = at - :week", week=7 * DAY)
    own_server.start().wait_for_beats()

    assert 400 < ann.state(game)["time_left"][1] <= 500
    assert ann.state(days)["status"] == "live"
