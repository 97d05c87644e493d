"""From "Invite friends" to a friend at the table, on a server that was started unshared."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, PHONE, Visitor
from tests.running import RunningServer, network_address


@pytest.fixture
def database(compiled_engine, tmp_path):
    return f"sqlite:///{tmp_path / 'games.db'}"


def test_inviting_turns_sharing_on_after_asking_and_settings_turn_it_off(browser, database):
    with RunningServer(database) as server, closing(Visitor(browser, server.url)) as host:
        outside = f"http://{network_address()}:{server.port}"
        host.context.request.post(f"{server.url}/page/session")
        host.context.request.post(f"{server.url}/page/name", data={"name": "Ann"})
        host.go().press("Invite friends")
        expect(host.page.get_by_role("dialog")).to_contain_text("anyone on this computer’s network")
        host.check_screen()
        host.page.keyboard.press("Escape")
        assert host.api("games") == []

        host.press("Invite friends")
        host.press("Turn sharing on")
        link = host.page.get_by_label("Invitation link").input_value()
        assert link.startswith(f"{outside}/#/game/")

        with closing(Visitor(browser, outside, PHONE)) as guest:
            guest.meets_refusals = True
            guest.go(link.partition("#/")[2]).sees("Ann")
            host.go("settings").sees(f"Sharing is on, at {outside}")
            host.press("Turn sharing off")
            host.sees("Sharing is off")
            assert not host.context.request.get(f"{server.url}/page/sharing").json()["shared"]


def test_a_waiting_table_says_that_there_is_no_network_until_there_is(browser, database, tmp_path):
    addresses = tmp_path / "addresses"
    addresses.touch()
    prelude = (
        "from kropki.server.network import site\n"
        f"site._network_addresses = lambda: open({str(addresses)!r}).read().split()"
    )
    with (
        RunningServer(database, prelude=prelude) as server,
        closing(Visitor(browser, server.url, DESKTOP)) as host,
    ):
        host.go().open_table(9, 9, seats=[{"name": "Ann"}, {"kind": "invited"}])
        host.press("Turn sharing on")
        host.sees("this computer is on no network")

        addresses.write_text("192.0.2.7")

        link = host.page.get_by_label("Invitation link")
        expect(link).to_have_value(re.compile(rf"^http://192\.0\.2\.7:{server.port}/"))


def test_a_table_says_that_a_restart_has_turned_sharing_off(browser, database):
    with (
        RunningServer(database) as server,
        closing(Visitor(browser, server.url)) as host,
        closing(Visitor(browser, server.url)) as guest,
    ):
        outside = re.compile(f"^http://{re.escape(network_address())}:{server.port}/")
        host.meets_refusals = True
        host.open_table(9, 9, seats=[{"name": "Ann"}, {"kind": "invited"}], public=True)
        host.press("Turn sharing on")
        host.sees("Send this link")
        guest.api(f"games/{host.state['id']}/actions", {"action": "join"})
        host.sees("Your move")

        server.stop()
        server.start()

        host.sees("Players on other devices cannot reach this game")
        host.check_screen()
        game = host.state["id"]
        other = host.api("games", {"seats": [{}, {"kind": "invited"}], "public": True})["id"]
        guest.api(f"games/{other}/actions", {"action": "join"})
        host.api(f"games/{other}/actions", {"action": "resign", "seat": 0})
        rematch = host.api(f"games/{other}/actions", {"action": "rematch"})["rematch"]
        host.go(f"game/{rematch}").sees("Waiting for")
        host.sees("Players on other devices cannot reach this game")

        host.go(f"game/{game}").sees("Your move")
        host.press("Share")
        host.press("Turn sharing on")
        expect(host.page.get_by_label("Link for spectators")).to_have_value(outside)
        expect(host.page.get_by_text("cannot reach this game")).to_have_count(0)


@pytest.mark.parametrize("screen", ["waiting table", "home"])
def test_an_open_page_hands_out_no_dead_invitation_after_a_restart(browser, database, screen):
    network_address()
    with RunningServer(database) as server, closing(Visitor(browser, server.url)) as host:
        host.meets_refusals = True
        host.open_table(9, 9, seats=[{"name": "Ann"}, {"kind": "invited"}])
        host.press("Turn sharing on")
        host.sees("Send this link")
        if screen == "home":
            host.navigate("New game")

        server.stop()
        server.start()

        if screen == "home":
            host.press("Invite friends")
        expect(host.button("Turn sharing on")).to_be_visible()
