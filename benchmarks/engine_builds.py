"""The search speed of each build of the engine on one thread, against Numba's on this processor.

    uv run --all-extras python -m benchmarks.engine_builds [ROUNDS]

All make the same searches by turns, and the time is CPU time. It needs Linux on x86-64, Chromium,
and all that the web app's build needs.
"""

import shutil
import statistics
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import sync_playwright

from tests.browser.visitor import launch
from tests.helpers import ROOT
from tests.release.built_engine import build_for_linux, on_linux, unpack_web_app
from tests.web_app import FileServer, build_once

SEARCHES = """
import math
from random import Random
from kropki import Game
from kropki.engine import bench
from kropki.engine.eval.network_weights import shipped_weights
from kropki.engine.player import Player
from kropki.engine.classic.search import ClassicSearch
from kropki.engine.search.learned import LearnedSearch
from kropki.engine.search.mcts import Limit
from kropki.rules.game import referee_of

referee = referee_of(Game(39, 32, "sport", opening="cross"))
opener = Player(8, seed=0, evaluator="classic")
for _ in range(bench.OPENING_MOVES):
    referee.play(opener.choose(referee, math.inf, effort=bench.OPENING_EFFORT, dots_only=True))
searches = {
    "classic": ClassicSearch(1, Random(0)),
    "network": LearnedSearch(shipped_weights(), 1, Random(0)),
}

def search(kind, effort):
    searches[kind].think(referee, Limit(math.inf, effort), thorough=True)
    return searches[kind].leaves
"""
EVALUATE_LINES = "import sys\nfor line in sys.stdin: print(eval(line), flush=True)"
START_PYODIDE = """async () => {
  const { loadPyodide } = await import("./pyodide/pyodide.mjs");
  window.python = await loadPyodide();
  python.unpackArchive(await (await fetch("library.zip")).arrayBuffer(), "zip");
}"""
EFFORTS = {"classic": 1500, "network": 300}
WARMING_ROUNDS = 2
"""A browser optimises WebAssembly only once it has run for a while."""


def in_process(stack, options):
    """A function that evaluates an expression there, and the process that pays for it."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    process = stack.enter_context(subprocess.Popen(**options, **pipes))

    def evaluate(line):
        print(line, file=process.stdin, flush=True)
        return int(process.stdout.readline())

    return evaluate, psutil.Process(process.pid)


def in_chromium(stack, folder):
    library, site = unpack_web_app(build_once(folder), folder / "library"), folder / "site"
    shutil.copytree(ROOT / "node_modules" / "pyodide", site / "pyodide")
    shutil.make_archive(site / "library", "zip", library)
    server, playwright = (
        stack.enter_context(FileServer(site)),
        stack.enter_context(sync_playwright()),
    )
    page = stack.enter_context(closing(launch(playwright))).new_page()
    page.goto(f"{server.url}/")
    page.evaluate(START_PYODIDE)

    def evaluate(code):
        return page.evaluate("(code) => python.runPython(code)", code)

    evaluate(SEARCHES)
    children = psutil.Process().children(recursive=True)
    renderers = [child for child in children if "--type=renderer" in " ".join(child.cmdline())]
    return evaluate, max(renderers, key=cpu_seconds)


def cpu_seconds(process):
    return sum(process.cpu_times()[:2])


def rate(evaluate, process, kind):
    before = cpu_seconds(process)
    return evaluate(f"search({kind!r}, {EFFORTS[kind]})") / (cpu_seconds(process) - before)


def main(rounds):
    with ExitStack() as stack:
        folder, code = Path(stack.enter_context(TemporaryDirectory())), SEARCHES + EVALUATE_LINES
        linux = build_for_linux(folder / "linux")
        builds = {
            "Numba": in_process(stack, {"args": [sys.executable, "-c", code]}),
            "Download": in_process(stack, on_linux(linux, code)),
            "Download, without AVX2": in_process(stack, on_linux(linux, code, avx2=False)),
            "WebAssembly in Chromium": in_chromium(stack, folder),
        }
        for kind in EFFORTS:
            rates = [
                {name: rate(*build, kind) for name, build in builds.items()}
                for _ in range(WARMING_ROUNDS + rounds)
            ][WARMING_ROUNDS:]
            for name in builds:
                median = statistics.median(row[name] for row in rates)
                low, share, high = statistics.quantiles(row[name] / row["Numba"] for row in rates)
                print(
                    f"{kind}, {name}: {median:.0f} leaves a second, "
                    f"{share:.0%} of Numba's (quartiles {low:.0%} and {high:.0%})"
                )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 15)
