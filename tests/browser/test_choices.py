"""A choice for a new game is used, or refused in words."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import needs_server
from tests.browser.visitor import PHONE

CUT_MENUS = """() => [...document.querySelectorAll("select")].filter((menu) => {
  const free = menu.cloneNode(true);
  free.style = "position: absolute; width: max-content; max-width: none";
  document.body.append(free);
  const needed = free.offsetWidth;
  free.remove();
  return menu.offsetWidth < needed;
}).map((menu) => menu.textContent)"""


@pytest.fixture(scope="module")
def server(make_server):
    with make_server("--public-url", "https://club.example") as server:
        yield server


def options(visitor, **remembered):
    visitor.go()
    if remembered:
        store = "(text) => localStorage.setItem('kropki.choices', text)"
        visitor.page.evaluate(store, json.dumps(remembered))
        visitor.page.reload()
    visitor.page.locator("summary").click()
    return visitor


def pick(visitor, label, choice):
    visitor.page.get_by_role("combobox", name=label).select_option(label=choice)


def started(visitor, button):
    visitor.press(button)
    visitor.waits_for_the_board()
    return visitor.state


def of_seats(state, key):
    return [seat[key] for seat in state["seats"]]


def refused(visitor, button, words):
    visitor.press(button)
    expect(visitor.page.get_by_role("alert")).to_contain_text(words)
    assert visitor.games == []


def test_a_newcomer_plays_level_one(visit):
    assert of_seats(started(visit().go(), "Play the computer"), "level") == [None, 1]


@pytest.mark.parametrize(
    ("button", "said", "levels"),
    [
        ("Play on this device", "Ann.*Bob.*Green", [None, None, None]),
        ("Play the computer", "Ann.*Computer.*Computer", [None, 1, 1]),
    ],
)
def test_a_button_says_who_plays_and_seats_them(visit, button, said, levels):
    visitor = options(visit())
    visitor.page.get_by_label("Name of player 1").fill(" Ann ")
    visitor.page.get_by_label("Name of player 2").fill("Bob")
    visitor.press("Add a player")
    expect(visitor.button(button)).to_contain_text(re.compile(said))
    state = started(visitor, button)
    assert of_seats(state, "level") == levels
    assert of_seats(state, "name")[:2] == ["Ann", "Computer, level 1" if levels[1] else "Bob"]


@pytest.mark.parametrize(
    ("label", "typed", "words"),
    [
        ("Width", "150", "Width: give a whole number from 3 to 100."),
        ("Height", "", "Height: give a whole number from 3 to 100."),
        ("Komi", "0.3", "in steps of ½"),
        ("Days for each move", "0.5", "Days for each move: give a whole number from 1 to 30."),
        ("Name of player 1", "   ", "A name cannot be only spaces."),
    ],
)
def test_a_value_that_cannot_be_used_is_kept_and_refused(visit, label, typed, words):
    visitor = options(visit())
    visitor.page.get_by_label("Sport").check()
    pick(visitor, "Clock", "Days per move")
    box = visitor.page.get_by_label(label)
    box.fill("")
    box.press_sequentially(typed)
    visitor.page.locator("summary").click()
    refused(visitor, "Play on this device", words)
    expect(box).to_be_visible()
    expect(box).to_have_value(typed)
    box.fill("9")
    expect(visitor.page.get_by_role("alert")).to_have_count(0)


def test_a_number_counts_without_leaving_its_field(visit):
    visitor = options(visit())
    visitor.page.get_by_label("Sport").check()
    visitor.page.get_by_label("Komi").fill("")
    visitor.page.keyboard.type("-10.5")
    visitor.button("Play on this device").dispatch_event("click")
    visitor.waits_for_the_board()
    assert visitor.state["options"]["komi"] == -10.5


def test_the_level_follows_the_computer_to_its_seat_and_back(visit):
    visitor = options(visit())
    pick(visitor, "The computer's level", "Level 8: full strength")
    pick(visitor, "Who is player 2", "Computer")
    expect(visitor.page.get_by_label("Level of player 2")).to_have_value("8")
    pick(visitor, "Level of player 2", "Level 5: sharp")
    expect(visitor.page.get_by_label("The computer's level")).to_have_value("5")
    assert of_seats(started(visitor, "Play the computer"), "level") == [None, 5]


def test_rules_for_two_refuse_a_third_player_and_keep_the_seat(visit):
    visitor = options(visit())
    visitor.press("Add a player")
    visitor.page.get_by_label("Name of player 3").fill("Cy")
    visitor.page.get_by_label("Sport").check()
    refused(visitor, "Start the game", "These rules are for two players")
    visitor.page.get_by_label("Paper, by area").check()
    assert of_seats(started(visitor, "Start the game"), "name") == ["", "", "Cy"]


def test_a_chosen_opening_outlives_a_change_of_rules_and_refuses_a_third_player(visit):
    visitor = options(visit())
    pick(visitor, "Opening", "Four crosses")
    visitor.page.get_by_label("Sport").check()
    visitor.page.get_by_label("Paper, by area").check()
    expect(visitor.page.locator("summary")).to_contain_text("Four crosses")
    visitor.press("Add a player")
    refused(visitor, "Start the game", "This opening is for two players")


def test_a_handicap_gives_a_seat_start_dots(visit):
    visitor = options(visit())
    pick(visitor, "Handicap of player 2", "4 start dots")
    expect(visitor.button("Play on this device")).to_contain_text("(4 start dots)")
    state = started(visitor, "Play on this device")
    record = visitor.api(f"games/{state['id']}/record")
    assert [dot["player"] for dot in record["setup"]] == [1] * 4


@needs_server
def test_a_host_is_asked_for_a_name_once(visit):
    visitor = visit().go()
    visitor.press("Invite friends")
    visitor.page.get_by_label("Your name").fill("  ")
    refused(visitor, "Open the table", "A name cannot be only spaces.")
    visitor.check_screen()
    visitor.page.get_by_label("Your name").fill("Ann")
    assert of_seats(started(visitor, "Open the table"), "name") == ["Ann", ""]
    visitor.go().page.reload()
    assert of_seats(started(visitor, "Invite friends"), "name") == ["Ann", ""]


@needs_server
def test_a_remembered_public_or_rated_table_is_shown_before_it_opens(visit):
    seats = [{"kind": "here", "name": name, "level": 3} for name in ("Ann", "")]
    visitor = options(visit(), public=True, rated=True, seats=seats)
    expect(visitor.button("Invite friends")).to_contain_text("Shown in the lobby · Rated")
    visitor.press("Invite friends")
    visitor.page.get_by_role("dialog").get_by_label("Rated").uncheck()
    state = started(visitor, "Open the table")
    assert (state["public"], state["rated"]) == (True, False)


@needs_server
def test_the_options_offer_a_rated_game_before_anyone_is_invited(visit):
    visitor = options(visit())
    visitor.page.get_by_label("Rated").check()
    expect(visitor.button("Invite friends")).to_contain_text("Rated")
    assert not started(visitor, "Play the computer")["rated"]


@needs_server
def test_a_rated_game_that_cannot_be_is_refused(visit):
    visitor = options(visit())
    pick(visitor, "Who is player 2", "Invited friend")
    visitor.page.get_by_label("Rated").check()
    pick(visitor, "Handicap of player 1", "2 start dots")
    refused(visitor, "Start the game", "A game with a handicap cannot be rated.")
    visitor.press("Add a player")
    refused(visitor, "Start the game", "A rated game needs one person here")


@needs_server
def test_presses_while_a_game_is_starting_make_no_other(visit):
    visitor, held = options(visit()), []
    visitor.page.route("**/api/games", lambda route: held.append(route))
    visitor.button("Play on this device").dblclick()
    visitor.press("Play the computer")
    for _ in range(2):
        visitor.page.get_by_label("Width").press("Enter")
    expect(visitor.page.locator("header.busy")).to_have_count(1)
    held[0].continue_()
    visitor.waits_for_the_board()
    assert len(held) == len(visitor.games) == 1


def test_two_tabs_keep_each_others_choices(visit):
    visitor = options(visit())
    other = visitor.context.new_page()
    other.goto(f"{visitor.url}/")
    other.get_by_label("The computer's level").select_option("6")
    expect(visitor.page.get_by_label("The computer's level")).to_have_value("6")
    visitor.page.get_by_label("Width").fill("20")
    expect(other.locator("summary")).to_contain_text("20×11")


@needs_server
@pytest.mark.parametrize("locale", ["en", "pl", "ru", "cs"])
def test_no_menu_is_cut_on_a_phone(visit, locale):
    seats = [{"kind": kind, "name": "", "level": 8} for kind in ("here", "computer", "invited")]
    visitor = options(visit(PHONE, locale=locale), seats=seats)
    for width in (390, 320):
        visitor.page.set_viewport_size({"width": width, "height": 700})
        assert visitor.page.evaluate(CUT_MENUS) == []
        assert visitor.page.evaluate("document.documentElement.scrollWidth") <= width
