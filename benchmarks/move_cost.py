"""Show that a move costs the same in a long game, and among many stored games.

    uv run python benchmarks/move_cost.py [--stored 100000] [--postgres URL]

The three cases take turns, so that they meet the same disturbances. It fails if the median time
from sending a move to the rival's having it grows by half.
"""

import argparse
import asyncio
import sys
from contextlib import AsyncExitStack
from time import perf_counter

from crowd import empty_database, percentile, seat_all, server, store_games

GAMES, ROUNDS = 10, 40
EARLY, LATE = 10, 1000
MAX_GROWTH = 1.5


async def measure(options: argparse.Namespace) -> bool:
    async with AsyncExitStack() as stack:
        cases = {}
        for others, moves in ((0, EARLY), (0, LATE), (options.stored, EARLY)):
            database = await stack.enter_async_context(empty_database(options.postgres))
            await store_games(database, others, EARLY)
            games = await store_games(database, GAMES, moves)
            port, process = stack.enter_context(server(database))
            cases[f"from move {moves}, {others + GAMES:,} games stored"] = (
                await seat_all(port, games),
                process,
                [],
            )
        used = {name: sum(case[1].cpu_times()[:2]) for name, case in cases.items()}
        for _ in range(ROUNDS):
            for pairs, _, delays in cases.values():
                for pair in pairs:
                    started = perf_counter()
                    delays.append(await pair.move() - started)
        medians = []
        for name, (pairs, process, delays) in cases.items():
            medians.append(percentile(sorted(delays), 0.5))
            each = 1000 * (sum(process.cpu_times()[:2]) - used[name]) / len(delays)
            print(f"{name}: median {medians[-1]:.1f} ms, server's CPU {each:.1f} ms a move")
            for pair in pairs:
                pair.leave()
    return max(medians) < MAX_GROWTH * medians[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--stored", type=int, default=100_000, help="other games, of 10 moves")
    parser.add_argument("--postgres", metavar="URL", help="where to make a temporary database")
    sys.exit(not asyncio.run(measure(parser.parse_args())))


if __name__ == "__main__":
    main()
