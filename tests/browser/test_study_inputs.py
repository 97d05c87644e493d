"""The study board on a slow link: each input counts, in order and once, and outlasts a reload."""

import json
from random import Random

import pytest
from playwright.sync_api import expect

from kropki.records.files import read_record
from tests.browser.hosts import needs_server
from tests.browser.test_study import BRANCHED, studying

SHORT = "(;GM[40]SZ[9]RU[russian];B[cc]C[first];W[dd])"
# Blue's dot on (2, 1) closes a ring around (1, 1).
CLOSING = [(1, 0), (1, 1), (0, 1), (5, 5), (1, 2), (6, 6)]


def record_text(points, rules="paper", players=("", ""), **more):
    moves = [{"player": n % len(players), "point": point} for n, point in enumerate(points)]
    heading = {"format": "kropki", "version": 1, "width": 9, "height": 9, "rules": rules}
    return json.dumps(heading | {"players": [{"name": n} for n in players], "moves": moves} | more)


class HeldRequests:
    """Lets no request of the study board through until it is released."""

    def __init__(self, visitor):
        self.held, self.holding = [], True
        visitor.waits_for_the_board()
        visitor.page.route("**/page/study/**", self.intercept)

    def intercept(self, route):
        self.held.append(route) if self.holding else route.continue_()

    def release(self):
        self.holding = False
        for route in self.held:
            route.continue_()


def saved_lines(visitor, folder):
    record = read_record(visitor.save("Kropki record", folder))
    return [[(step.move.point, step.comment) for step in line.steps] for line in record.lines]


def comment_box(visitor):
    return visitor.page.get_by_label("Comment")


def reload(visitor):
    visitor.page.once("dialog", lambda leaving: leaving.accept())
    visitor.page.reload()


@needs_server
def test_dots_comments_and_steps_keep_their_order_while_no_answer_comes(visit, tmp_path):
    visitor = studying(visit(), SHORT)
    link = HeldRequests(visitor)

    visitor.put((5, 5))
    visitor.put((6, 6))
    comment_box(visitor).press_sequentially("fourth")
    visitor.put((7, 7))
    visitor.put((7, 7))
    visitor.sees("Move 5 · Blue: 8-2")
    expect(visitor.board).to_have_attribute("data-dots", "5")
    visitor.press("One move back")
    visitor.press("One move back")
    visitor.put((0, 0))
    link.release()

    main = [((2, 2), "first"), ((3, 3), ""), ((5, 5), ""), ((6, 6), "fourth"), ((7, 7), "")]
    assert saved_lines(visitor, tmp_path) == [main, [((0, 0), "")]]
    visitor.shows_moves(4)


@needs_server
def test_a_dot_that_is_refused_late_takes_nothing_else_with_it(visit, tmp_path):
    visitor = studying(visit(), record_text([(1, 0), (5, 5), (0, 1), (6, 6), (1, 2), (7, 7)]))
    visitor.meets_refusals = True
    link = HeldRequests(visitor)

    visitor.put((2, 1))
    comment_box(visitor).fill("closed")
    visitor.put((1, 1))
    comment_box(visitor).fill("inside")
    visitor.put((8, 8))
    link.release()

    expect(visitor.page.get_by_role("alert")).to_contain_text("territory")
    assert saved_lines(visitor, tmp_path)[0][6:] == [((2, 1), "closed\ninside"), ((8, 8), "")]
    visitor.sees("Move 8 · Red: 9-1")


@needs_server
@pytest.mark.parametrize("status", [None, 500, 502])
def test_one_failed_request_of_each_kind_loses_nothing(visit, status):
    visitor = visit()
    visitor.meets_refusals = True
    for kind in ("open*", "move", "frames?known=0", "frames?known=3"):
        visitor.page.route(
            f"**/page/study/{kind}",
            lambda route: route.fulfill(status=status, body="") if status else route.abort(),
            times=1,
        )

    studying(visitor, SHORT).play((5, 5))

    visitor.sees("Move 3 · Blue: 6-4")
    expect(visitor.page.get_by_role("alert")).to_have_count(0)


@needs_server
def test_positions_that_were_refused_can_be_asked_for_again(visit):
    visitor = studying(visit())
    visitor.meets_refusals = True
    refusal = {"status": 401, "json": {"code": "no_identity"}}
    visitor.page.route("**/frames?*", lambda route: route.fulfill(**refusal), times=1)

    visitor.press("Red: 1-9, in a variation")
    visitor.press("Try again")

    visitor.shows_moves(2)


@needs_server
def test_dots_that_wait_outlast_a_reload(visit, tmp_path):
    visitor = studying(visit(), SHORT)
    visitor.meets_refusals = True
    link = HeldRequests(visitor)
    visitor.put((5, 5))
    comment_box(visitor).fill("third")
    visitor.put((6, 6))

    link.holding = False
    reload(visitor)

    visitor.shows_moves(4)
    assert saved_lines(visitor, tmp_path)[0][2:] == [((5, 5), "third"), ((6, 6), "")]


