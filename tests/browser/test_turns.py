"""A button acts on what is shown: in an open turn, with a dot on its way, and pressed twice."""

import re
from threading import Event

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import needs_server
from tests.browser.visitor import PHONE

ALMOST_TWO_RINGS = [(1, 0), (1, 1), (0, 1), (3, 1), (1, 2), (6, 6), (3, 0), (5, 6)]
ALMOST_TWO_RINGS += [(4, 1), (4, 6), (3, 2), (3, 6)]
"""Blue's dot on (2, 1) closes one ring round (1, 1), and another round (3, 1)."""
FIRST_RING = [(2, 1), (1, 0), (0, 1), (1, 2), (2, 1)]
LANDSCAPE = PHONE | {"viewport": {"width": 844, "height": 390}}
COMPUTER = {"kind": "computer", "level": 1}


def open_turn(visitor, **settings):
    visitor.open_table(7, 7, ALMOST_TWO_RINGS, lines="by-hand", **settings).put((2, 1))
    expect(visitor.button("Enclose")).to_be_visible()
    return visitor


def hold(visitor, pattern):
    """Keeps matching requests from the server, until the returned function is called."""
    visitor.meets_refusals = True
    # `unroute` may leave a request hanging, which the page repeats only after its timeout.
    released = Event()
    visitor.page.route(pattern, lambda r: r.continue_() if released.is_set() else r.abort())
    return released.set


@pytest.mark.parametrize("reloading", [False, True])
def test_finish_counts_the_dot_and_ring_of_an_open_turn(visit, reloading):
    visitor = open_turn(visit())
    visitor.drag(*FIRST_RING)
    if reloading:
        visitor.page.reload()
        expect(visitor.button("Enclose")).to_be_visible()

    visitor.press("Finish")
    visitor.sees("Your turn ends first")
    visitor.press("Finish")

    visitor.sees("Blue wins")
    expect(visitor.scores).to_have_text(["2", "0"])


@needs_server
def test_end_turn_waits_for_a_ring_that_is_on_its_way(visit):
    visitor = open_turn(visit())
    release = hold(visitor, "**/draft")
    visitor.drag(*FIRST_RING)
    visitor.press("End turn")
    release()

    expect(visitor.scores).to_have_text(["2", "0"])


@needs_server
def test_a_quick_click_behind_a_dot_that_opens_a_turn_is_refused_aloud(visit):
    visitor = visit().open_table(7, 7, ALMOST_TWO_RINGS, lines="by-hand")
    release = hold(visitor, "**/draft")
    visitor.put((2, 1))
    visitor.put((0, 5))
    release()

    visitor.sees("A turn is still open")
    visitor.press("Enclose")
    visitor.shows_moves(13)
    visitor.play((0, 6))
    assert [move["point"] for move in visitor.state["moves"][12:]] == [[2, 1], [0, 6]]


def test_undo_in_an_open_turn_takes_back_its_ring_and_then_its_dot(visit):
    visitor = open_turn(visit())
    visitor.drag(*FIRST_RING)
    visitor.press("Undo")
    expect(visitor.button("Enclose")).to_be_visible()
    visitor.press("Undo")

    expect(visitor.board).to_have_attribute("data-dots", "12")
    assert visitor.state["number"] == 12


@needs_server
@pytest.mark.parametrize("before", [0, 2])
def test_undo_takes_back_just_the_pending_dot(visit, before):
    visitor = visit().open_table(5, 5, [(0, 0), (4, 4)][:before])
    release = hold(visitor, "**/moves")
    visitor.put((2, 2))
    visitor.press("Undo")
    release()

    visitor.hears("The move is taken back")
    expect(visitor.board).to_have_attribute("data-dots", str(before))
    assert visitor.state["number"] == before


@needs_server
def test_a_move_made_offline_outlives_the_screen_and_the_page(visit):
    visitor = visit().open_table(5, 5)
    address, release = visitor.page.url, hold(visitor, "**/moves")
    visitor.put((2, 2))
    visitor.navigate("My games")
    visitor.sees("The server does not answer")
    visitor.page.reload()
    release()

    expect(visitor.page.get_by_text("The server does not answer")).to_have_count(0)
    visitor.page.goto(address)
    visitor.shows_moves(1)


@pytest.mark.parametrize("across", [0.05, 0.5, 0.95])
def test_a_double_tap_on_confirm_gives_up_no_capture(visit, across):
    visitor = visit(PHONE).open_table(7, 7, ALMOST_TWO_RINGS, lines="by-hand")
    visitor.point_at((2, 1))
    box = visitor.button("Confirm").bounding_box()
    finger = box["x"] + across * box["width"], box["y"] + box["height"] / 2

    visitor.page.touchscreen.tap(*finger)
    under_it = visitor.button("Enclose").bounding_box()

    assert under_it["x"] < finger[0] < under_it["x"] + under_it["width"]


