"""From "Invite friends" to a friend at the table, on a server that was started unshared."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, PHONE, Visitor
from tests.running import RunningServer, network_address


@pytest.fixture
def database(tmp_path):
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
