"""The review and the overlays on the study board, and the ways from it to a table."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import needs_server
from tests.browser.test_study import studying
from tests.browser.test_study_inputs import CLOSING, HeldRequests, record_text, reload
from tests.browser.visitor import PHONE

# Red moves twice at the end.
UNEVEN = "(;GM[40]SZ[9]RU[russian]PB[Computer, level 1]PW[Ann];B[cc];W[dd];W[ff])"
LANDSCAPE = PHONE | {"viewport": {"width": 844, "height": 390}}


def reviewed(visitor, text, depth=2, player=1, line=()):
    """Review with a mocked report, since the engine's own depends on the time that it gets."""
    players = len(json.loads(text)["players"]) if text.startswith("{") else 2
    mistake = {"number": depth + 1, "depth": depth, "player": player, "loss": 3, "reason": None}
    report = {
        "done": True,
        "progress": 1,
        "curve": [[at, [at] + [0.5] * (players - 1)] for at in range(1, depth + 2)],
        "mistakes": [mistake | {"move": [5, 5], "best": [7, 1], "line": line}],
    }
    visitor.page.route("**/page/study/review*", lambda route: route.fulfill(json={"key": "k"}))
    visitor.page.route("**/page/reviews/k", lambda route: route.fulfill(json=report))
    studying(visitor, text).press("Review the game")
    visitor.page.locator(".mistakes button").click()
    visitor.shows_moves(depth)
    return visitor


def marked_pixels(visitor, point):
    """How much the upper canvas, which holds the marks, has drawn around a point."""
    left, top, scale = visitor.camera
    box = [left + (point[0] - 0.5) * scale, top + (point[1] - 0.5) * scale, scale, scale]
    return visitor.board.locator("canvas").last.evaluate(
        """async (canvas, box) => {
          await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
          const scaled = box.map((n) => n * devicePixelRatio);
          const pixels = canvas.getContext("2d").getImageData(...scaled);
          return pixels.data.filter((value, n) => n % 4 === 3 && value).length;
        }""",
        box,
    )


def switch_on(visitor, layer):
    visitor.page.get_by_text("Overlays").click()
    visitor.page.get_by_label(layer).check()


def levels_at_the_table(visitor):
    visitor.page.wait_for_url("**/#/game/*")
    return [seat["level"] for seat in visitor.state["seats"]]


@needs_server
@pytest.mark.parametrize("ending", ["ground", "resign"])
def test_a_game_that_has_ended_shows_no_estimate(visit, ending):
    record = json.loads(record_text([(0, 0), (4, 4), (0, 1), (5, 5)], "sport"))
    record["moves"].append({"player": 0, "action": ending})
    visitor = reviewed(visit(), json.dumps(record), depth=3)
    visitor.sees("Expected:")

    visitor.page.keyboard.press("End")
    visitor.sees("No estimate for this position.")


@needs_server
def test_on_a_phone_a_mistake_leads_back_to_the_board(visit):
    expect(reviewed(visit(), UNEVEN).button("Show on the sheet")).to_have_count(0)
    visitor = reviewed(visit(PHONE), UNEVEN)
    visitor.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(visitor.board).not_to_be_in_viewport(ratio=1)

    visitor.press("Show on the sheet")

    expect(visitor.board).to_be_in_viewport(ratio=1)


@needs_server
def test_a_variation_shows_no_estimate_of_the_main_line(visit):
    visitor = reviewed(visit(), record_text(CLOSING), depth=3)
    expected = visitor.page.get_by_text("Expected:")
    expect(expected).to_contain_text("3")

    visitor.play((8, 8))
    visitor.sees("outside the reviewed game")
    expect(expected).to_have_count(0)

    visitor.press("One move back")
    expect(expected).to_contain_text("3")
    visitor.sees("Try again from here")


@needs_server
def test_dots_in_danger_stay_beside_the_marks_of_a_review(visit):
    visitor = reviewed(visit(), record_text(CLOSING), depth=5)
    assert marked_pixels(visitor, (1, 1)) == 0

    switch_on(visitor, "Dots in danger")
    visitor.hears("In danger: 2-8")

    assert marked_pixels(visitor, (1, 1)) > 0
    assert marked_pixels(visitor, (5, 5)) > 0
    visitor.sees("One move could enclose it.")
    visitor.check_screen()


