"""Time the way from the command to the page, and weigh the idle server.

    uv run python benchmarks/startup.py

The first start makes the database. It fails if a start takes 2 s, or the server 150 MB.
"""

import asyncio
import sys
from time import perf_counter

from crowd import Client, empty_database, server

STARTS = 5
IDLE_SECONDS = 2
MAX_SECONDS, MAX_MEGABYTES = 2, 150


async def measure() -> bool:
    met = True
    async with empty_database(None) as database:
        for number in range(1, STARTS + 1):
            started = perf_counter()
            with server(database) as (port, process):
                client = Client(port, "")
                status, page = await client.ask("GET", "/")
                seconds, used = perf_counter() - started, sum(process.cpu_times()[:2])
                assert status == 200, page
                await asyncio.sleep(IDLE_SECONDS)
                megabytes = process.memory_info().rss / 1e6
                client.close()
            print(f"start {number}: {seconds:.2f} s ({used:.2f} s of CPU), {megabytes:.0f} MB")
            met &= seconds < MAX_SECONDS and megabytes < MAX_MEGABYTES
    return met


if __name__ == "__main__":
    sys.exit(not asyncio.run(measure()))
