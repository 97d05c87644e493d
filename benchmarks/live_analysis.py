"""How soon live analysis shows after a step, on a warm engine, in Chromium.

    uv run python -m benchmarks.live_analysis [FOLDER]

With the FOLDER that `python -m release web` has built, it measures the web app, and not a server.
"""

import sys
import tempfile
from contextlib import ExitStack, closing
from random import Random

from playwright.sync_api import sync_playwright

import kropki
from benchmarks.page import report
from kropki.engine.compiling import warm_up
from tests.browser.test_study import studying
from tests.browser.visitor import Visitor, launch
from tests.running import RunningServer
from tests.web_app import FileServer

STEPS = 40
GAMES = [(39, 32, "sport", 200), (60, 40, "paper", 1500)]
# The board sets `best` in the frame that paints the moves.
STEP = """(board) => new Promise((resolve) => {
  const [moves, started] = [board.dataset.moves, performance.now()];
  const observer = new MutationObserver(() => {
    if (board.dataset.moves === moves || !board.dataset.best) return;
    observer.disconnect();
    resolve(performance.now() - started);
  });
  observer.observe(board, { attributes: true });
  dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft" }));
})"""


def record_of(width, height, rules, moves):
    game, engine = kropki.Game(width, height, rules, opening="cross"), kropki.Engine(3, seed=0)
    random = Random(0)
    for _ in range(moves):
        move = engine.choose(game, effort=10)
        game.play(move if move.point else random.choice(game.legal_moves()))
    return kropki.dumps(game, "json")


def delays(visitor, record):
    """Each step interrupts a search, after a pause of 0.3 to 1.5 s."""
    visitor.page.set_default_timeout(300_000)
    page, random = studying(visitor, record).page, Random(0)
    page.get_by_role("checkbox", name="Analysis").check()
    page.wait_for_selector("[data-best*=',']")
    for _ in range(STEPS):
        page.wait_for_timeout(random.uniform(300, 1500))
        yield visitor.board.evaluate(STEP)


def main(folder=None):
    warm_up()
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        site = FileServer(folder) if folder else RunningServer(f"sqlite:///{home}/games.db")
        url = stack.enter_context(site).url
        browser = stack.enter_context(closing(launch(stack.enter_context(sync_playwright()))))
        for game in GAMES:
            record = record_of(*game)
            with closing(Visitor(browser, url)) as visitor:
                report("{}×{} {}, move {}".format(*game), list(delays(visitor, record)))


if __name__ == "__main__":
    main(*sys.argv[1:])
