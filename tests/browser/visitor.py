"""A person at the page, in a browser context of their own."""

import re
import shutil

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1360, "height": 900}}
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "has_touch": True,
    "is_mobile": True,
    "device_scale_factor": 2,
}
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
# The browser logs every refused or failed request. Tests cause those on purpose.
NETWORK_NOISE = re.compile("Failed to load resource|WebSocket connection to")
VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.map(
  ({ id, nodes }) => [id, nodes.map((node) => node.html)])"""


def chromium_path():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


def launch(playwright):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    # With no graphics card, plain software drawing is far faster than an emulated one.
    return playwright.chromium.launch(
        executable_path=chromium_path(), args=[*quiet, "--disable-gpu"]
    )


class Visitor:
    def __init__(self, browser, url, device=DESKTOP, **options):
        self.url = url
        self.context = browser.new_context(**device | options)
        self.page = self.context.new_page()
        self.touch = device.get("has_touch", False)
        self.meets_refusals = False
        self._errors, self._hosts = [], set()
        self.page.on("console", lambda m: m.type == "error" and self._errors.append(m.text))
        self.page.on("pageerror", lambda error: self._errors.append(error.stack))
        self.context.on("request", lambda request: self._hosts.add(request.url.split("/")[2]))
        self.board = self.page.get_by_role("application")

    def close(self):
        self.context.close()
        excused = NETWORK_NOISE.search if self.meets_refusals else lambda text: False
        assert [text for text in self._errors if not excused(text)] == []
        assert self._hosts <= {self.url.split("/")[2]}

    def go(self, path=""):
        self.page.goto(f"{self.url}/#/{path}")
        self.page.get_by_role("navigation").wait_for()
        return self

    def button(self, name):
        """A button of the open dialog, or else of the page."""
        front = self.page.locator("dialog[open], body:not(:has(dialog[open]))")
        return front.get_by_role("button", name=re.compile(f"^{re.escape(name)}"))

    def press(self, name):
        button = self.button(name)
        button.tap() if self.touch else button.click()

    def navigate(self, name):
        if self.touch:
            self.page.locator("nav .menu").tap()
        self.page.get_by_role("navigation").get_by_text(name).click()

    def sees(self, text):
        shown = self.page.locator("main :not(.sr-only, .sr-only *)")
        expect(self.page.get_by_text(text).and_(shown).first).to_be_visible()

    def waits_for_answers(self):
        """A move may show before its request is answered, and till then its button does nothing."""
        expect(self.page.locator("header.busy")).to_have_count(0)

    def hears(self, text):
        expect(self.page.locator(".sr-only").filter(has_text=text).first).to_be_attached()

    def api(self, path, body=None):
        return self.ask(f"/api/{path}", body)

    def ask(self, path, body=None):
        """What the host answers this visitor, behind the page's back."""
        request = self.context.request
        address = self.url + path
        answer = request.get(address) if body is None else request.post(address, data=body)
        assert answer.ok, answer.text()
        return answer.json()

    def open_table(self, width, height, moves=(), **settings):
        """Create a game and play its first moves through the API, and then show it."""
        game = self.api("games", {"width": width, "height": height, **settings})["id"]
        for number, (x, y) in enumerate(moves):
            self.api(f"games/{game}/moves", {"number": number, "x": x, "y": y})
        self.go(f"game/{game}").shows_moves(len(moves))
        return self

    @property
    def state(self):
        return self.api("games/" + self.page.url.split("#/")[1].split("/")[1])

    @property
    def games(self):
        return self.ask("/page/games")

    @property
    def scores(self):
        return self.page.locator(".score")

    def shows_moves(self, count):
        expect(self.board).to_have_attribute("data-moves", str(count))

    def waits_for_the_board(self):
        """The board gets its `data-` attributes only when it is first drawn."""
        expect(self.board).to_have_attribute("data-camera", re.compile("."))

    @property
    def camera(self):
        self.waits_for_the_board()
        return tuple(map(float, self.board.get_attribute("data-camera").split()))

    def pixel(self, point):
        (left, top, scale), box = self.camera, self.board.bounding_box()
        return box["x"] + left + point[0] * scale, box["y"] + top + point[1] * scale

    def point_at(self, point):
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*self.pixel(point))

    def put(self, point):
        self.point_at(point)
        if self.touch:
            self.press("Confirm")

    def play(self, *points):
        self.waits_for_the_board()
        for point in points:
            before = int(self.board.get_attribute("data-moves"))
            self.put(point)
            expect(self.board).not_to_have_attribute("data-moves", str(before))

    def drag(self, *points):
        self.page.mouse.move(*self.pixel(points[0]))
        self.page.mouse.down()
        for pixel in [self.pixel(point) for point in points[1:]]:
            self.page.mouse.move(*pixel, steps=2)
        self.page.mouse.up()

    def save(self, choice, folder):
        self.press("Save")
        with self.page.expect_download() as download:
            self.press(choice)
        path = folder / download.value.suggested_filename
        download.value.save_as(path)
        return path

    def offer_to_open(self):
        self.navigate("Study")
        self.sees("My studies")
        self.press("Open a file")

    def open_file(self, path):
        if not self.page.get_by_role("dialog").count():
            self.offer_to_open()
        with self.page.expect_file_chooser() as chooser:
            self.press("Choose a file")
        chooser.value.set_files(path)

    def check_screen(self):
        """No violation of accessibility, and nothing wider than the window."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE_SCRIPT)
        assert self.page.evaluate(VIOLATIONS) == []
        self.check_width()

    def check_width(self):
        width = self.page.viewport_size["width"]
        assert self.page.evaluate("document.documentElement.scrollWidth") <= width


class WebAppVisitor(Visitor):
    """The host runs inside this visitor's page, so it can only be asked there."""

    def ask(self, path, body=None):
        if not self.page.url.startswith(self.url):
            self.go()
        question = "([path, body]) => kropkiHost.ask(path, body ?? undefined)"
        reply = self.page.evaluate(question, [path, body])
        assert "answer" in reply, reply
        return reply["answer"]

    def waits_until_offline_ready(self):
        self.go().sees("works without a network")
        return self
