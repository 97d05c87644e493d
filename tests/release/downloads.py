"""The life of each built download, from installing to uninstalling. `.ci/downloads` runs this."""

import json
import subprocess
from contextlib import closing
from time import perf_counter

import pytest
from playwright.sync_api import expect, sync_playwright

from release.desktop.bundle import VERSION
from tests.browser.visitor import Visitor, launch
from tests.release.computers import Linux, Windows
from tests.running import eventually

expect.set_options(timeout=60_000)

MAX_MEGABYTES = 120
RECORD = "(;GM[40]SZ[9]RU[russian]PB[Ann]PW[Bob];B[cc];W[dd];B[ee])"


@pytest.fixture(params=[Linux, Windows])
def computer(request, tmp_path):
    with closing(request.param(tmp_path)) as computer:
        yield computer


@pytest.fixture
def visitor():
    with sync_playwright() as playwright, closing(launch(playwright)) as browser:
        yield Visitor(browser, "")


def follow(computer, visitor):
    """Show the address that the program has asked the browser to open."""
    address = computer.opened_address()
    visitor.url = address.split("/#")[0].rstrip("/")
    visitor.page.goto("about:blank")
    visitor.page.goto(address)


def windows():
    search = ["xdotool", "search", "--onlyvisible", "--name", "^Kropki$"]
    return subprocess.run(search, capture_output=True, text=True, check=False).stdout.split()


def press_quit(computer):
    eventually(lambda: len(windows()) == 1)
    (window,) = windows()
    shape = subprocess.check_output(["xdotool", "getwindowgeometry", "--shell", window], text=True)
    size = dict(line.split("=") for line in shape.split())
    # The button is in the bottom right corner.
    x, y = (str(int(size[side]) - 35) for side in ("WIDTH", "HEIGHT"))
    subprocess.run(["xdotool", "mousemove", "--window", window, x, y, "click", "1"], check=True)
    eventually(lambda: not computer.processes())


def play_the_computer(computer, visitor):
    """From the click on the menu entry. Returns the seconds to the page, and to its move."""
    started = perf_counter()
    computer.click_menu_entry()
    follow(computer, visitor)
    visitor.button("Play the computer").wait_for()
    page_shown = perf_counter()
    visitor.press("Play the computer")
    visitor.put((6, 5))
    visitor.page.wait_for_function("() => document.querySelector('[data-moves=\"2\"]')")
    return page_shown - started, perf_counter() - started


def test_a_download_installs_plays_keeps_its_games_and_uninstalls(computer, visitor):
    megabytes = computer.download.stat().st_size / 1e6
    computer.install()
    licences = (computer.program_folder / "LICENCES.txt").read_text(encoding="utf-8")
    assert [name for name in ("python", "tk", "numpy") if f"\n{name} " not in licences] == []

    to_page, to_move = play_the_computer(computer, visitor)
    print(f"\n{computer.download.name}: {megabytes:.0f} MB")
    print(f"First start: the page in {to_page:.1f} s, the computer's move in {to_move:.1f} s")
    used = sum(sum(process.cpu_times()[:2]) for process in computer.processes())
    print(f"Kropki's processes used {used:.1f} s of processor time for that")
    game, url = visitor.state["id"], visitor.url

    computer.run(*computer.launcher)
    follow(computer, visitor)
    assert visitor.url == url
    (file := computer.home / "партия 1.sgf").write_text(RECORD)
    computer.click_file(file)
    follow(computer, visitor)
    visitor.shows_moves(3)
    # The installer will not replace a program that runs.
    computer.install(status=1)
    press_quit(computer)

    # An upgrade, and then a start by a file.
    computer.install()
    file.write_text(RECORD.replace(";B[ee]", ""))
    computer.click_file(file)
    follow(computer, visitor)
    visitor.shows_moves(2)
    visitor.sees("Bob")
    visitor.go(f"game/{game}").shows_moves(2)
    visitor.put((0, 0))
    visitor.shows_moves(4)
    press_quit(computer)

    check_the_command_line(computer, file.name)

    computer.uninstall()
    eventually(lambda: not computer.program_folder.exists() and not computer.menu_entry.exists())
    assert computer.games.exists()
    assert megabytes <= MAX_MEGABYTES


def check_the_command_line(computer, record):
    def kropki(*arguments, **options):
        return computer.run(*computer.command, *arguments, **options)

    assert kropki("--version").split() == ["kropki", VERSION]
    assert json.loads(kropki("best", record, "--time", "0.2", "--json"))["playouts"] > 0
    kropki("convert", record, "picture.png")
    assert (computer.home / "picture.png").read_bytes().startswith(b"\x89PNG")
    kropki("review", record, "--time", "0.05")
    kropki("match", "level:2", "level:1", "--size=5x5", "--games=2", "--parallel=2")
    kropki("score", "missing.sgf", status=1)
