"""The limits on requests. Those that take long to reach are lowered, on a server of their own."""

import asyncio
import os
import socket
import threading
from contextlib import ExitStack, suppress
from time import sleep, thread_time

import pytest
from websockets import ConnectionClosed

from kropki.app.errors import Refusal, RefusedError
from kropki.server import rates
from kropki.server.rates import Rate, Throttle
from kropki.server.workers import dispatch
from kropki.server.workers.pool import Pool
from tests.running import eventually
from tests.server.helpers import (
    Person,
    QuickServer,
    ok,
    quiet_point,
    refusal,
    run_async,
)

NO_REFILL = 1e-6
LOWERED = {
    "REQUESTS": f"rates.Rate({NO_REFILL}, 60)",
    "CHAT": f"rates.Rate({NO_REFILL}, 5)",
    "HINTS": f"rates.Rate({NO_REFILL}, 2)",
    "FILE_WORK": f"rates.Rate({NO_REFILL}, 3)",
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    with QuickServer(f"sqlite:///{folder}/games.sqlite3", folder, rates=LOWERED) as running:
        yield running


def test_a_body_past_its_limit_is_refused_unread(server):
    for path, size in (("/api/games", 2**18), ("/page/study/open", 20 * 2**20)):
        head = f"POST {path} HTTP/1.1\r\nhost: localhost\r\ncontent-length: {size + 1}\r\n\r\n"
        with socket.create_connection(("127.0.0.1", server.port), timeout=60) as link:
            link.sendall(head.encode())
            assert link.recv(100).startswith(b"HTTP/1.1 413")


def test_a_body_of_unknown_length_is_cut_off(ann):
    answer = ann.post("/api/games", content=iter([b" " * 2**16] * 5))

    assert refusal(answer) == (413, "too_large")
    assert "256 kB" in answer.text


def test_names_chat_lines_and_circuits_have_lengths(ann):
    game = ann.create(seats=[{"name": "n" * 60}, {}], lines="by-hand")
    ok(ann.act(game, "chat", text="x" * 500))

    assert "at most 60" in ann.post("/page/name", json={"name": "n" * 61}).text
    assert "at most 500" in ann.act(game, "chat", text="x" * 501).text
    assert "at most 1000" in ann.move(game, 0, 0, 0, circuits=[[]] * 1001).text


def test_a_flood_of_requests_is_refused_to_its_sender_alone(ann, bob):
    statuses = [ann.get("/api/games/none").status_code for _ in range(60)]

    assert statuses == [404] * 59 + [429]
    assert ann.get("/api/games").headers["retry-after"] == "1"
    ok(bob.get("/api/games"))


def test_a_large_body_or_a_list_counts_as_many_requests(ann, bob):
    answer = ann.post("/api/games", json={"rules": "x" * 70_000})

    assert refusal(answer) == (429, "too_fast")
    assert [bob.get("/page/lobby").status_code for _ in range(6)] == [200] * 5 + [429]


def test_an_upload_that_is_given_up_holds_nobody_up(server, ann):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as link:
        link.sendall(
            f"POST /page/study/open HTTP/1.1\r\nhost: localhost\r\ncookie: kropki={ann.cookie}\r\n"
            "content-length: 100\r\nexpect: 100-continue\r\n\r\n".encode()
        )
        assert link.recv(100).startswith(b"HTTP/1.1 100")

    assert refusal(ann.post("/page/study/open", content=b"")) == (422, "bad_record")
    assert "Traceback" not in server.log


def test_fifty_moves_a_second_pass_for_ever_and_a_flood_does_not(monkeypatch):
    throttle, now = Throttle(), 0
    monkeypatch.setattr(rates, "monotonic", lambda: now)
    for _ in range(50 * 600):
        now += 1 / 50
        throttle.spend(rates.REQUESTS, "bot")

    for _ in range(int(rates.REQUESTS.burst) - 1):
        throttle.spend(rates.REQUESTS, "bot")
    with pytest.raises(RefusedError, match="12000 a minute"):
        throttle.spend(rates.REQUESTS, "bot")


def test_hints_and_files_have_their_own_rates(ann):
    game = ann.create()

    assert [ann.ask(game, "hint").status_code for _ in range(3)] == [200, 200, 429]
    assert [ann.get(f"/api/games/{game}/record").status_code for _ in range(4)][2:] == [200, 429]


def test_chat_has_its_own_rate(ann):
    game = ann.create()

    assert [ann.act(game, "chat", text="hi").status_code for _ in range(6)] == [200] * 5 + [429]


def test_a_socket_is_closed_for_a_large_message_or_a_flood_of_control_frames(ann):
    game = ann.create()

    with ann.watching(game) as page:
        page.settled().socket.send("x" * 1025)
        with pytest.raises(ConnectionClosed, match="1009"):
            page.until(lambda: False)
    with ann.watching(game) as page:
        with suppress(ConnectionClosed):
            for _ in range(5000):
                page.socket.pong(b"x" * 100)
        with pytest.raises(ConnectionClosed):
            page.until(lambda: False)


def test_new_identities_from_one_address_are_limited(tmp_path, new_database):
    lowered = {"ARRIVALS": f"rates.Rate({NO_REFILL}, 2)"}
    with QuickServer(new_database("sqlite"), tmp_path, rates=lowered) as server:
        ann = Person(server)
        game = ann.create()

        assert refusal(Person(server, "no-cookie").post("/page/session")) == (429, "too_fast")
        ok(ann.move(game, 0, 0, 0))


def test_one_visitor_has_sixteen_sockets_at_a_table(own_server):
    ann = Person(own_server)
    game = ann.create()

    with ExitStack() as stack:
        pages = [stack.enter_context(ann.watching(game)) for _ in range(17)]

    assert [page.refused for page in pages] == [None] * 16 + ["too_many_sockets"]


def test_a_socket_that_never_reads_is_dropped_and_the_table_plays_on(new_database, tmp_path):
    server = QuickServer(new_database("sqlite"), tmp_path)
    # Small buffers fill after a few messages, and not after megabytes.
    server.prelude += (
        "\nimport socket; from kropki.app.games import room; room._MAX_BACKLOG = 20"
        "\nmake = socket.create_server"
        "\ndef small(*args, **options):"
        "\n    made = make(*args, **options)"
        "\n    made.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)"
        "\n    return made"
        "\nsocket.create_server = small"
    )
    with server, socket.socket() as deaf:
        ann = Person(server)
        game = ann.create(width=40, height=40)
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        deaf.connect(("127.0.0.1", server.port))
        deaf.sendall(
            f"GET /page/games/{game}/live HTTP/1.1\r\nhost: localhost\r\nupgrade: websocket\r\n"
            f"connection: upgrade\r\nsec-websocket-key: {'A' * 22}==\r\n"
            f"sec-websocket-version: 13\r\ncookie: kropki={ann.cookie}\r\n\r\n".encode()
        )

        def sockets():
            return ok(ann.get("/api/health"))["sockets"]

        with ann.watching(game) as page:
            eventually(lambda: sockets() == 2)
            number = 0
            while sockets() == 2:
                assert number < 1500
                ok(ann.move(game, number, *quiet_point(number)))
                number += 1
            assert len(page.settled().moves) == number


def test_long_work_leaves_the_loop_free_and_is_charged_to_its_caller(monkeypatch):
    monkeypatch.setattr(dispatch, "REFEREE_SECONDS", Rate(NO_REFILL, 0.01))
    workers, released = dispatch.Dispatcher(Throttle()), threading.Event()

    def long_work():
        started = thread_time()
        while thread_time() < started + 0.05:
            pass
        return released.wait(60)

    async def scene():
        hog = [
            asyncio.create_task(workers.run_on_table("hog", long_work, slow=True))
            for _ in range(20)
        ]
        await asyncio.sleep(0)
        await workers.run_on_table("other", released.set, slow=True)
        return await asyncio.gather(*hog, return_exceptions=True)

    first, *rest = run_async(scene())

    assert first is True
    assert {refused.code for refused in rest} == {Refusal.TOO_MUCH_WORK}


def test_a_job_that_runs_too_long_is_stopped_with_its_process():
    async def scene():
        pool = Pool(1, 60)
        try:
            first = await pool.run("me", os.getpid)
            pool._max_seconds = 0.1
            with pytest.raises(RefusedError, match="share of the server's time"):
                await pool.run("me", sleep, 600)
            pool._max_seconds = 60
            return first, await pool.run("me", os.getpid)
        finally:
            await pool.close()

    first, second = run_async(scene())

    assert first != second
