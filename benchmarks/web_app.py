"""The web app's size, waits and memory, in Chromium.

    uv run --all-extras python -m benchmarks.web_app FOLDER [RUNS]

FOLDER is what `python -m release web` has built. Its files are served as they are, with no
compression. Each run is a new browser: a first visit, and then two with the file server stopped.
"""

import gzip
import re
import statistics
import sys
import threading
import time
from collections import defaultdict
from contextlib import closing, contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import sync_playwright

from tests.browser.visitor import DESKTOP, chromium_path

BYTES_A_SECOND, ROUND_TRIP = 20e6 / 8, 0.04
SLOWDOWN, SLICE_SECONDS = 4, 0.005
MOVES = 20


class SlowLink(SimpleHTTPRequestHandler):
    """Chromium's own throttling leaves out the service worker."""

    lock, free_at = threading.Lock(), 0.0

    def send_head(self):
        time.sleep(ROUND_TRIP)
        return super().send_head()

    def copyfile(self, source, destination):
        while chunk := source.read(16_384):
            with self.lock:
                # A sleep that overran must not slow the link down.
                start = max(SlowLink.free_at, time.monotonic() - 0.01)
                due = SlowLink.free_at = start + len(chunk) / BYTES_A_SECOND
            time.sleep(max(due - time.monotonic(), 0))
            destination.write(chunk)

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SlowLink, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def browser_processes():
    return [p for p in psutil.Process().children(recursive=True) if "chrom" in p.name()]


@contextmanager
def slowed():
    """Stop the browser for three quarters of the time. Its own throttling leaves out workers."""
    done = threading.Event()

    def stop_and_go():
        while not done.is_set():
            processes = browser_processes()
            for _ in range(10):
                for change, slices in (("suspend", SLOWDOWN - 1), ("resume", 1)):
                    for process in processes:
                        with suppress(psutil.NoSuchProcess):
                            getattr(process, change)()
                    time.sleep(slices * SLICE_SECONDS)

    thread = threading.Thread(target=stop_and_go)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def ask(page, path, body=None):
    question = "([path, body]) => kropkiHost.ask(path, body ?? undefined)"
    return page.evaluate(question, [path, body])["answer"]


def shows_moves(page, count):
    page.wait_for_selector(f"[role=application][data-moves='{count}']", timeout=120_000)


def visit(context, url):
    """Seconds to the first screen, to a new game's sheet, and to the computer's first move."""
    page, started = context.new_page(), time.perf_counter()
    page.goto(url, wait_until="commit")
    page.wait_for_selector("main button")
    screen = time.perf_counter() - started
    game = ask(page, "/api/games", {"seats": [{"kind": "computer", "level": 3}, {}]})["id"]
    page.goto(f"{url}#/game/{game}")
    page.wait_for_selector("[role=application][data-moves]", timeout=120_000)
    sheet = time.perf_counter() - started
    shows_moves(page, 1)
    move = time.perf_counter() - started
    page.evaluate("navigator.serviceWorker.ready")
    page.close()
    return {"first screen": screen, "able to play": sheet, "computer's move": move}


def tab_megabytes():
    """Its process's own memory, and that with the code which all of Chromium shares. Linux only."""
    tabs = [p for p in browser_processes() if "--type=renderer" in " ".join(p.cmdline())]
    tab = max(tabs, key=lambda process: process.memory_info().rss)
    status = Path(f"/proc/{tab.pid}/status").read_text()
    sizes = {
        name: int(size) * 1024 / 1e6 for name, size in re.findall(r"(\w+):\s+(\d+) kB", status)
    }
    return sizes["RssAnon"] + sizes["RssShmem"], sizes["VmRSS"]


def memory(context, url):
    """The most after any move of a level 8 game on 60×40, in which each reply is a hint."""
    page, sizes = context.new_page(), []
    page.goto(url)
    page.wait_for_selector("main button")
    game = ask(page, "/api/games", {"seats": [{"kind": "computer", "level": 8}, {}]})["id"]
    page.goto(f"{url}#/game/{game}")
    for number in range(1, MOVES, 2):
        shows_moves(page, number)
        sizes.append(tab_megabytes())
        x, y = ask(page, f"/page/games/{game}/hint", {})["point"]
        ask(page, f"/api/games/{game}/moves", {"number": number, "x": x, "y": y})
    return max(sizes)


def main(folder, runs=3):
    files = [path.read_bytes() for path in Path(folder).rglob("*.*")]
    packed = sum(min(len(file), len(gzip.compress(file))) for file in files)
    print(f"size: {sum(map(len, files)) / 1e6:.1f} MB as built, {packed / 1e6:.1f} MB compressed")
    seconds = defaultdict(list)
    with sync_playwright() as playwright:
        launch = partial(
            playwright.chromium.launch_persistent_context,
            executable_path=chromium_path(),
            args=["--disable-gpu"],
            **DESKTOP,
        )
        for _ in range(int(runs)):
            with TemporaryDirectory() as profile:
                with serving(folder) as url, closing(launch(profile)) as context:
                    visits = {"first visit": visit(context, url)}
                with closing(launch(profile)) as context:
                    visits["offline"] = visit(context, url)
                with closing(launch(profile)) as context, slowed():
                    visits["offline, slowed"] = visit(context, url)
            for name, times in visits.items():
                for step, taken in times.items():
                    seconds[name, step].append(taken)
        for (name, step), times in seconds.items():
            spread = f"{min(times):.1f} to {max(times):.1f}"
            print(f"{name}, {step}: {statistics.median(times):.1f} s ({spread})", flush=True)
        with (
            TemporaryDirectory() as profile,
            serving(folder) as url,
            closing(launch(profile)) as context,
        ):
            own, resident = memory(context, url)
    print(f"memory of the tab: {own:.0f} MB, or {resident:.0f} MB with Chromium's shared code")


if __name__ == "__main__":
    main(*sys.argv[1:])
