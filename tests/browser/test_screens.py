"""Every screen, in every language and both themes: accessible, and no wider than a phone."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import needs_server
from tests.browser.visitor import DESKTOP, PHONE
from tests.helpers import ROOT

SCREENS = ("games", "learn", "rules", "lesson/first", "puzzle", "lobby", "settings", "nowhere")
CLIPPED = """() => [...document.querySelectorAll("button, .button, .radio, .card, .row")]
  .filter((element) => element.scrollWidth > element.clientWidth + 1)
  .map((element) => element.textContent)"""


@pytest.mark.parametrize(
    ("locale", "scheme", "device"),
    [
        ("en", "dark", DESKTOP),
        ("en", "light", PHONE),
        ("pl", "dark", PHONE),
        ("ru", "light", PHONE),
        ("cs", "light", PHONE),
    ],
    ids=["desktop", "en", "pl", "ru", "cs"],
)
def test_every_screen(visit, host, locale, scheme, device):
    words = json.loads((ROOT / f"src/kropki/web/words/{locale}.json").read_bytes())
    visitor = visit(device, locale=locale, color_scheme=scheme)
    page = visitor.page

    def check():
        page.locator("h1").wait_for(state="attached")
        visitor.waits_for_answers()
        # A translation changes no role and no colour, so one language checks each theme for those.
        visitor.check_screen() if locale == "en" else visitor.check_width()
        assert page.evaluate(CLIPPED) == []

    clock = {"kind": "per-move", "seconds": 3 * 86400}
    seats = [{"name": "W" * 60}, {}]
    visitor.open_table(
        9, 7, [(1, 1), (2, 2)], rules="sport", passing=True, clock=clock, seats=seats
    )
    page.locator("summary").click()
    visitor.point_at((4, 4))
    check()
    visitor.press(words["save"])
    check()
    visitor.press(words["close"])
    visitor.press(words["resign"])
    check()
    page.get_by_role("dialog").get_by_role("button").last.click()
    page.locator(".ending").wait_for()
    check()
    visitor.press(words["review.start"])
    page.locator(".graph").wait_for()
    expect(page.get_by_role("progressbar")).to_have_count(0)
    check()
    if host == "server":
        game = visitor.api(
            "games", {"clock": clock, "seats": [{}, {"kind": "invited"}], "public": True}
        )
        visitor.go(f"game/{game['id']}").page.locator(".qr").wait_for()
        check()
        friend = visit()
        friend.api(f"games/{game['id']}/actions", {"action": "join"})
        friend.api(f"games/{game['id']}/actions", {"action": "finish"})
        visitor.button(words["offer.accept"]).wait_for()
        check()
    visitor.go().page.locator("summary").click()
    check()
    visitor.navigate(words["nav.study"])
    visitor.press(words["nav.open"])
    check()
    for screen in SCREENS:
        visitor.go(screen)
        check()
    expect(page.locator("html")).to_have_attribute("lang", locale)


@needs_server
def test_inviting_asks_before_sharing_and_opens_no_table_if_declined(visit):
    visitor = visit().go()
    for _ in range(2):
        visitor.press("Invite friends")
        expect(visitor.page.get_by_role("dialog")).to_contain_text("network")
        visitor.press("Cancel")
    assert visitor.api("games") == []


def test_a_chosen_theme_is_remembered(visit):
    visitor = visit(color_scheme="light").go("settings")
    visitor.page.get_by_label("Theme").select_option("Dark")
    visitor.page.reload()
    expect(visitor.page.locator("body")).to_have_css("background-color", "rgb(20, 23, 28)")
