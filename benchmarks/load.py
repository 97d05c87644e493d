"""Hold many live games on one server, and time each move's way to the rival.

    uv run python benchmarks/load.py [--games 1000] [--moves 0] [--interval 5] [--postgres URL]

It starts its own server on 127.0.0.1, and fails if p99 reaches 100 ms, the server takes 1 GB, or a
move fails or is lost. Several intervals are run in turn, to find where it breaks.
Not for Windows.
"""

import argparse
import gc
import resource
import sys
from time import perf_counter

import uvloop
from crowd import (
    Pair,
    empty_database,
    percentile,
    play_all,
    processor_seconds,
    seat_all,
    server,
    shares_since,
    store_games,
    summary,
)
from sqlalchemy import func, select

from kropki.server.storage.database import Database
from kropki.server.storage.schema import events

MAX_MILLISECONDS, MAX_MEGABYTES = 100, 1000


async def measure(options: argparse.Namespace) -> bool:
    met = True
    async with empty_database(options.postgres) as database:
        games = await store_games(database, options.games, options.moves)
        with server(database) as (port, process):
            started = perf_counter()
            pairs = await seat_all(port, games)
            print(
                f"{len(pairs)} games at move {options.moves}, {2 * len(pairs)} sockets: "
                f"loaded in {perf_counter() - started:.1f} s"
            )
            # The generator's own pauses would be put down to the server.
            gc.disable()
            for interval in options.interval:
                before = processor_seconds(process)
                delays = await play_all(pairs, interval, options.seconds)
                megabytes = process.memory_info().rss / 1e6
                print(
                    f"{len(pairs) / interval:.0f} a second, {summary(delays)}; "
                    f"server {megabytes:.0f} MB; {shares_since(before, process)}",
                    flush=True,
                )
                met = percentile(delays, 0.99) < MAX_MILLISECONDS and megabytes < MAX_MEGABYTES
                met = met and delays[-1] < float("inf")
                if not met:
                    break
            process.kill()
            for pair in pairs:
                pair.leave()
        lost = await count_lost(database, pairs)
    print(f"after killing the server, {lost} acknowledged moves are not in the database")
    return met and not lost


async def count_lost(url: str, pairs: list[Pair]) -> int:
    database = Database(url)
    is_move = events.c.event["kind"].as_string() == "move"
    query = select(events.c.game, func.count()).where(is_move).group_by(events.c.game)
    stored = {row[0]: row[1] for row in await database.rows(query)}
    await database.close()
    return sum(max(pair.acknowledged - stored.get(pair.game.id, 0), 0) for pair in pairs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--moves", type=int, default=0, help="already played in each, up to 1000")
    parser.add_argument("--interval", type=float, nargs="+", default=[5], help="between moves")
    parser.add_argument("--seconds", type=float, default=30, help="for each interval")
    parser.add_argument("--postgres", metavar="URL", help="where to make a temporary database")
    options = parser.parse_args()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(6 * options.games + 500, most), most))
    sys.exit(not uvloop.run(measure(options)))


if __name__ == "__main__":
    main()
