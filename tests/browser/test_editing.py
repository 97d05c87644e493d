"""Editing a study: a set-up, marks, variations, the game's details and a review's remarks."""

import pytest
from playwright.sync_api import expect

from kropki.records.files import read_record
from kropki.records.marks import Mark, marks_at
from kropki.records.record import Address
from kropki.records.replay import position
from tests.app.studies.test_editing import RING
from tests.app.studies.test_study import TERRITORY
from tests.browser.hosts import needs_server, on_both_hosts
from tests.browser.test_study import studying
from tests.browser.test_study_coach import marked_pixels, reviewed
from tests.browser.test_study_inputs import CLOSING, HeldRequests, comment_box, record_text
from tests.browser.visitor import DESKTOP, PHONE

AWKWARD = "a]\\:<b>"
RESIGNED = (
    "(;GM[40]SZ[9]RU[russian]PB[Ann]PW[Bob]EV[Spring Cup]DT[2024-05-01]RE[B+Resign]"
    ";B[cc](;W[dd];B[ee]C[main])(;W[aa]TR[aa](;B[bb]C[side])(;B[gg])))"
)


def lines_of(record):
    return [[step.move.point or step.move.action for step in line.steps] for line in record.lines]


def set_up_a_ring(visitor):
    """Blue's ring, and only then Red's dot inside it."""
    visitor.go("studies").press("New position")
    visitor.page.get_by_label("Width").fill("9")
    visitor.page.get_by_label("Height").fill("7")
    visitor.press("Set it up")
    for point in [(1, 0), (0, 1), (2, 1), (1, 2), (6, 6)]:
        visitor.put(point)
    visitor.press("Start dots: Red")
    visitor.put((1, 1))
    visitor.press("Erase start dots")
    visitor.point_at((6, 6))
    visitor.page.get_by_label("To move").select_option(label="Red")
    expect(visitor.page.locator(".player[aria-current=true]")).to_contain_text("Red")
    visitor.sees("1 captured")


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_position_is_set_up_marked_described_and_saved(visit, tmp_path, device):
    visitor = visit(device)
    set_up_a_ring(visitor)

    for tool, points in (("Circle", [(4, 4), (5, 4), (5, 4)]), ("Arrow", [(4, 1), (7, 3)])):
        visitor.press(tool)
        for point in points:
            visitor.point_at(point)
    visitor.press("Label")
    visitor.point_at((2, 5))
    visitor.page.get_by_label("Letter, number or word").fill(AWKWARD)
    visitor.point_at((6, 5))
    visitor.press("Play moves")
    visitor.play((3, 3))
    visitor.page.get_by_text("Game details").click()
    for name in ("Name of player 1", "Event"):
        visitor.page.get_by_label(name).fill(AWKWARD)
    visitor.page.get_by_label("Date").fill("2024-05-01")
    visitor.page.get_by_label("Result").select_option(label=f"Red wins · {AWKWARD} resigns")
    visitor.check_screen()
    visitor.sees("All changes are saved")
    visitor.page.evaluate("sessionStorage.clear()")
    visitor.page.reload()

    for choice in ("SGF", "Kropki record"):
        record = read_record(visitor.save(choice, tmp_path))
        game = position(record)
        assert (len(record.settings.setup), record.settings.first) == (5, 1)
        assert (game.sheet.captured[0], game.outcome.winners) == (1, (1,))
        assert (record.settings.names[0], record.sgf["DT"]) == (AWKWARD, ["2024-05-01"])
        assert set(marks_at(record, Address(0, 0))) == {
            Mark("circle", (4, 4)),
            Mark("arrow", (4, 1), to=(7, 3)),
            Mark("label", (2, 5), "A"),
            Mark("label", (6, 5), AWKWARD),
        }


