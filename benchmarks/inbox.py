"""Have many open pages ask for their inboxes, and count the server's time.

    uv run python benchmarks/inbox.py [--pages 6000] [--finished 100] [--postgres URL]

Each page's visitor has one live game, and many finished ones.
"""

import argparse
import asyncio
import resource
from time import perf_counter

from crowd import INBOX_SECONDS, Client, empty_database, percentile, server, store_games
from sqlalchemy import Connection, insert, select, true, update

from kropki.server.storage.database import Database
from kropki.server.storage.schema import games, inboxes, members


async def add_history(url: str, finished: list[str]) -> None:
    def store(connection: Connection) -> None:
        connection.execute(update(games).where(games.c.id.in_(finished)), {"status": "over"})
        playing = select(members).where(members.c.game.not_in(finished)).subquery()
        history = select(playing.c.visitor, games.c.id).join_from(playing, games, true())
        history = history.where(games.c.id.in_(finished))
        connection.execute(insert(members).from_select(["visitor", "game"], history))
        connection.execute(inboxes.delete().where(inboxes.c.game.in_(finished)))

    database = Database(url)
    with database.engine.begin() as connection:
        store(connection)
    await database.close()


async def poll(page: Client, start: float) -> float:
    await asyncio.sleep(start)
    asked = perf_counter()
    status, answer = await page.ask("GET", "/api/inbox")
    assert status == 200, answer
    return perf_counter() - asked


async def poll_all(pages: list[Client]) -> list[float]:
    polls = (poll(page, INBOX_SECONDS * n / len(pages)) for n, page in enumerate(pages))
    return await asyncio.gather(*polls)


async def measure(options: argparse.Namespace) -> None:
    async with empty_database(options.postgres) as database:
        live = await store_games(database, options.pages // 2, 2)
        await add_history(
            database, [g.id for g in await store_games(database, options.finished, 2)]
        )
        with server(database) as (port, process):
            pages = [Client(port, cookie) for game in live for cookie in game.cookies]
            # The first round opens the connections, and has the server look each cookie up.
            await poll_all(pages)
            before = sum(process.cpu_times()[:2])
            delays = sorted(await poll_all(pages))
            each = 1000 * (sum(process.cpu_times()[:2]) - before) / len(delays)
            print(
                f"{len(pages)} pages: server's CPU {each:.2f} ms a request, "
                f"{each * len(pages) / INBOX_SECONDS / 1000:.0%} of a core; "
                f"p99 {percentile(delays, 0.99):.0f} ms"
            )
            for page in pages:
                page.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pages", type=int, default=6000)
    parser.add_argument("--finished", type=int, default=100, help="games of each visitor")
    parser.add_argument("--postgres", metavar="URL", help="where to make a temporary database")
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    asyncio.run(measure(parser.parse_args()))


if __name__ == "__main__":
    main()