def test_a_study_past_the_quota_of_session_storage_outlasts_a_reload(visit, tmp_path):
    long = "word\n" * 1_200_000
    (path := tmp_path / "large.sgf").write_text(SHORT.replace("first", long))
    visitor = visit().go()
    visitor.open_file(path)
    visitor.play((5, 5))
    comment_box(visitor).fill("kept")

    reload(visitor)

    expect(comment_box(visitor)).to_have_value("kept")
    (main,) = saved_lines(visitor, tmp_path)
    assert [comment.strip() for _, comment in main] == [long.strip(), "", "kept"]


def test_changes_past_the_quota_outlast_a_reload(visit):
    visitor = studying(visit(), SHORT)
    visitor.waits_for_the_board()
    visitor.page.evaluate("""() => {
      for (let size = 2 ** 22, n = 0; size >= 1; size /= 2)
        try { sessionStorage.setItem(n++, "x".repeat(size)); } catch {}
    }""")
    comment_box(visitor).fill("long " * 1000)
    visitor.play((5, 5))

    reload(visitor)

    visitor.press("One move back")
    expect(comment_box(visitor)).to_have_value("long " * 1000)


def test_a_browser_that_cannot_keep_the_study_says_so(visit):
    visitor = visit()
    visitor.page.add_init_script("indexedDB.open = () => { throw new DOMException('denied'); }")

    studying(visitor, SHORT).sees("This browser cannot keep the study")


def test_each_tab_keeps_its_own_study(visit):
    visitor = studying(visit(), SHORT)
    comment_box(visitor).fill("mine")
    first, visitor.page = visitor.page, visitor.context.new_page()
    visitor.board = visitor.page.get_by_role("application")
    studying(visitor, BRANCHED).sees("Move 3")

    visitor.page = first
    reload(visitor)

    expect(comment_box(visitor)).to_have_value("mine")


def test_presses_between_two_renders_all_step(visit):
    visitor = studying(visit(), record_text(CLOSING))

    visitor.button("One move back").evaluate("(b) => { for (const _ of 'four') b.click(); }")

    visitor.shows_moves(2)


def test_no_button_acts_past_an_open_turn_which_outlasts_a_reload(visit, tmp_path):
    visitor = studying(visit(), record_text(CLOSING, "territory"))
    visitor.put((2, 1))
    visitor.button("Enclose").wait_for()
    comment_box(visitor).fill("the ring")

    for name in ("Save", "Play on from here", "Blue: 2-7"):
        visitor.press(name)
        visitor.sees("A turn is still open")
        expect(visitor.page.get_by_role("dialog")).to_have_count(0)
        visitor.press("Close")
    reload(visitor)
    visitor.press("Enclose")

    expect(visitor.scores).to_have_text(["1", "0"])
    assert saved_lines(visitor, tmp_path)[0][5:] == [((6, 6), ""), ((2, 1), "the ring")]


@needs_server
def test_a_dot_waits_behind_a_turn_that_opens_late(visit, tmp_path):
    visitor = studying(visit(), record_text(CLOSING, "territory"))
    link = HeldRequests(visitor)
    visitor.put((2, 1))
    visitor.put((8, 8))
    link.release()

    visitor.button("Enclose").wait_for()
    visitor.drag((1, 0), (2, 1), (1, 2), (0, 1), (1, 0))

    visitor.sees("Move 8 · Red: 9-1")
    expect(visitor.scores).to_have_text(["1", "0"])


def test_a_cancelled_turn_leaves_the_record_as_it_was(visit, tmp_path):
    visitor = studying(visit(), record_text(CLOSING, "territory"))
    visitor.put((2, 1))
    comment_box(visitor).fill("no")
    visitor.press("Cancel")

    assert saved_lines(visitor, tmp_path) == [[(point, "") for point in CLOSING]]


@needs_server
@pytest.mark.parametrize("seed", [1, 2])
def test_a_held_link_gives_the_same_study_as_a_fast_one(visit, tmp_path, seed):
    def studied(*, held):
        random, visitor = Random(seed), studying(visit(), BRANCHED)
        link = HeldRequests(visitor)
        link.holding = held
        points = [(x, y) for x in (0, 1, 8) for y in (0, 1, 8)] + [(6, 2), (2, 6)]
        for number in range(30):
            kind = random.choice(["dot", "dot", "comment", "ArrowLeft", "ArrowRight", "ArrowUp"])
            if kind == "dot":
                visitor.put(random.choice(points))
            elif kind == "comment":
                comment_box(visitor).fill(f"note {number}")
                comment_box(visitor).blur()
            else:
                visitor.page.keyboard.press(kind)
            if not held:
                expect(visitor.button("Play on from here")).to_be_enabled()
        link.release()
        return saved_lines(visitor, tmp_path)

    assert studied(held=True) == studied(held=False)
