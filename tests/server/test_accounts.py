"""Signing up, in and out."""

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from kropki.app.tokens import new_id
from tests.app.helpers import CAPTURE
from tests.server.helpers import PASSWORD, PATIENCE, Person, QuickServer, ok, play, refusal


def unique(name):
    return f"{name} {new_id()[:10]}x"


def browser(server, address="192.0.2.1"):
    """It keeps cookies as a browser does, and seems to come through a proxy from that address."""
    headers = {"x-forwarded-for": address}
    return httpx.Client(base_url=server.url, trust_env=False, timeout=PATIENCE, headers=headers)


def sign_in(client, name, password=PASSWORD):
    return client.post("/api/sessions", json={"name": name, "password": password})


def games_of(client):
    return [game["id"] for game in ok(client.get("/api/games"))]


def test_a_session_works_on_every_server_and_ends_on_all_at_once(database, tmp_path):
    with QuickServer(database, tmp_path) as one, QuickServer(database, tmp_path) as other:
        ann = Person(one)
        guest, game = Person(other, ann.cookie), ann.create()
        assert games_of(guest) == [game]
        ann.sign_up("Anna")
        assert refusal(guest.move(game, 0, 1, 1)) == (401, "no_identity")

        phone = Person(other, sign_in(browser(one), "anna").cookies["kropki"])
        play(game, [phone, ann], CAPTURE[:2])
        assert phone.profile == ann.profile
        assert [s["current"] for s in ok(ann.get("/api/sessions"))] == [False, True]

        with (
            phone.watching(game) as page,
            phone.http.stream("GET", f"/api/games/{game}/events") as stream,
        ):
            ok(Person(one, phone.cookie).http.delete("/api/sessions/current"))
            assert stream.read().count(b"data:") == 1
            with pytest.raises(ConnectionClosed):
                list(iter(lambda: page.socket.recv(PATIENCE), None))

        assert refusal(phone.move(game, 2, *CAPTURE[2])) == (401, "no_identity")
        assert refusal(phone.post("/api/games", json={})) == (401, "no_identity")
        assert ok(phone.post("/page/session"))["signed_out"]
        assert games_of(ann) == [game]
