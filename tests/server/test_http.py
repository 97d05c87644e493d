"""HTTP as clients other than browsers may speak it."""

import json
import re
import socket
from contextlib import suppress

import pytest

from tests.running import eventually
from tests.server.helpers import PATIENCE, Person, ok, refusal

CLOSE = "connection: close"
OFFER_OF_HTTP2 = ("connection: Upgrade, HTTP2-Settings", "upgrade: h2c", "http2-settings: AA")


def request(line, *headers, body=""):
    length = [f"content-length: {len(body)}", "content-type: application/json"] if body else []
    return "\r\n".join([f"{line} HTTP/1.1", "host: localhost", *headers, *length, "", body])


def move(person, game, number, *headers):
    body = json.dumps({"number": number, "x": number, "y": 0})
    cookie = f"cookie: kropki={person.cookie}"
    return request(f"POST /api/games/{game}/moves", cookie, *headers, body=body)


def connect(server):
    link = socket.create_connection(("127.0.0.1", server.port), timeout=PATIENCE)
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return link


def statuses(server, pieces):
    """Of all the answers that come until the server closes the connection."""
    answers = b""
    with connect(server) as link, suppress(ConnectionError):
        for piece in pieces:
            link.sendall(piece.encode())
        while more := link.recv(2**16):
            answers += more
    return list(map(int, re.findall(rb"HTTP/1\.1 (\d+)", answers)))


@pytest.mark.parametrize("split", [lambda text: [text], list], ids=["whole", "bytes"])
def test_requests_sent_ahead_are_answered_in_turn_though_they_offer_http2(server, ann, split):
    game = ann.create()
    sent = [
        move(ann, game, 0, *OFFER_OF_HTTP2),
        request("HEAD /"),
        move(ann, game, 1, *OFFER_OF_HTTP2),
        move(ann, game, 3),
        move(ann, game, 2, CLOSE),
    ]

    assert statuses(server, split("".join(sent))) == [200, 200, 200, 409, 200]
    assert ann.state(game)["number"] == 3


def test_an_offer_of_http2_may_come_with_the_connections_last_request(server, ann):
    assert statuses(server, [move(ann, ann.create(), 0, CLOSE, *OFFER_OF_HTTP2)]) == [200]


@pytest.mark.parametrize(
    "start",
    [
        "GET /",
        "GET / HTTP/1.1\r\nhost: localhost\r\nlong: ",
        request("POST /api/games", "transfer-encoding: chunked") + "0\r\nlong: ",
    ],
    ids=["address", "header", "trailer"],
)
def test_a_line_without_end_is_cut_off(server, start):
    with connect(server) as link:
        link.sendall(start.encode())
        with pytest.raises(ConnectionError):
            link.sendall(b"x" * 2**25)


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (request("GET /api/health") * 100, 400),
        (request("CONNECT localhost:1"), 400),
        (request("GET /żółć"), 400),
        (f"GET / HTTP/1.1\r\n{CLOSE}\r\n\r\n", 400),
        (request("GET /api/inbox", CLOSE, f"content-length: {'0' * 5000}"), 413),
    ],
    ids=["too many ahead", "tunnel", "not ASCII", "no host", "long length"],
)
def test_a_faulty_request_is_refused(server, sent, status):
    assert statuses(server, [sent]) == [status]


def test_a_trailer_is_no_header(server, ann):
    head = request("GET /api/inbox", "transfer-encoding: chunked", CLOSE)

    assert statuses(server, [f"{head}0\r\ncookie: kropki={ann.cookie}\r\n\r\n"]) == [401]


def test_a_stream_ends_with_its_connection_though_a_request_waits_behind_it(own_server):
    ann = Person(own_server)
    with connect(own_server) as link:
        link.sendall((request(f"GET /api/games/{ann.create()}/events") + request("GET /")).encode())
        assert link.recv(100).startswith(b"HTTP/1.1 200")

    eventually(lambda: ok(ann.get("/api/health"))["sockets"] == 0)
    assert "Traceback" not in own_server.log


def test_a_move_passes_the_same_checks_with_and_without_the_shortcut(ann):
    game = ann.create()
    dot = {"number": 0, "x": 0, "y": 0}

    for kind in ("application/json", "application/json; charset=utf-8"):

        def send(body, kind=kind, **headers):
            headers["content-type"] = kind
            return ann.post(f"/api/games/{game}/moves", content=body, headers=headers)

        assert refusal(send(json.dumps(dot), origin="null")) == (403, "foreign_origin")
        assert refusal(send(json.dumps(dot), cookie="")) == (401, "no_identity")
        assert refusal(send(iter([b" " * 2**16] * 5))) == (413, "too_large")
        assert "x" in send(json.dumps(dot | {"x": "a"})).json()["detail"]
        answer = send(json.dumps(dot))
        assert ok(answer)["number"] == 1
        assert answer.headers["x-content-type-options"] == "nosniff"
