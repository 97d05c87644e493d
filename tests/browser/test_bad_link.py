"""An impatient player loses and doubles nothing on a link that delays, drops and repeats."""

import re
from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import expect

import kropki
from kropki.records.files import read_record
from tests.browser.hosts import needs_server
from tests.browser.test_learning import data
from tests.browser.visitor import DESKTOP, PHONE
from tests.running import eventually

pytestmark = needs_server

BAD_LINK = (Path(__file__).parent / "bad_link.js").read_text(encoding="utf-8")
RING = [(5, 4), (5, 5), (4, 5), (9, 9), (6, 5), (9, 8), (5, 6)]
VARIATION = [(1, 1), (2, 2), (1, 2), (3, 3)]


def press_twice(visitor, name):
    """With a person's pause between the two, in which the screen may change under the finger."""
    button = visitor.button(name)
    expect(button).to_be_enabled()
    button.scroll_into_view_if_needed()
    box, page = button.bounding_box(), visitor.page
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    if visitor.touch:
        page.touchscreen.tap(x, y)
        page.touchscreen.tap(x, y)
    else:
        page.mouse.dblclick(x, y, delay=40)


def put(visitor, point):
    visitor.point_at(point)
    if visitor.touch:
        press_twice(visitor, "Confirm")


def play(visitor):
    visitor.go()
    press_twice(visitor, "Play on this device")
    for number, point in enumerate(RING):
        visitor.shows_moves(number)
        put(visitor, point)
        if number == 2:
            visitor.page.reload()
        if number == 4:
            visitor.press("Undo")
            eventually(lambda: visitor.board.get_attribute("data-dots") == "4")
            put(visitor, point)
    expect(visitor.scores).to_have_text(["2", "0"])
    # On a phone, the notice of a request that is being sent again lies over the buttons.
    visitor.waits_for_answers()
    press_twice(visitor, "Finish")
    press_twice(visitor, "Finish")
    visitor.sees("Blue wins")
    assert [tuple(move["point"]) for move in visitor.state["moves"][:-1]] == RING
    press_twice(visitor, "Play again")
    visitor.shows_moves(0)


def study(visitor, folder):
    game = kropki.Game(9, 9)
    game.play(4, 4)
    kropki.save(game, folder / "game.json")
    visitor.open_file(folder / "game.json")
    visitor.sees("Move 1 ·")
    visitor.shows_moves(1)
    for point in VARIATION:
        put(visitor, point)
    visitor.page.get_by_label("Comment").fill("the last one")
    visitor.shows_moves(5)
    steps = read_record(visitor.save("Kropki record", folder)).main_line
    assert [step.move.point for step in steps] == [(4, 4), *VARIATION]
    assert [step.comment for step in steps] == ["", "", "", "", "the last one"]


def take_a_lesson(visitor):
    words = data("words/en.json")
    (lesson,) = (lesson for lesson in data("learn/lessons.json") if lesson["id"] == "net")
    visitor.go("lesson/net")
    for number, step in enumerate(lesson["steps"], 1):
        visitor.sees(words[f"lesson.net.{number}"])
        put(visitor, step["play"])
    visitor.sees(words["lesson.net.end"])
    visitor.go("learn").page.reload()
    expect(visitor.page.get_by_role("link", name=re.compile("^.?.?Nets"))).to_contain_text("✓")


@pytest.mark.parametrize(("seed", "device"), [(1, DESKTOP), (2, PHONE)], ids=["desktop", "phone"])
def test_playing_studying_and_learning_over_a_bad_link(visit, tmp_path, seed, device):
    visitor, faults = visit(device), Counter()
    visitor.meets_refusals = True
    visitor.page.expose_function("countFault", lambda fault: faults.update([fault]))
    visitor.page.add_init_script(BAD_LINK.replace("SEED", str(seed * 1000)))
    visitor.page.on("dialog", lambda leaving: leaving.accept())

    play(visitor)
    study(visitor, tmp_path)
    take_a_lesson(visitor)

    assert [game["number"] for game in visitor.api("games")] == [0, len(RING) + 1]
    stored = eventually(lambda: visitor.ask("/page/progress"))
    assert [entry["name"] for entry in stored] == ["lesson:net"]
    expect(visitor.page.get_by_text("The server does not answer")).to_have_count(0)
    assert set(faults) >= {"lost", "answer lost", "repeated", "late"}
