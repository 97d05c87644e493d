"""Takes the README's pictures from the real page. Run: uv run python -m docs.pictures.take"""

import io
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

import kropki
from tests.browser.visitor import PHONE, Visitor, launch
from tests.running import RunningServer

HERE = Path(__file__).parent


def engine_game(width, height, rules, levels, length):
    game = kropki.Game(width, height, rules, len(levels))
    engines = [kropki.Engine(level, seed=level) for level in levels]
    while len(game.moves) < length and not game.over:
        game.play(engines[game.turn].choose(game, seconds=0.1))
    return [move.point for move in game.moves if move.point]


def shot(visitor):
    visitor.page.wait_for_timeout(800)
    return Image.open(io.BytesIO(visitor.page.screenshot(scale="css"))).convert("RGB")


def keep(name, picture):
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(HERE / f"{name}.png", optimize=True)


def take(browser, url):
    desktop = Visitor(browser, url)
    desktop.open_table(24, 18, engine_game(24, 18, "paper", (4, 5, 6), 200), players=3)
    keep("game", shot(desktop))

    moves = engine_game(13, 11, "paper", (6, 3), 70)
    desktop.open_table(13, 11, moves)
    for button in ("Finish", "Finish", "Review the game"):
        desktop.press(button)
    desktop.page.locator(".graph").wait_for()
    expect(desktop.page.get_by_role("progressbar")).to_have_count(0, timeout=300_000)
    desktop.page.locator(".mistakes button").first.click()
    keep("review", shot(desktop))

    phone = Visitor(browser, url, PHONE)
    screens = [shot(phone.go())]
    # Until a page has been touched, the browser draws focus rings as for a keyboard.
    phone.page.locator("h1").tap()
    phone.open_table(13, 11, moves[:50]).point_at(moves[50])
    screens.append(shot(phone))
    phone.page.emulate_media(color_scheme="dark")
    phone.go("lesson/ladder").board.wait_for()
    screens.append(shot(phone))
    strip = Image.new("RGB", (1360, 900), "white")
    for index, screen in enumerate(screens):
        strip.paste(screen, (47 + index * 438, 28))
    keep("phone", strip)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        RunningServer(f"sqlite:///{folder}/games.db") as server,
        sync_playwright() as playwright,
        closing(launch(playwright)) as chromium,
    ):
        take(chromium, server.url)
