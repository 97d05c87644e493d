"""The person at the server lets other devices in, and shuts them out."""

import asyncio
import socket
import sys
from types import SimpleNamespace

import httpx
import pytest
from websockets import ConnectionClosed

from kropki.server.network.port import Port, open_port
from kropki.server.network.site import Site
from tests.app.helpers import MINUTES
from tests.running import RunningServer, eventually, network_address
from tests.server.helpers import Person, QuickServer, ok, run_async, seat_together

NO_NETWORK = "from kropki.server.network import site; site._network_addresses = list"


def switch(person, on, **options):
    return person.post("/page/sharing", json={"on": on}, **options)


def is_shared(person):
    return ok(person.post("/page/session"))["shared"]


def from_the_network(server):
    return SimpleNamespace(url=f"http://{network_address()}:{server.port}")


def test_sharing_lets_a_guest_in_and_out_while_the_host_plays_on(own_server):
    ann, outside = Person(own_server), from_the_network(own_server)
    with pytest.raises(httpx.ConnectError):
        Person(outside)

    with ann.watching(ann.create()) as anns:
        for _ in range(2):
            assert ok(switch(ann, True))["addresses"][0] == outside.url
        assert ok(ann.post("/page/session"))["address"] == outside.url
        bob = Person(outside)
        game = seat_together(ann, bob)
        with bob.watching(game) as bobs:
            assert not ok(switch(ann, False))["shared"]
            with pytest.raises(ConnectionClosed):
                bobs.settled()
        with pytest.raises(httpx.TransportError):
            bob.state(game)
        assert ann.get("/", headers={"host": network_address()}).status_code == 400

        ok(switch(ann, True))
        assert bob.state(game)["id"] == game
        assert anns.settled().view


def test_a_friends_clock_stands_still_while_a_restart_or_the_switch_keeps_them_out(own_server):
    ann = Person(own_server)
    ok(switch(ann, True))
    game = seat_together(ann, Person(from_the_network(own_server)), clock=MINUTES)
    ok(ann.move(game, 0, 0, 0))

    own_server.kill()
    own_server.start()
    eventually(lambda: ok(ann.get("/page/games"))[0]["paused"])
    own_server.skip(1000)
    ok(switch(ann, True))
    own_server.skip(100)
    ok(switch(ann, False))
    own_server.skip(1000)

    assert 400 < ann.state(game)["time_left"][1] <= 500


def test_a_guest_cannot_switch_sharing(new_database, tmp_path):
    with QuickServer(new_database("sqlite"), tmp_path, "--share") as server:
        ann, bob = Person(server), Person(from_the_network(server))

        assert not ok(bob.get("/page/sharing"))["may_switch"]
        for headers in ({}, {"host": f"127.0.0.1:{server.port}", "x-forwarded-for": "127.0.0.1"}):
            assert switch(bob, False, headers=headers).status_code == 403
        assert switch(bob, False, headers={"host": f"localhost:{server.port}"}).status_code == 403
        assert is_shared(ann)
        assert not ok(switch(ann, False))["shared"]


def test_a_proxy_a_tunnel_or_another_site_cannot_turn_sharing_on(own_server):
    ann = Person(own_server)

    for headers in (
        {"x-forwarded-for": "127.0.0.1"},
        {"x-forwarded-host": "dots.example.org"},
        {"forwarded": "for=192.0.2.9"},
        {"via": "1.1 proxy"},
        {"host": "localhost:1"},
        {"origin": "https://other.example"},
    ):
        assert switch(ann, True, headers=headers).status_code == 403

    assert not is_shared(ann)


@pytest.mark.parametrize(
    "options", [("--host", "127.0.0.1"), ("--public-url", "https://dots.example.org")]
)
def test_an_operators_choice_of_address_stands(new_database, tmp_path, options):
    with QuickServer(new_database("sqlite"), tmp_path, *options) as server:
        ann = Person(server)

        assert not ok(ann.get("/page/sharing"))["may_switch"]
        assert switch(ann, True).status_code == 403


def test_a_computer_on_no_network_shares_with_no_address(new_database):
    with RunningServer(new_database("sqlite"), prelude=NO_NETWORK) as server:
        state = ok(switch(Person(server), True))

    assert (state["shared"], state["addresses"]) == (True, [])


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere both programs can have the port")
def test_a_port_that_is_taken_on_the_network_leaves_the_server_as_it_was(own_server):
    with socket.create_server((network_address(), own_server.port)):
        answer = switch(Person(own_server), True)

    assert answer.status_code == 409
    assert f"cannot listen on port {own_server.port}" in answer.json()["detail"]
    assert not is_shared(Person(own_server))


def test_the_port_goes_on_after_a_failed_accept():
    class Greeter(asyncio.Protocol):
        def connection_made(self, transport):
            transport.write(b"hello")
            transport.close()

    async def greeting():
        loop = asyncio.get_running_loop()
        accept = loop.sock_accept

        async def fail_once(listener):
            loop.sock_accept = accept
            raise OSError(22, "The specified network name is no longer available")

        loop.sock_accept = fail_once
        listener = open_port("127.0.0.1", 0, or_next=False)
        address = listener.getsockname()
        async with Port(listener, Site(*address)).serving(Greeter), asyncio.timeout(60):
            reader, writer = await asyncio.open_connection(*address)
            said = await reader.read()
            writer.close()
        return said, loop.sock_accept == accept

    assert run_async(greeting()) == (b"hello", True)