@needs_server
@pytest.mark.parametrize("rules", ["russian", "Punish=0,Holes=1,AddTurn=0,MustSurr=0,MinArea=0"])
def test_trying_again_keeps_the_level_and_the_turn(visit, tmp_path, rules):
    visitor = reviewed(visit(), UNEVEN.replace("russian", rules))
    expect(visitor.page.locator(".player[aria-current=true]")).to_contain_text("Ann")

    visitor.press("Try again from here")

    assert levels_at_the_table(visitor) == [1, None]
    assert visitor.state["turn"] == 1
    before = len(visitor.state["moves"])
    visitor.put((7, 1))
    visitor.shows_moves(before + 2)
    visitor.open_file(visitor.save("SGF", tmp_path))
    visitor.page.wait_for_url("**/#/study")
    visitor.press("One move back")
    visitor.sees("Ann: 8-8")
    expect(visitor.page.get_by_role("alert")).to_have_count(0)


@needs_server
def test_playing_on_keeps_each_computers_level_and_makes_one_game(visit):
    names = ("Computer, level 2", "Ann", "Computer, level 1")
    visitor = studying(visit(), record_text(CLOSING[:4], players=names))
    link = HeldRequests(visitor)

    visitor.press("Play on from here")
    visitor.button("Play as").dblclick()
    link.release()

    assert levels_at_the_table(visitor) == [2, None, 1]
    assert visitor.state["turn"] == 1
    visitor.go("games")
    expect(visitor.page.locator("a[href^='#/game/']")).to_have_count(1)


def test_a_dot_on_the_study_board_is_that_of_the_records_next_mover(visit):
    visitor = studying(visit(), UNEVEN.replace("Ann", ""))
    visitor.press("One move back")
    visitor.shows_moves(2)

    visitor.play((0, 0))

    visitor.sees("Move 3 · Red: 1-9")


@needs_server
def test_a_review_is_still_going_on_coming_back_until_it_is_stopped(visit):
    visitor = visit()
    report = {"done": False, "progress": 0.5, "curve": [[1, [1, 0]]], "mistakes": []}
    polls = []
    visitor.page.route("**/page/reviews/*", lambda route: polls.append(route))
    studying(visitor, record_text(CLOSING))
    with visitor.page.expect_request("**/page/reviews/*"):
        visitor.press("Review the game")
    visitor.button("Stop").wait_for()
    polls[0].fulfill(json=report)
    expect(visitor.page.get_by_role("progressbar")).to_have_attribute("value", "0.5")
    visitor.sees("The figures are provisional")

    visitor.navigate("Learn")
    visitor.page.go_back()

    expect(visitor.page.get_by_role("progressbar")).to_have_attribute("value", "0.5")
    with visitor.page.expect_response("**/stop") as stopped:
        visitor.press("Stop")
    assert stopped.value.status == 204
    reload(visitor)
    expect(visitor.button("Go on")).to_be_visible()


def test_a_finished_game_shows_its_owners(visit):
    text = "(;GM[40]SZ[9]RU[russian]RE[B+R];B[ba];W[bb];B[ab];W[ff];B[bc];W[gg];B[cb];W[hh];B[ia])"
    visitor = studying(visit(), text)
    assert marked_pixels(visitor, (1, 1)) == 0

    switch_on(visitor, "Likely owner")

    visitor.sees("final owner")
    assert marked_pixels(visitor, (1, 1)) > 0


def test_the_arrows_step_after_an_overlay_is_ticked(visit):
    visitor = studying(visit(), record_text(CLOSING))
    switch_on(visitor, "Links")

    visitor.page.keyboard.press("ArrowLeft")

    visitor.shows_moves(5)


@pytest.mark.parametrize("device", [PHONE, LANDSCAPE], ids=["portrait", "landscape"])
@pytest.mark.parametrize("screen", ["study", "finished table"])
def test_the_answer_to_why_is_in_view_on_a_phone(visit, device, screen):
    visitor = visit(device)
    if screen == "study":
        studying(visitor, record_text(CLOSING, players=[""] * 4))
    else:
        visitor.open_table(9, 9, CLOSING, players=4)
        visitor.api(f"games/{visitor.state['id']}/actions", {"action": "finish"})
        visitor.button("Review the game").wait_for()
    visitor.page.get_by_text("Overlays").tap()
    visitor.button("Why was that").tap()

    visitor.page.wait_for_timeout(500)  # A tap within a moment of another would be a double tap.
    visitor.page.touchscreen.tap(*visitor.pixel((1, 1)))

    expect(visitor.page.get_by_text("2-8").first).to_be_in_viewport(ratio=1)
    expect(visitor.button("Close")).to_be_in_viewport(ratio=1)
