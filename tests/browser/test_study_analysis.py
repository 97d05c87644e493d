"""Live analysis on the study board."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import needs_server, on_both_hosts
from tests.browser.test_study import studying
from tests.browser.test_study_coach import UNEVEN, marked_pixels, reviewed
from tests.browser.test_study_inputs import record_text, reload
from tests.browser.visitor import DESKTOP, PHONE

RING = [(2, 2), (3, 2), (4, 2), (1, 3), (5, 3), (2, 4), (4, 4)]
INSIDE = [(2, 3), (3, 3), (4, 3), (3, 5), (8, 0), (8, 8), (0, 8)]
GAP = (3, 4)
FIGHT = record_text([p for pair in zip(RING, INSIDE, strict=True) for p in pair], "paper-captures")
"""Blue, on turn, captures three dots on the gap, which people call 4-5."""
ROUTE = "**/page/study/analysis*"


def switch(visitor):
    return visitor.page.get_by_role("checkbox", name="Analysis")


def choice(visitor, name):
    return visitor.page.get_by_role("list", name="The best moves").get_by_label(re.compile(name))


def findings(*line, visits=1, seconds=1):
    steps = [{"point": point, "player": number % 2} for number, point in enumerate(line)]
    best = {"point": line[0], "lead": 2.5, "win": 0.75, "line": steps}
    found = {"win": [0.7, 0.3], "grounds": False, "visits": visits, "choices": [best]}
    return {"status": "found", "seconds": seconds, **found}


class Slices:
    """The test answers each request for a slice itself."""

    def __init__(self, visitor):
        self.page, self.asked = visitor.page, []
        self.page.route(ROUTE, lambda route: self.asked.append(route))

    def next(self):
        for _ in range(1500):
            if self.asked:
                return self.asked.pop(0)
            self.page.wait_for_timeout(20)
        pytest.fail("the page asked for no slice")


@on_both_hosts
def test_the_engine_finds_a_capture_and_goes_on_after_it_is_played(visit):
    visitor = studying(visit(), FIGHT)
    switch(visitor).check()
    capture = choice(visitor, r"^1\. 4-5: lead \+\d.*chance to win \d+%")
    expect(capture).to_be_visible(timeout=120_000)
    expect(visitor.board).to_have_attribute("data-best", re.compile("^3,4"))

    capture.click()
    visitor.shows_moves(15)
    visitor.page.mouse.move(0, 0)
    visitor.sees("Red to move: lead and chance to win")
    expect(choice(visitor, r"^1\. .*lead −")).to_be_visible()

    switch(visitor).uncheck()
    expect(visitor.board).to_have_attribute("data-best", "")


@needs_server
def test_a_reviews_better_move_stays_marked_and_a_large_lead_fits_its_box(visit):
    better, reply = (7, 1), (1, 7)
    line = [{"point": better, "player": 1}, {"point": reply, "player": 0}]
    visitor, found = reviewed(visit(), UNEVEN, line=line), findings((4, 7), seconds=20)
    found["choices"][0]["lead"] = 165.3
    visitor.page.route(ROUTE, lambda route: route.fulfill(json=found))

    switch(visitor).check()

    expect(choice(visitor, r"^1\. ").locator("strong")).to_have_text("+165")
    assert marked_pixels(visitor, better)
    assert not marked_pixels(visitor, reply)


@needs_server
@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_pointing_shows_a_line_and_a_press_plays_it(visit, device):
    visitor = studying(visit(device), FIGHT)
    reply = (7, 6)

    def answer(route):
        is_first = len(route.request.post_data_json["record"]["moves"]) == 14
        route.fulfill(json=findings(GAP if is_first else (6, 1), reply, seconds=20))

    visitor.page.route(ROUTE, answer)
    switch(visitor).check()
    best = choice(visitor, r"^1\. 4-5: lead \+2.5, chance to win 75%")
    best.wait_for()
    visitor.check_screen()
    assert marked_pixels(visitor, GAP)
    assert not marked_pixels(visitor, reply)

    # A finger cannot hover, so its first tap points.
    visitor.point_at(GAP) if visitor.touch else visitor.page.mouse.move(*visitor.pixel(GAP))
    assert marked_pixels(visitor, reply)
    visitor.point_at(GAP)
    visitor.shows_moves(15)

    reload(visitor)
    visitor.shows_moves(15)
    best = choice(visitor, r"^1\. 7-8")
    best.tap() if visitor.touch else best.press("Shift")
    visitor.sees("7-8 and 8-3")
    assert marked_pixels(visitor, reply)
    visitor.shows_moves(15)
    best.tap() if visitor.touch else best.press("Enter")
    visitor.shows_moves(16)


@needs_server
def test_a_second_tap_plays_only_the_move_that_the_first_has_shown(visit):
    visitor = studying(visit(PHONE), FIGHT)
    slices = Slices(visitor)
    switch(visitor).check()
    slices.next().fulfill(json=findings(GAP))
    choice(visitor, r"^1\. 4-5").tap()
    visitor.sees("The line: 4-5")

    overtaken = findings((6, 6), visits=2, seconds=20)
    overtaken["choices"] += findings(GAP)["choices"]
    slices.next().fulfill(json=overtaken)
    visitor.page.wait_for_timeout(500)  # A tap within a moment of another would be a double tap.
    choice(visitor, r"^1\. 7-3").tap()
    visitor.sees("The line: 7-3")
    choice(visitor, r"^2\. 4-5").tap()
    visitor.sees("The line: 4-5")
    choice(visitor, r"^2\. 4-5").tap()
    visitor.sees("Move 15 · Blue: 4-5")


@needs_server
def test_no_dot_is_marked_as_best_where_grounding_is(visit):
    visitor = studying(visit(), FIGHT)
    slices = Slices(visitor)
    switch(visitor).check()
    slices.next().fulfill(json=findings(GAP) | {"grounds": True})

    visitor.sees("Blue: the best is to ground now.")
    expect(visitor.board).to_have_attribute("data-best", "")
    expect(choice(visitor, "4-5")).to_have_count(0)


@needs_server
def test_a_step_drops_the_old_search_and_every_pause_has_a_way_on(visit):
    visitor = studying(visit(), FIGHT)
    visitor.meets_refusals = True
    slices = Slices(visitor)
    switch(visitor).check()
    slices.next().fulfill(json=findings(GAP))
    expect(visitor.board).to_have_attribute("data-best", "3,4")
    slices.next().fulfill(json=findings((6, 6), visits=2))
    expect(visitor.board).to_have_attribute("data-best", "6,6")

    old = slices.next()
    visitor.page.keyboard.press("ArrowLeft")
    expect(visitor.board).to_have_attribute("data-best", "")
    new = slices.next()
    assert new.request.url.endswith("done=0")
    assert len(new.request.post_data_json["record"]["moves"]) == 13

    with visitor.page.expect_request_finished(lambda request: request == old.request):
        old.fulfill(json=findings(GAP, visits=3))
    new.fulfill(status=429, json={"code": "too_fast"})
    visitor.sees("games come first")
    expect(visitor.board).to_have_attribute("data-best", "")
    slices.next().fulfill(status=403, json={"code": "rated"})
    expect(visitor.page.get_by_role("alert")).to_contain_text("rated")
    visitor.press("Try again")
    slices.next().fulfill(json=findings(GAP))
    slices.next().fulfill(json={"status": "replaced"})
    visitor.sees("another tab is analysing")
    visitor.press("Think longer")
    slices.next().fulfill(json=findings((6, 6), visits=2, seconds=20))
    expect(visitor.board).to_have_attribute("data-best", "6,6")
    expect(visitor.button("Think longer")).to_be_visible()
    assert slices.asked == []
