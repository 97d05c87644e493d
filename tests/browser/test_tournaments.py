"""A small tournament, from its form to its files."""

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import needs_server
from tests.browser.visitor import PHONE


@pytest.fixture(scope="module")
def server(make_server):
    with make_server("--host", "127.0.0.1") as club:
        yield club


def follow(visitor, text):
    visitor.page.get_by_role("link", name=text).click()


def enter(visitor, name):
    visitor.page.get_by_label("Your name").fill(name)
    visitor.press("Enter")
    visitor.sees("You have entered as")


def resign(visitor):
    visitor.press("Resign")
    visitor.press("Resign")


@needs_server
def test_three_play_a_round_robin_whose_organiser_corrects_a_result(visit, tmp_path):
    ann, bob, cat = visit().go(), visit(PHONE), visit()
    ann.navigate("Tournaments")
    follow(ann, "New tournament")
    ann.page.get_by_label("Name of the tournament").fill("Winter <b>Cup")
    ann.page.get_by_label("Round robin").check()
    ann.check_screen()
    ann.press("Open for entries")
    enter(ann, "Ann")
    path = "tournaments/" + ann.page.url.split("/")[-1]
    follow(bob.go("tournaments"), "Winter <b>Cup")
    enter(bob, "Bob")
    cat.api(f"{path}/actions", {"action": "join", "name": "Cat"})
    ann.sees("3 players")
    ann.press("Start the tournament")
    ann.press("Start the tournament")
    ann.sees("You have no game in this round.")

    follow(bob, "Go to your game")
    bob.sees("left for your first move")
    expect(bob.button("Hint").or_(bob.button("Undo"))).to_have_count(0)
    # Far from the link, or so quick a tap would be taken for the second of a double tap.
    bob.play((11, 9))
    cat.api(f"games/{bob.state['id']}/actions", {"action": "resign", "seat": 1})
    for player in (ann, bob):
        player.sees("Round 2: you play")
    follow(ann, "Go to your game")
    ann.shows_moves(0)
    # Bob moves second, and his inbox calls him all the same.
    bob.go("inbox").sees("Your next round")
    bob.page.get_by_role("main").get_by_role("link", name="Ann").click()
    bob.shows_moves(0)
    ann.play((3, 3))
    resign(bob)
    bob.sees("You have played all your rounds.")
    ann.sees("Round 3: you play")
    follow(ann, "Go to your game")
    ann.shows_moves(0)
    resign(ann)
    bob.sees("Your place: 1 of 3")

    for player in (ann, bob):
        follow(player, "Back to the tournament")
    ann.press("Set the result: Cat – Ann")
    ann.page.get_by_role("combobox").select_option(label="A draw")
    ann.page.get_by_label("Reason").fill("Agreed at the board")
    ann.press("Set")
    bob.sees("Agreed at the board")
    expect(bob.page.locator("td.points")).to_have_text(["1½", "1", "½"])
    bob.check_screen()
    bob.page.get_by_role("link", name="½").first.click()
    bob.sees("The organiser has set its result in the tournament")
    for label, extension in (("Download all games", "sgf"), ("Download the table", "csv")):
        with ann.page.expect_download() as download:
            ann.press(label)
        assert download.value.suggested_filename == f"kropki-Winter-b-Cup.{extension}"
