"""The page in the web app: while it loads, with no network, and with no server to ask."""

import threading

from playwright.sync_api import expect

from kropki.app.games.computers import SECONDS
from tests.browser.hosts import needs_web_app
from tests.browser.visitor import PHONE

pytestmark = needs_web_app

# The engine then takes thirty times as long for a move, unless it is stopped.
SLOW_CLOCK = """() => {
  const now = performance.now.bind(performance);
  const start = self.slowSince = now();
  performance.now = () => start + (now() - start) / 30;
}"""
SLOW_SECONDS_WHEN_IDLE = """() => new Promise((idle) => setTimeout(idle))
  .then(() => (performance.now() - slowSince) / 1000)"""


def test_with_the_file_server_stopped_a_game_is_played_reviewed_and_found_again(visit, file_server):
    visitor = visit(PHONE).waits_until_offline_ready()
    file_server.stop()
    # The browser looks for a new version, and logs that it cannot.
    visitor.meets_refusals = True

    visitor.page.reload()
    visitor.press("Play the computer")
    for number, point in enumerate([(0, 0), (12, 10)]):
        visitor.shows_moves(2 * number)
        visitor.put(point)
    visitor.shows_moves(4)
    visitor.press("Resign")
    visitor.press("Resign")
    visitor.press("Review the game")
    expect(visitor.page.get_by_role("img", name="The expected result")).to_be_visible()
    expect(visitor.page.get_by_role("progressbar")).to_have_count(0, timeout=120_000)
    visitor.go("learn").sees("Your first game")

    visitor.page.reload()
    visitor.navigate("My games")
    visitor.page.get_by_role("link", name="By resignation").tap()
    visitor.shows_moves(5)


def test_a_game_is_chosen_during_the_download_and_starts_once_after_it(visit, file_server):
    released = threading.Event()

    def hold_python(path):
        if path.endswith("python.bin"):
            released.wait()

    file_server.before_answering = hold_python
    visitor = visit()
    try:
        visitor.go().page.get_by_text("Options").click()
        expect(visitor.page.get_by_role("progressbar", name="Loading")).to_be_visible()
        visitor.page.get_by_label("9×7").check()
        visitor.press("Play on this device")
        visitor.sees("as soon as Kropki has loaded")
        visitor.press("Play on this device")
        visitor.check_screen()
    finally:
        released.set()

    visitor.sees("63 free points left")
    expect(visitor.page.locator(".notice, .loading")).to_have_count(0)
    assert len(visitor.games) == 1


def test_the_page_answers_while_the_engine_thinks_and_undo_stops_it(visit):
    visitor = visit().open_table(20, 20, seats=[{}, {"kind": "computer", "level": 8}])
    visitor.put((10, 10))
    visitor.shows_moves(2)
    _, engine = visitor.page.workers
    engine.evaluate(SLOW_CLOCK)

    visitor.put((0, 0))
    visitor.sees("Thinking")
    visitor.press("Save")
    visitor.press("Close")
    visitor.shows_moves(3)
    visitor.press("Undo")

    visitor.shows_moves(2)
    assert engine.evaluate(SLOW_SECONDS_WHEN_IDLE) < SECONDS[-1] / 3


def test_what_needs_a_server_is_absent_or_says_so(visit):
    visitor = visit().go()
    page = visitor.page
    page.get_by_text("Options").click()
    for words in ("Invite", "lobby", "Rated"):
        expect(page.get_by_text(words)).to_have_count(0)

    for screen in ("lobby", "player/someone", "device/secret", "settings"):
        visitor.go(screen).sees("one of you runs the Kropki program on a computer")
    for words in ("sharing", "private link"):
        expect(page.get_by_text(words)).to_have_count(0)
    visitor.check_screen()
    page.get_by_label("Your name").fill("Ann")
    visitor.press("Save the name")
    visitor.sees("The name is saved.")
    with page.expect_popup() as licences:
        page.get_by_role("link", name="Licences").click()
    expect(licences.value.locator("body")).to_contain_text("Pyodide")
