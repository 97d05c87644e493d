"""Time the import of a large collection, and searches in it, on a server of its own.

    uv run --extra dev python benchmarks/collection.py [--games 10000] [--postgres URL]

One person imports a zip with a tenth of the games, and another a zip with all, as the page does.
A search's time is the median of three, and that of a kind of search is its slowest question's.
It fails if an aim is missed, or if ten times the games cost more than thirteen times the time.
"""

import argparse
import asyncio
import base64
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from random import Random
from statistics import median
from time import perf_counter, sleep
from typing import NamedTuple

import httpx
import psutil
from crowd import HOST, SETTINGS, empty_database, server

from kropki import Game, IllegalMoveError, dumps
from kropki.app.collection.archives import write_zip
from kropki.app.collection.batches import File, write_batch
from kropki.server.rates import FILE_WORK

WIDTH, HEIGHT = SETTINGS["width"], SETTINGS["height"]
CROSS = [(0, (19, 15)), (1, (20, 15)), (0, (20, 16)), (1, (19, 16))]
MIN_MOVES, MAX_MOVES, PLAYERS, TIMES, RUNS = 100, 500, 300, 10, 3
IMPORT_SECONDS, SHAPE_SECONDS, MAX_GROWTH = 300, 1, 13
# The index knows only a dot's near neighbours, which say little of a long strip.
OTHER_AIMS = {"player": 0.1, "shape, a thin strip": 10}


def random_game(random: Random) -> Game:
    """Most dots are put beside a recent one, so that shapes are as dense as people's."""
    game, points = Game(**SETTINGS, setup=CROSS), [point for _, point in CROSS]
    length = random.randint(MIN_MOVES, MAX_MOVES)
    while len(points) < len(CROSS) + length:
        x, y = random.choice(points[-6:] if random.random() < 0.9 else points)
        reach = random.choice((1, 1, 1, 2, 3))
        point = x + random.randint(-reach, reach), y + random.randint(-reach, reach)
        with suppress(IllegalMoveError):
            game.play(*point)
            points.append(point)
    return game


def records(games: list[Game], times: int) -> Iterator[tuple[str, bytes]]:
    """Each game under several names and dates, which make it no duplicate."""
    texts, random = [dumps(game, "sgf") for game in games], Random(0)
    for number, text in enumerate(texts * times):
        blue, red = random.sample(range(PLAYERS), 2)
        day = f"{2000 + number // len(texts)}-{random.randint(1, 12):02}-15"
        info = f"PB[Gracz {blue:03}]PW[Игрок {red:03}]DT[{day}]RE[{random.choice('BW')}+R]"
        yield f"{number}.sgf", text.replace("GM[40]", f"GM[40]{info}", 1).encode()


def shape(game: Game, left: int, top: int, width: int, height: int) -> dict:
    dots = game.dots

    def letter(x: int, y: int) -> str:
        letters = "AB" if game.owner(x, y) is None else "ab"
        return letters[dots[x, y]] if (x, y) in dots else "."

    rows = ["".join(letter(left + x, top + y) for x in range(width)) for y in range(height)]
    edges = [left == 0, top == 0, left + width == WIDTH, top + height == HEIGHT]
    return {"shape": {"rows": rows, "edges": edges}}


def questions(games: list[Game]) -> dict[str, list[dict]]:
    middles = [game.at(80) for game in games[:3]]

    def drawn(*rows: str) -> dict:
        return {"shape": {"rows": rows, "edges": [False] * 4}}

    players = {"player": "gracz 1"}, {"player": "игрок", "result": "won"}
    return {
        "player": [{"search": search} for search in players],
        "shape, one or two dots": [drawn("A"), drawn("...", ".A.", "..."), drawn("AB")],
        "shape, the opening": [shape(games[0].at(moves), 17, 13, 6, 6) for moves in (0, 3)],
        "shape, 3×3": [shape(game, 20, 16, 3, 3) for game in middles],
        "shape, 7×7": [shape(game, 17, 13, 7, 7) for game in middles],
        "shape, the whole sheet": [shape(game, 0, 0, WIDTH, HEIGHT) for game in middles],
        "shape, a thin strip": [drawn("A...B"), drawn("A......A")],
    }


class Cost(NamedTuple):
    seconds: float
    cpu: float
    """Of the server and its workers, which a busy machine changes less."""


class Person:
    def __init__(self, port: int, process: psutil.Process) -> None:
        self.http = httpx.Client(base_url=f"http://{HOST}:{port}", timeout=120, trust_env=False)
        self.http.post("/page/session").raise_for_status()
        self._process = process

    def _cpu(self) -> float:
        processes = self._process, *self._process.children()
        return sum(sum(process.cpu_times()[:4]) for process in processes)

    def add(self, archive: bytes, games: int) -> Cost:
        waiting, added, times = [write_batch([File("games.zip", archive)])], 0, []
        started, cpu = perf_counter(), self._cpu()
        while waiting:
            response = self.http.post("/page/collection/import", content=waiting[-1])
            if response.json().get("code") == "too_fast":
                sleep(0.2)
                continue
            answer = response.raise_for_status().json()
            waiting[-1:] = [base64.b64decode(batch["body"]) for batch in answer["batches"]]
            added += answer["added"]
            times.append(response.elapsed.total_seconds())
        if added != games:
            sys.exit(f"only {added} of {games} games were added")
        opening, slowest = times[0], max(times[1:], default=0)
        print(f"{games:,} games: zip opened in {opening:.2f} s, slowest batch {slowest:.2f} s")
        return Cost(perf_counter() - started, self._cpu() - cpu)

    def search(self, question: dict) -> Cost:
        times, cpu = [], self._cpu()
        for _ in range(RUNS):
            sleep(1 / FILE_WORK.per_second)
            response = self.http.post("/page/collection/search", json=question)
            if not response.raise_for_status().json()["count"]:
                sys.exit(f"nothing was found by {question}")
            times.append(response.elapsed.total_seconds())
        return Cost(median(times), (self._cpu() - cpu) / RUNS)


def report(name: str, few: Cost, many: Cost, aim: float) -> bool:
    growth = many.seconds / few.seconds
    costs = ", then ".join(
        f"{cost.seconds:.3f} s ({cost.cpu:.2f} s of CPU)" for cost in (few, many)
    )
    print(f"{name}: {costs}, {growth:.1f} times. The aim is {aim} s.", flush=True)
    return many.seconds < aim and growth <= MAX_GROWTH


async def measure(options: argparse.Namespace) -> bool:
    games = [random_game(Random(seed)) for seed in range(options.games // TIMES)]
    async with empty_database(options.postgres) as database:
        with server(database) as running:
            few, many = Person(*running), Person(*running)
            with closing(few.http), closing(many.http):
                # The first job starts the server's worker.
                few.http.post("/page/collection/search", json={}).raise_for_status()
                costs = [
                    person.add(write_zip(records(games, times)), len(games) * times)
                    for person, times in ((few, 1), (many, TIMES))
                ]
                met = [report("import", *costs, IMPORT_SECONDS)]
                for name, asked in questions(games).items():
                    costs = [max(map(person.search, asked)) for person in (few, many)]
                    met.append(report(name, *costs, OTHER_AIMS.get(name, SHAPE_SECONDS)))
    return all(met)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--postgres", metavar="URL", help="where to make a temporary database")
    sys.exit(not asyncio.run(measure(parser.parse_args())))


if __name__ == "__main__":
    main()
