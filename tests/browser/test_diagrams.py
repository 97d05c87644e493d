"""A diagram is cropped, numbered and captioned in the page, and saved as it is previewed."""

from xml.etree import ElementTree

from playwright.sync_api import expect

from kropki.records.files import read_record, render
from kropki.records.pictures.diagram import Diagram
from kropki.records.record import Address
from kropki.rules.point import Point
from tests.browser.hosts import on_both_hosts
from tests.browser.test_study import studying
from tests.browser.visitor import PHONE

MARKED = "(;GM[40]SZ[15:11]RU[russian];B[cc];W[dd];B[ed];W[ee];B[de]TR[cc]LB[fd:a];W[kk])"
CAPTION = "Żółć & <b>пример</b>"
PIXEL = """(cropper, [x, y]) => {
  const pixel = new DOMPoint(x, y).matrixTransform(cropper.getScreenCTM());
  return { x: pixel.x, y: pixel.y };
}"""


def drag_over_preview(visitor, *points):
    start, end = (visitor.page.locator(".cropper").evaluate(PIXEL, point) for point in points)
    if visitor.touch:
        screen = visitor.context.new_cdp_session(visitor.page)
        for kind, fingers in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
            # A finger that lifts at speed starts a fling, and the next tap would only stop that.
            visitor.page.wait_for_timeout(150)
    else:
        mouse = visitor.page.mouse
        mouse.move(**start)
        mouse.down()
        mouse.move(**end)
        mouse.up()


def saved(visitor, choice):
    """The file, once the browser has drawn the preview."""
    expect(visitor.page.locator(".preview")).to_have_attribute("aria-busy", "false")
    visitor.page.get_by_alt_text("Preview of the diagram").evaluate("image => image.decode()")
    with visitor.page.expect_download() as download:
        visitor.press(choice)
    return download.value.path().read_bytes()


@on_both_hosts
def test_a_study_gives_a_diagram_by_mouse_and_keyboard(visit, tmp_path):
    visitor = studying(visit(), MARKED)
    page = visitor.page
    visitor.press("Save")
    visitor.press("Diagram")
    visitor.press("Crop")
    drag_over_preview(visitor, (7, 6), (2, 2))
    page.get_by_label("Corner at 3-9").press("ArrowLeft")
    expect(page.get_by_role("dialog")).to_contain_text("From 8-5 to 2-9.")
    visitor.press("Done")
    page.get_by_label("Number moves").check()
    page.get_by_label("From move").fill("3")
    page.get_by_label("Up to move").fill("5")
    page.get_by_label("Count from 1").check()
    page.get_by_label("Caption").fill(CAPTION)

    picture = saved(visitor, "SVG")

    visitor.check_screen()
    (path := tmp_path / "marked.sgf").write_text(MARKED)
    diagram = Diagram((Point(1, 2), Point(7, 6)), first=3, renumber=True, caption=CAPTION)
    assert picture == render(read_record(path), "svg", Address(0, 5), diagram=diagram)
    assert CAPTION in "".join(ElementTree.fromstring(picture).itertext())
    for button in ("Close", "Save", "Diagram"):
        visitor.press(button)
    assert saved(visitor, "SVG") == picture


def test_a_game_gives_a_diagram_by_touch(visit):
    visitor = visit(PHONE).open_table(39, 32, [(20, 15), (21, 15), (21, 16)])
    dialog = visitor.page.get_by_role("dialog")
    visitor.press("Save")
    visitor.press("Diagram")
    whole = saved(visitor, "PNG")
    visitor.page.get_by_label("Number moves").tap()
    visitor.press("Crop")
    visitor.press("Around the moves")
    expect(dialog).to_contain_text("From 19-19 to 24-14.")
    drag_over_preview(visitor, (24, 19), (30, 23))
    expect(dialog).to_contain_text("From 19-19 to 30-10.")
    visitor.check_screen()
    visitor.press("Done")

    part = saved(visitor, "PNG")

    assert part.startswith(b"\x89PNG")
    assert part != whole
