"""The web app in Firefox and in Safari's engine, which show faults that Chromium does not."""

import json

import pytest

from tests.browser.drivers import firefox, webkit
from tests.running import eventually
from tests.web_app import FileServer

DIAGRAMS_FIT = """return [...document.querySelectorAll(".diagram")].map((diagram) => {
  const own = diagram.getBoundingClientRect();
  const outer = diagram.parentNode.getBoundingClientRect();
  const text = diagram.parentNode.querySelector("div").getBoundingClientRect();
  const apart = own.right <= text.left || own.left >= text.right;
  return apart && own.right <= outer.right + 8 && own.bottom <= outer.bottom + 8;
})"""
DIALOG_SHARE_OF_WINDOW = """const dialog = document.querySelector("dialog[open]");
return dialog && dialog.getBoundingClientRect().height / innerHeight"""
BUTTON_CENTRE = """const front = document.querySelector("dialog[open]") ?? document;
const button = [...front.querySelectorAll("button:enabled")]
  .find((button) => button.textContent.startsWith(NAME));
if (!button) return null;
button.scrollIntoView({ block: "nearest" });
const { x, y, width, height } = button.getBoundingClientRect();
return [x + width / 2, y + height / 2]"""
BOARD = """const board = document.querySelector("[role=application]");
if (!board?.dataset.camera) return null;
const [left, top, scale] = board.dataset.camera.split(" ").map(Number);
const { x, y } = board.getBoundingClientRect();
return { left: x + left, top: y + top, scale, moves: Number(board.dataset.moves) }"""


@pytest.fixture(scope="module")
def site(web_app):
    with FileServer(web_app) as server:
        yield f"{server.url}/"


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def driver(request, site, tmp_path_factory):
    started = (
        firefox(tmp_path_factory.mktemp("profile")) if request.param == "firefox" else webkit()
    )
    with started as driver:
        yield driver


@pytest.fixture
def at_home(driver, site):
    driver.resize(1200, 950)
    eventually(lambda: driver.run("return innerWidth") > 1000)
    driver.go(f"{site}#/")
    eventually(lambda: driver.run("return !!document.querySelector('.home')"))
    return driver


def press(driver, name):
    script = BUTTON_CENTRE.replace("NAME", json.dumps(name))
    driver.click(*eventually(lambda: driver.run(script)))


def board_after(driver, moves):
    def shown():
        board = driver.run(BOARD)
        return board and board["moves"] == moves and board

    # It may have to wait for Python and the engine to start.
    return eventually(shown, seconds=120)


@pytest.mark.parametrize("size", [(1200, 950), (390, 844)], ids=["desktop", "phone"])
def test_a_short_game_against_the_computer(at_home, size):
    driver = at_home
    driver.resize(*size)
    # The toolbar of WebKit's window keeps it some 450 pixels wide, which is still a phone's layout.
    eventually(lambda: driver.run("return innerWidth") <= max(size[0], 480))

    press(driver, "Play the computer")
    for number, (x, y) in enumerate([(0, 0), (12, 10)]):
        board = board_after(driver, 2 * number)
        driver.click(board["left"] + x * board["scale"], board["top"] + y * board["scale"])
    board_after(driver, 4)
    press(driver, "Resign")
    eventually(lambda: driver.run(DIALOG_SHARE_OF_WINDOW))
    press(driver, "Resign")

    result = eventually(lambda: driver.run("return document.querySelector('.ending')?.innerText"))
    assert "Computer, level 1 wins" in result
    assert driver.run("return document.documentElement.scrollWidth <= innerWidth")
    assert not driver.run("return document.querySelector('.notice')?.innerText")


@pytest.mark.parametrize(("screen", "diagrams"), [("", 1), ("rules", 7)])
def test_diagrams_keep_to_their_place(at_home, screen, diagrams):
    at_home.run(f"location.hash = '#/{screen}'")
    eventually(lambda: len(at_home.run(DIAGRAMS_FIT)) == diagrams)
    assert at_home.run(DIAGRAMS_FIT) == [True] * diagrams


def test_a_dialog_is_no_higher_than_its_content(at_home):
    press(at_home, "Open a file")
    assert eventually(lambda: at_home.run(DIALOG_SHARE_OF_WINDOW)) < 0.7
    press(at_home, "Close")
