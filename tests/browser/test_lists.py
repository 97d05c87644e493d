"""Lists of games, ratings, and the links that lead to a game."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import needs_server
from tests.browser.test_choices import server  # noqa: F401
from tests.browser.visitor import PHONE

SEATS = [{"name": "Ann"}, {"kind": "invited"}]


def play(visitor, game, number):
    visitor.api(f"games/{game}/moves", {"number": number, "x": number, "y": 0})


def table_for(host, guest, **settings):
    game = host.api("games", {"width": 8, "height": 7, "seats": SEATS, "public": True, **settings})
    guest.api(f"games/{game['id']}/actions", {"action": "join", "name": "Bob"})
    return game["id"]


@needs_server
def test_a_game_that_waits_for_me_shows_on_every_screen_and_is_listed_first(visit):
    host, guest = visit(PHONE), visit()
    host.page.clock.install()
    game = table_for(host, guest)
    play(host, game, 0)
    host.go("rules")
    sign = host.page.get_by_role("banner").get_by_role("link", name="Your move (1)")
    expect(sign).to_have_count(0)
    play(guest, game, 1)
    host.api("games", {"width": 5, "height": 5})
    host.page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    host.page.clock.fast_forward(10_000)
    expect(sign).to_be_visible()
    host.navigate("My games")
    expect(host.page.locator(".games li").first).to_contain_text("8×7")
    host.check_screen()
    sign.tap()
    host.shows_moves(2)
    expect(sign).to_have_count(0)


@pytest.mark.parametrize(
    ("settings", "scores"),
    [
        ({}, ["area 0", "area 0"]),
        ({"rules": "paper-captures"}, ["0 captured", "0 captured"]),
        ({"rules": "sport", "komi": 1.5}, ["score 0", "score 1½"]),
    ],
)
def test_a_list_says_what_a_score_is_and_why_the_game_ended(visit, settings, scores):
    visitor = visit()
    game = visitor.api("games", settings)["id"]
    play(visitor, game, 0)
    visitor.api(f"games/{game}/actions", {"action": "resign", "seat": 0})
    visitor.go("games").sees("By resignation")
    expect(visitor.page.locator(".tally")).to_have_text(scores)


@needs_server
def test_ones_rating_is_explained_and_follows_a_game(visit):
    host, guest = visit(), visit()
    game = table_for(host, guest, rated=True)
    host.go("settings").sees("No rated games yet.")
    play(host, game, 0)
    play(guest, game, 1)
    guest.api(f"games/{game}/actions", {"action": "resign", "seat": 1})
    for screen in ("lobby", "settings"):
        host.go(screen).sees(re.compile(r"Rating 1\d\d\d, after 1 rated game"))
    host.page.get_by_role("link", name="Your public page").click()
    host.sees("Ratings start at 1000")


@needs_server
@pytest.mark.parametrize("added", [".", ").", "%E2%80%9D,", "?from=chat"])
def test_an_invitation_survives_what_a_chat_adds_to_it(visit, added):
    host = visit()
    game = host.api("games", {"seats": SEATS})["id"]
    secret = host.api(f"games/{game}/actions", {"action": "invite"})["invitation"]
    guest = visit().go(f"game/{game}/{secret}{added}")
    guest.page.get_by_label("Your name").fill("Bob")
    guest.press("Join the game")
    expect(guest.button("Resign")).to_be_visible()


@needs_server
def test_a_download_that_is_refused_says_why(visit):
    visitor = visit()
    visitor.meets_refusals = True
    visitor.api("games", {})
    visitor.page.route("**/record", lambda route: route.fulfill(status=500))
    visitor.go("games").page.get_by_role("button", name="Download").click()
    visitor.sees("The request failed, with status 500")
