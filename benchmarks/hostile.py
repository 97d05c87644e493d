"""Time ordinary games while one visitor does their worst, in one way after another.

    uv run python benchmarks/hostile.py [NAME…]

It starts its own server on 127.0.0.1, and fails if a move is lost or takes a second.
"""

import asyncio
import json
import sys
from collections import Counter
from contextlib import suppress
from itertools import product

from crowd import (
    HOST,
    Client,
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
from websockets import ConnectionClosed

from kropki.app.tokens import new_secret

GAMES, INTERVAL, SECONDS = 10, 0.25, 5
CONNECTIONS, MAX_REQUESTS, PAUSE = 10, 1000, 0.1
MAX_MILLISECONDS = 1000
SIDE = 100
EDGE = [
    *([x, 0] for x in range(SIDE - 1)),
    *([SIDE - 1, y] for y in range(SIDE - 1)),
    *([x, SIDE - 1] for x in range(SIDE - 1, 0, -1)),
    *([0, y] for y in range(SIDE - 1, 0, -1)),
]


def record(rules: str, **more: object) -> dict[str, object]:
    heading = {"format": "kropki", "version": 1, "width": SIDE, "height": SIDE, "rules": rules}
    return heading | {"players": [{}, {}], "moves": []} | more


class Troublemaker:
    def __init__(self, port: int, victim: str) -> None:
        self.client, self.victim = Client(port, new_secret()), victim
        self.answers: Counter[int] = Counter()

    async def table(self, route: str, body: object) -> str:
        status, answer = await self.client.ask("POST", route, body)
        assert status == 201, answer
        return json.loads(answer)["id"]

    async def walled_sheet(self, rules: str, **options: str) -> str:
        """The largest sheet, with the first player's dots all round its edge."""
        setup = [{"player": 0, "point": point} for point in EDGE]
        walled = record(rules, setup=setup, options=options)
        return await self.table("/page/study/play-on", {"record": walled, "table": {}})

    async def flood(self, method: str, path: str, body: object = b"") -> None:
        data = body if isinstance(body, bytes) else json.dumps(body, separators=",:").encode()

        async def repeat() -> None:
            client = Client(self.client.port, self.client.cookie)
            try:
                for _ in range(MAX_REQUESTS):
                    self.answers[(await client.ask(method, path, data))[0]] += 1
                    # On a shared core, a generator at full speed would itself be the trouble.
                    await asyncio.sleep(PAUSE)
            finally:
                client.close()

        await asyncio.gather(*(repeat() for _ in range(CONNECTIONS)))

    # Each of these prepares some trouble, and returns it to be run.

    async def nothing(self):
        return asyncio.sleep(0)

    async def circuits(self):
        game = await self.walled_sheet("paper", lines="by-hand")
        dot = {"number": 0, "x": 5, "y": 5, "circuits": [*[EDGE] * 70, []]}
        return self.flood("POST", f"/api/games/{game}/moves", dot)

    async def counts(self):
        game = await self.walled_sheet("territory")
        return self.flood("POST", f"/page/games/{game}/count", {"pools": [EDGE] * 70})

    async def drafts(self):
        game = await self.walled_sheet("paper", lines="by-hand")
        return self.flood("POST", f"/page/games/{game}/draft", {"point": [5, 5]})

    async def records(self):
        points = list(product(range(SIDE), repeat=2))[:-1]
        moves = [{"player": number % 2, "point": point} for number, point in enumerate(points)]
        body = {"record": record("paper", moves=moves), "table": {}}
        return self.flood("POST", "/page/study/play-on", body)

    async def reading(self):
        return self.flood("GET", f"/api/games/{self.victim}")

    async def sockets(self):
        """Eight at a busy table that never read, and one after another that only sends."""
        deaf = [await self.client.watch(self.victim) for _ in range(8)]
        for socket in deaf:
            socket.transport.pause_reading()
        _, half_sent = await asyncio.open_connection(HOST, self.client.port)
        half_sent.write(b"POST /api/games HTTP/1.1\r\nhost: localhost\r\ncontent-length: 9\r\n\r\n")

        async def send_pings() -> None:
            try:
                for _ in range(MAX_REQUESTS):
                    with suppress(ConnectionClosed, OSError):
                        socket = await self.client.watch(self.victim)
                        socket.transport.write(b"\x89\x80\0\0\0\0" * 40_000)
                        await asyncio.sleep(PAUSE)
                        socket.transport.abort()
            finally:
                half_sent.close()
                for socket in deaf:
                    socket.transport.abort()

        return send_pings()

    async def computers(self):
        seats = [{"kind": "computer", "level": 8}] * 2
        first = await self.table("/api/games", {"seats": seats})
        # The first move waits for the engine to load, or even to compile.
        for _ in range(600):
            if json.loads((await self.client.ask("GET", f"/api/games/{first}"))[1])["moves"]:
                break
            await asyncio.sleep(1)
        for _ in range(50):
            await self.table("/api/games", {"seats": seats})
        return asyncio.sleep(0)


TROUBLES = ("nothing", "reading", "sockets", "circuits", "counts", "drafts", "records", "computers")


async def measure(name: str) -> bool:
    async with empty_database(None) as database:
        games = await store_games(database, GAMES, 500)
        with server(database) as (port, process):
            pairs, maker = await seat_all(port, games), Troublemaker(port, games[0].id)
            await maker.table("/api/games", {})
            trouble = asyncio.create_task(await getattr(maker, name)())
            before = processor_seconds(process)
            delays = await play_all(pairs, INTERVAL, SECONDS)
            shares = shares_since(before, process)
            print(f"{name}: {summary(delays)}; answers {dict(maker.answers)}; {shares}", flush=True)
            trouble.cancel()
            with suppress(asyncio.CancelledError):
                await trouble
            maker.client.close()
            for pair in pairs:
                pair.leave()
    return percentile(delays, 1) < MAX_MILLISECONDS


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(TROUBLES):
        sys.exit(f"unknown: {', '.join(unknown)}. Choose from {', '.join(TROUBLES)}")
    results = [asyncio.run(measure(name)) for name in sys.argv[1:] or TROUBLES]
    sys.exit(not all(results))
