"""My collection: adding games, and searching them by their facts and by a shape."""

import re
import zipfile
from contextlib import closing

from playwright.sync_api import expect

from tests.app.collection.helpers import sgf, zipped
from tests.browser.hosts import needs_server, needs_web_app
from tests.browser.visitor import PHONE, Visitor

LEAGUE = {
    "same.sgf": sgf("cc dc cd hh ed", "Żółć", "<b>Bob</b>", "DT[2024-03-05]RE[B+R]"),
    "turned.sgf": sgf("hh fc fd ec aa ee", "Cyril", "Żółć", "DT[2023-04-07]RE[B+R]"),
    "other.sgf": sgf("bb gg", "Dana", "Eva", "RE[W+R]", size="12:10"),
    "illegal.sgf": sgf("bb bb"),
}
DROP = """(texts) => {
  const dataTransfer = new DataTransfer();
  for (const text of texts) dataTransfer.items.add(new File([text], "dropped.sgf"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def choose(visitor, button, path):
    with visitor.page.expect_file_chooser() as chooser:
        visitor.press(button)
    chooser.value.set_files(path)


def folder_of(files, folder):
    (folder / "2024").mkdir(parents=True)
    for name, text in files.items():
        (folder / "2024" / name).write_text(text, encoding="utf-8")
    return folder


def blues(visitor):
    return visitor.page.locator(".found .rivals > :first-child .name")


def add_the_league(ann, tmp_path):
    ann.go("studies").press("My collection")
    ann.sees("no games yet")
    choose(ann, "Add a folder", folder_of(LEAGUE, tmp_path / "league"))
    ann.sees("New games: 3. Duplicates skipped: 0.")
    ann.sees("league/2024/illegal.sgf: move 2")
    (archive := tmp_path / "league.zip").write_bytes(zipped(LEAGUE | {"new.sgf": sgf("ee", "Fay")}))
    choose(ann, "Add files or a zip", archive)
    ann.sees("New games: 1. Duplicates skipped: 3.")
    ann.sees("Games found: 4 of 4.")
    ann.sees("<b>Bob</b>")
    ann.check_screen()
    ann.meets_refusals = True
    ann.open_file(archive)
    ann.sees("Add it to “My collection”")
    ann.go("collection")


def search_by_facts(ann):
    field = ann.page.get_by_role("search").get_by_label
    field("Size").select_option("12×10")
    expect(blues(ann)).to_have_text(["Dana"])
    field("Size").select_option("")
    field("Players").fill("zolc")
    expect(blues(ann)).to_have_text(["Żółć", "Cyril"])
    field("Until").fill("2023-12-31")
    expect(blues(ann)).to_have_text(["Cyril"])
    field("Until").fill("")
    field("Rules").select_option("paper")
    ann.sees("Games found: 0 of 4.")
    field("Rules").select_option("sport")
    field("Result").select_option("won")
    expect(blues(ann)).to_have_text(["Żółć"])


def search_by_shape(ann):
    next_dots = ann.page.locator(".continuations li")
    ann.press("Żółć")
    ann.shows_moves(6)
    for moves in (5, 4):
        ann.press("One move back")
        ann.shows_moves(moves)
    ann.press("Find a shape in my collection")
    ann.sees("Drag over a part of the sheet")
    if ann.touch:
        ann.point_at((2, 2))
        ann.sees("Now pick the opposite corner")
        ann.point_at((4, 3))
    else:
        ann.drag((2, 2), (4, 3))
    ann.sees("Games with this shape: 2 of 4.")
    expect(next_dots).to_have_text([re.compile("A.*5-6.*2 games.*won 50%")])
    ann.check_screen()

    # Back leads to the same search, in a game that is not kept and in one that is.
    for button in ("Keep it now", None):
        ann.press("Cyril")
        expect(next_dots).to_contain_text(["5-5"])
        ann.page.go_back()
        expect(next_dots).to_contain_text(["5-6"])
        if button:
            ann.press(button)
            ann.sees("All changes are saved")
    ann.press("Cyril")
    expect(next_dots).to_have_text([re.compile("A.*5-5.*2 games.*won 50%")])
    ann.shows_moves(4)
    ann.play((5, 4))
    ann.sees("All changes are saved")
    ann.sees("Games with this shape: 0 of 4.")


def save_and_remove(ann, tmp_path):
    ann.go("collection").sees("Games found: 1 of 4.")
    with ann.page.expect_download() as download:
        ann.press("Save the whole collection")
    download.value.save_as(saved := tmp_path / "saved.zip")
    with zipfile.ZipFile(saved) as archive:
        assert len(archive.namelist()) == 4
    ann.press("Remove the games found")
    ann.press("Remove")
    ann.sees("Games found: 0 of 3.")


def test_games_are_added_and_found_after_a_restart(browser, make_server, tmp_path):
    with make_server() as server, closing(Visitor(browser, server.url)) as ann:
        add_the_league(ann, tmp_path)
        ann.page.goto("about:blank")
        server.kill()
        server.start()
        search_by_facts(ann.go("collection"))
        search_by_shape(ann)
        save_and_remove(ann, tmp_path)


@needs_web_app
def test_the_web_app_keeps_a_collection_on_a_phone(visit, tmp_path):
    ann = visit(PHONE)
    add_the_league(ann, tmp_path)
    ann.page.reload()
    search_by_facts(ann)
    search_by_shape(ann)
    save_and_remove(ann, tmp_path)
    ann.page.get_by_label("Result").select_option("")
    ann.page.get_by_label("Players").fill("fay")
    ann.sees("Games found: 1 of 3.")
    ann.page.get_by_role("button", name="Remove", exact=True).tap()
    ann.press("Remove")
    ann.sees("Games found: 0 of 2.")


@needs_server
def test_a_dropped_import_shows_its_progress_and_is_stopped_and_taken_up_again(visit):
    ann, held = visit().go(), []
    games = [sgf(blue=f"Ann {number}") for number in range(250)]
    ann.page.route("**/collection/import", lambda route: held.append(route))

    with ann.page.expect_request("**/collection/import"):
        ann.page.evaluate(DROP, games)
    ann.sees("Importing…")
    with ann.page.expect_request("**/collection/import"):
        held.pop().continue_()
    expect(ann.page.get_by_role("progressbar")).to_have_attribute("value", "100")
    ann.press("Stop")
    held.pop().continue_()
    ann.sees("The import was stopped")
    ann.sees("Games found: 200 of 200.")
    assert held == []

    ann.page.unroute("**/collection/import")
    ann.page.evaluate(DROP, games)
    ann.sees("New games: 50. Duplicates skipped: 200.")
    ann.press("Older")
    expect(blues(ann)).to_have_count(50)
    visit().go("collection").sees("no games yet")