@on_both_hosts
def test_variations_are_promoted_and_deleted_and_each_edit_is_undone(visit, host, tmp_path):
    visitor = studying(visit(PHONE if host == "server" else DESKTOP), RESIGNED)
    keys = visitor.page.keyboard
    visitor.sees("Spring Cup · 2024-05-01")
    visitor.press("Bob: 1-9, in a variation")
    visitor.press("Edit")

    visitor.press("Promote")
    promoted = read_record(visitor.save("SGF", tmp_path))
    assert lines_of(promoted) == [[(2, 2), (0, 0), (1, 1)], [(3, 3), (4, 4), "resign"], [(6, 6)]]
    assert (promoted.main_line[1].sgf, promoted.main_line[2].comment) == ({"TR": ["aa"]}, "side")
    assert position(promoted).outcome is None

    visitor.press("Delete move")
    visitor.sees("Move 1 · Ann: 3-7")
    for key in ("Control+z", "Control+z", "Control+Shift+z", "Control+z"):
        keys.press(key)
    expect(visitor.button("Undo")).to_be_disabled()
    restored = read_record(visitor.save("SGF", tmp_path))
    assert (lines_of(restored)[0][-1], restored.sgf["RE"]) == ("resign", ["B+Resign"])

    visitor.meets_refusals = True
    keys.press("Home")
    visitor.press("Start dots: Bob")
    visitor.board.scroll_into_view_if_needed()
    visitor.put((3, 3))
    visitor.sees("not done (move 2: there is already a dot on 4-6)")
    keys.press("End")
    visitor.press("Set up from this position")
    expect(visitor.page.get_by_label("To move")).to_have_value("1")
    start = read_record(visitor.save("Kropki record", tmp_path))
    assert (len(start.settings.setup), lines_of(start)) == (3, [[]])


@needs_server
def test_on_a_phone_each_note_is_a_step_away_and_it_and_the_tools_are_in_view(visit):
    visitor = studying(visit(PHONE), RESIGNED)
    for text in ("side", "main", ""):
        visitor.press("Previous note")
        expect(comment_box(visitor)).to_have_value(text)
    visitor.sees("Move 2 · Bob: 1-9")
    expect(visitor.button("Previous note")).to_be_disabled()
    visitor.press("Next note")
    expect(comment_box(visitor)).to_have_value("main")

    assert visitor.page.evaluate("scrollY") == 0
    expect(comment_box(visitor)).to_be_in_viewport(ratio=1)
    visitor.press("Edit")
    expect(visitor.button("Promote")).to_be_in_viewport(ratio=1)
    visitor.check_screen()


@needs_server
def test_a_set_up_starts_with_its_rings_and_their_dots_can_be_erased(visit):
    visitor = studying(visit(), f"(;GM[40]SZ[9]{TERRITORY}{RING})")
    visitor.press("Edit")
    visitor.press("Set up from this position")
    visitor.sees("The start")
    visitor.press("To the start")
    expect(visitor.scores.first).not_to_have_text("0")
    expect(visitor.button("Delete move")).to_be_disabled()

    visitor.press("Erase start dots")
    visitor.point_at((1, 0))

    expect(visitor.scores.first).to_have_text("0")
    visitor.sees("All changes are saved")


@needs_server
def test_edits_show_before_any_answer_by_mouse_and_keyboard(visit, tmp_path):
    visitor = studying(visit(), record_text([], width=60, height=40))
    keys, link = visitor.page.keyboard, HeldRequests(visitor)
    visitor.press("Edit")
    visitor.press("Start dots: Red")
    visitor.put((5, 5))
    visitor.press("Arrow")
    visitor.drag((50, 5), (58, 5))
    visitor.board.focus()
    for key in ("ArrowDown", "Enter", "Shift+ArrowDown", "Enter"):
        keys.press(key)

    assert all(marked_pixels(visitor, point) for point in [(5, 5), (54, 5), (5, 8)])
    link.release()
    record = read_record(visitor.save("Kropki record", tmp_path))
    arrows = [(mark.point, mark.to) for mark in marks_at(record, Address(0, 0))]
    assert arrows == [((50, 5), (58, 5)), ((5, 6), (5, 11))]


@needs_server
def test_a_review_is_added_to_the_study_once(visit, tmp_path):
    line = [{"player": 1, "point": [7, 1]}, {"player": 0, "point": [7, 2]}]
    visitor = reviewed(visit(PHONE), record_text(CLOSING), depth=3, line=line)

    visitor.press("Add to the study")
    visitor.press("One move forward")

    expect(comment_box(visitor)).to_have_value("Points lost: 3. Better was 8-8.")
    expect(visitor.button("Added as comments")).to_be_disabled()
    for choice in ("SGF", "Kropki record"):
        record = read_record(visitor.save(choice, tmp_path))
        assert lines_of(record)[1:] == [[(7, 1), (7, 2)]]
        assert record.main_line[3].comment == "Points lost: 3. Better was 8-8."
