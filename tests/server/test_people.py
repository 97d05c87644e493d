"""Cookies, and the links that bring an identity to another device."""

import pytest

from kropki.app.tokens import digest
from kropki.server.storage import schema
from tests.app.helpers import CAPTURE, FRIENDS
from tests.databases import KINDS
from tests.server.helpers import Person, ok, play, refusal

pytestmark = pytest.mark.parametrize("server", KINDS, indirect=True)


def redeem(person, link):
    return person.post("/page/identity", json={"link": link})


def test_a_link_brings_an_identity_to_one_more_device(server, ann, bob, cat):
    game, link = ann.create(), ok(ann.post("/page/device-link"))["link"]
    assert refusal(Person(server, link).post("/page/session")) == (401, "no_identity")

    phone = Person(server, redeem(bob, link).cookies["kropki"])

    play(game, [phone, ann], CAPTURE[:2])
    assert refusal(redeem(cat, link)) == (403, "bad_link")
    assert refusal(redeem(cat, ann.cookie)) == (403, "bad_link")


def test_a_link_ends_with_its_time_or_the_next_link(server, ann, bob):
    old, new = (ok(ann.post("/page/device-link"))["link"] for _ in range(2))
    assert refusal(redeem(bob, old)) == (403, "bad_link")

    server.sql("UPDATE keys SET expires = expires - 901 WHERE digest = :key", key=digest(new))

    assert refusal(redeem(bob, new)) == (403, "bad_link")


def test_secrets_are_stored_only_as_digests(server, ann, bob):
    game = ann.create(seats=FRIENDS)
    invitation = ok(ann.act(game, "invite"))["invitation"]
    ok(bob.act(game, "join", invitation=invitation))
    link = ok(ann.post("/page/device-link"))["link"]

    stored = str([server.sql(f"SELECT * FROM {name}") for name in schema.metadata.tables])

    for secret in (ann.cookie, invitation, link):
        assert secret not in stored + server.log
        assert digest(secret) in stored
    assert game not in server.log


def test_a_link_becomes_a_qr_code(ann):
    rows = ok(ann.post("/page/qr", json={"link": "http://localhost/#/game/" + "x" * 60}))

    assert len(rows) == len(rows[0])
    assert rows[0].startswith("11111110")
