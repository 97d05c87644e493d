"""How fast the page is on a nearly full 60×40 sheet. Run: uv run python -m benchmarks.page"""

import statistics
import tempfile
from contextlib import closing
from random import Random

from playwright.sync_api import sync_playwright

import kropki
from kropki.engine.compiling import warm_up
from tests.browser.visitor import DESKTOP, PHONE, Visitor, launch
from tests.running import RunningServer

CLICKS = 40
# The board counts `dots` in the frame that first paints one, and `moves` once it is stored.
WATCH_CLICKS = """(board) => {
  window.delays = { dots: [], moves: [] };
  let clicked, last = { ...board.dataset };
  addEventListener("pointerup", (event) => { clicked = event.timeStamp; }, true);
  new MutationObserver(() => {
    for (const count in delays) {
      if (board.dataset[count] !== last[count]) delays[count].push(performance.now() - clicked);
    }
    last = { ...board.dataset };
  }).observe(board, { attributes: true });
}"""
ZOOM = """async (board) => {
  const box = board.getBoundingClientRect();
  const at = { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 };
  const times = [];
  for (let frame = 0; frame <= 240; frame++) {
    board.dispatchEvent(new WheelEvent("wheel", { ...at, deltaY: frame % 80 < 40 ? -15 : 15 }));
    await new Promise(requestAnimationFrame);
    times.push(performance.now());
  }
  return times.slice(1).map((time, frame) => time - times[frame]);
}"""


def report(name, times):
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"{name}: median {median:.1f} ms, 95th percentile {slow:.1f} ms ({len(times)} samples)")


def main():
    game, random = kropki.Game(), Random(0)
    while not game.over:
        game.play(random.choice(game.legal_moves()))
    points = [move.point for move in game.moves]
    # Or the server would compile the engine beside the measurement.
    warm_up()
    with (
        tempfile.TemporaryDirectory() as folder,
        RunningServer(f"sqlite:///{folder}/games.db") as server,
        sync_playwright() as playwright,
        closing(launch(playwright)) as browser,
    ):
        visitor = Visitor(browser, server.url, DESKTOP).open_table(60, 40, points[: -CLICKS - 1])
        visitor.board.evaluate(WATCH_CLICKS)
        for pixel in [visitor.pixel(point) for point in points[-CLICKS - 1 : -1]]:
            visitor.page.mouse.click(*pixel)
            visitor.page.wait_for_timeout(600)
        report("Click to drawn dot", visitor.page.evaluate("delays.dots"))
        report("Click to stored dot and new score", visitor.page.evaluate("delays.moves"))
        report("Frame while zooming, 1360×900", visitor.board.evaluate(ZOOM))
        phone = Visitor(browser, server.url, PHONE)
        phone.page.goto(visitor.page.url)
        phone.shows_moves(len(points) - 1)
        report("Frame while zooming, 390×844 at 2×", phone.board.evaluate(ZOOM))


if __name__ == "__main__":
    main()