def test_a_double_click_passes_for_one_player(visit):
    visitor = visit().open_table(5, 5, rules="sport", passing=True)
    visitor.press("Pass")
    visitor.shows_moves(1)
    visitor.page.mouse.down(click_count=2)
    visitor.page.mouse.up(click_count=2)
    visitor.play((2, 2))

    assert [move["action"] for move in visitor.state["moves"]] == ["pass", "dot"]


def test_an_aim_does_not_survive_undo(visit):
    visitor = visit(PHONE).open_table(5, 5, [(0, 0)])
    visitor.point_at((2, 2))
    expect(visitor.button("Confirm")).to_be_visible()
    visitor.press("Undo")
    visitor.shows_moves(0)

    expect(visitor.button("Confirm")).to_have_count(0)


def test_the_keyboard_keeps_its_place_after_enclose_and_ground(visit):
    visitor = open_turn(visit())
    visitor.page.keyboard.press("Tab")
    visitor.button("Enclose").press("Enter")
    expect(visitor.board).to_be_focused()

    visitor.open_table(5, 5, [(2, 2), (0, 0)], rules="sport")
    visitor.button("Ground").press("Enter")
    visitor.sees("Grounding gives up 1 dot")
    visitor.page.keyboard.press("Tab")
    expect(visitor.button("Ground and end")).to_be_focused()
    visitor.page.keyboard.press("Enter")
    expect(visitor.page.get_by_role("region", name="Result")).to_be_focused()


def test_enclose_is_in_view_in_landscape_with_six_players(visit):
    others = [(x, y) for y in (5, 7) for x in (0, 2, 4, 6, 8)]
    moves = [(0, 0), *others[:5], (1, 0), *others[5:]]
    visitor = visit(LANDSCAPE).open_table(9, 9, moves, players=6, lines="by-hand")
    visitor.put((0, 1))

    expect(visitor.button("Enclose")).to_be_in_viewport(ratio=1)


def test_a_card_has_room_for_its_text_in_landscape(visit):
    page = visit(LANDSCAPE).open_table(5, 5).page
    card, *parts = (
        page.locator(name).first.bounding_box() for name in (".player", ".who", ".figure")
    )

    assert card["height"] - max(part["height"] for part in parts) >= 10


def test_a_phone_shows_the_clock_and_the_seats_status(visit):
    clock = {"kind": "delay", "seconds": 600, "delay": 100}
    visitor = visit(PHONE).open_table(5, 5, [(0, 0)], clock=clock)

    expect(visitor.page.get_by_role("timer")).to_have_text(["10:00", re.compile(r"^10:00 \+\d\d$")])
    visitor.sees("To move")
    visitor.check_screen()


@needs_server
def test_a_clock_stands_still_while_the_server_is_away(visit):
    visitor = visit().open_table(5, 5, [(0, 0)], clock={"kind": "fischer", "seconds": 600})
    visitor.meets_refusals = True
    visitor.page.clock.install()
    visitor.context.set_offline(True)
    visitor.sees("The link to the server is lost")
    shown = visitor.page.get_by_role("timer").last.inner_text()

    visitor.page.clock.fast_forward(120_000)

    expect(visitor.page.get_by_role("timer").last).to_have_text(shown)


def test_a_decided_game_ends_in_one_press_and_suggests_the_next_level(visit):
    wall = [[0, [x, y]] for x in range(4) for y in range(5)]
    visitor = visit(PHONE).open_table(6, 5, setup=wall, seats=[{}, COMPUTER])
    visitor.sees("You win, whatever is played now")
    visitor.check_screen()

    visitor.press("Finish now")
    # The new button lies under the same finger, where a quick tap would count as a double one.
    visitor.button("Try level 2").press("Enter")

    visitor.sees("Computer, level 2")
    assert visitor.state["status"] == "live"


def test_either_player_at_one_device_can_resign(visit):
    visitor = visit().open_table(5, 5)
    visitor.press("Resign")
    visitor.press("Resign as Red")

    visitor.sees("Blue wins")
    visitor.sees("Resigned")


def test_a_name_cannot_turn_round_the_words_after_it(visit):
    visitor = visit().open_table(5, 5, seats=[{"name": "Ann\u202e"}, {}])
    visitor.api(f"games/{visitor.state['id']}/actions", {"action": "resign", "seat": 1})

    visitor.sees("Ann wins")
    assert "\u202e" not in visitor.page.locator("main").inner_text()
