"""What the server's benchmarks share: a server of their own, stored games, and cheap players."""

import asyncio
import json
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from itertools import product
from random import Random
from time import perf_counter, process_time, time

import psutil
import psycopg
from sqlalchemy import Connection, insert, make_url
from websockets.asyncio.client import ClientConnection, connect
from websockets.frames import Opcode

from kropki import Game, IllegalMoveError
from kropki.app.games.store import Change
from kropki.app.games.table.events import Moved, Step
from kropki.app.games.table.requests import NewGame
from kropki.app.games.table.settings import Seat, game_settings, table_settings
from kropki.app.games.table.state import Table
from kropki.app.tokens import digest, new_id, new_secret
from kropki.server.games.store import event_rows, game_row
from kropki.server.storage import schema
from kropki.server.storage.database import Database

HOST = "127.0.0.1"
SETTINGS = {"width": 39, "height": 32, "rules": "sport"}
CLOCK = {"kind": "fischer", "seconds": 3600.0, "increment": 10.0}
DIFFERENT_GAMES = 10
PING_SECONDS = 10
"""As the page does."""
PATIENCE = 10


@dataclass
class StoredGame:
    id: str
    cookies: list[str]
    points: list[tuple[int, int]]
    """The whole game, of which `number` moves are played."""
    number: int


@asynccontextmanager
async def empty_database(postgres_url: str | None) -> AsyncIterator[str]:
    """A temporary SQLite file, or a temporary database in a PostgreSQL of this machine."""
    if not postgres_url:
        with tempfile.TemporaryDirectory() as folder:
            yield f"sqlite:///{folder}/kropki.sqlite3"
        return
    url, name = make_url(postgres_url), f"kropki_benchmark_{digest(new_id())[:12]}"
    if url.host not in (HOST, "localhost"):
        sys.exit("the benchmarks use only a PostgreSQL on this machine")
    with psycopg.connect(postgres_url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield url.set(database=name).render_as_string(hide_password=False)
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def server(database: str) -> Iterator[tuple[int, psutil.Process]]:
    """Its port and its process. It is a club's, since a home server would stop the clocks."""
    command = [sys.executable, "-m", "kropki", "serve", "--no-browser"]
    command += ["--host", HOST, "--port", "0"]
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(
            [*command, "--database", database], stdout=subprocess.PIPE, stderr=log, text=True
        )
        try:
            port = int(re.search(r":(\d+)", process.stdout.readline())[1])
            yield port, psutil.Process(process.pid)
        finally:
            process.terminate()
            process.communicate()
            log.seek(0)
            sys.stderr.writelines([line for line in log if " INFO " not in line][:5])


@cache
def random_game(seed: int) -> list[tuple[int, int]]:
    game, played = Game(**SETTINGS), []
    points = list(product(range(SETTINGS["width"]), range(SETTINGS["height"])))
    Random(seed).shuffle(points)
    for point in points:
        with suppress(IllegalMoveError):
            game.play(*point)
            played.append(point)
    return played


async def store_games(url: str, count: int, moves: int) -> list[StoredGame]:
    """Live games, each between two people of its own, written as the server would have."""
    request = NewGame(**SETTINGS, clock=CLOCK, public=True)
    settings = table_settings(game_settings(request), request, "")
    stored = []

    def store(connection: Connection, seed: int, copies: int) -> None:
        points = random_game(seed)
        steps = (
            Step(player=number % 2, point=point, clock=CLOCK["seconds"])
            for number, point in enumerate(points[:moves])
        )
        log = [Moved(step=step) for step in steps]
        table = Table("", settings)
        table.apply(log)
        rows = defaultdict(list)
        for _ in range(copies):
            game, people = new_id(), [new_id(), new_id()]
            stored.append(StoredGame(game, [new_secret(), new_secret()], points, moves))
            table.id, table.host, table.seats = game, people[0], list(map(Seat, people))
            table.settings = settings.model_copy(update={"host": table.host, "seats": table.seats})
            change = Change(table, log, time(), set())
            rows["games"].append(game_row(change))
            rows["events"] += event_rows(change)
            for visitor, cookie in zip(people, stored[-1].cookies, strict=True):
                rows["visitors"].append({"id": visitor, "name": "", "rated_games": 0})
                rows["keys"].append({"digest": digest(cookie), "visitor": visitor})
                rows["members"].append({"game": game, "visitor": visitor})
        rows["inboxes"] = rows["members"]
        for name in ("visitors", "keys", "games", "members", "inboxes", "events"):
            for start in range(0, len(rows[name]), 5000):
                connection.execute(
                    insert(schema.metadata.tables[name]), rows[name][start : start + 5000]
                )

    database = Database(url)
    await database.open()
    for seed in range(DIFFERENT_GAMES):
        copies = len(range(seed, count, DIFFERENT_GAMES))
        await database.write(lambda connection, s=seed, n=copies: store(connection, s, n))
    await database.close()
    return stored


class Client:
    """One kept connection. A full HTTP library would cost more than the server under test."""

    def __init__(self, port: int, cookie: str) -> None:
        self.port, self.cookie = port, cookie
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def connect(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        if not self._streams or self._streams[0].at_eof():
            self.close()
            self._streams = await asyncio.open_connection(HOST, self.port)
        return self._streams

    async def ask(self, method: str, path: str, body: object = b"") -> tuple[int, bytes]:
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        reader, writer = await self.connect()
        head = (
            f"{method} {path} HTTP/1.1\r\nhost: {HOST}\r\ncookie: kropki={self.cookie}\r\n"
            f"content-type: application/json\r\ncontent-length: {len(data)}\r\n\r\n"
        )
        writer.write(head.encode() + data)
        answer = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", answer)
        return int(answer[9:12]), await reader.readexactly(int(length[1]) if length else 0)

    async def watch(self, game_id: str) -> ClientConnection:
        return await connect(
            f"ws://{HOST}:{self.port}/page/games/{game_id}/live",
            additional_headers={"cookie": f"kropki={self.cookie}"},
            proxy=None,
            ping_interval=None,
            close_timeout=0,
        )

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()


class Socket(asyncio.Protocol):
    """Just enough of a WebSocket to ping and to see moves arrive, for the same reason."""

    def __init__(self) -> None:
        self._data, self._open = b"", False
        self._wanted, self._arrived = b"", asyncio.Future()

    def connection_made(self, transport: asyncio.Transport) -> None:
        self.transport = transport

    def greet(self, game_id: str, cookie: str) -> None:
        self.transport.write(
            f"GET /page/games/{game_id}/live HTTP/1.1\r\nhost: {HOST}\r\nupgrade: websocket\r\n"
            f"connection: upgrade\r\nsec-websocket-key: {'A' * 22}==\r\n"
            f"sec-websocket-version: 13\r\ncookie: kropki={cookie}\r\n\r\n".encode()
        )

    def send(self, opcode: int, payload: bytes) -> None:
        self.transport.write(bytes([0x80 | opcode, 0x80 | len(payload), 0, 0, 0, 0]) + payload)

    def arrival_of(self, number: int) -> asyncio.Future[float]:
        self._wanted, self._arrived = b'"number":%d,' % number, asyncio.Future()
        return self._arrived

    def data_received(self, data: bytes) -> None:
        data = self._data + data
        if not self._open and b"\r\n\r\n" in data:
            self._open, data = True, data.partition(b"\r\n\r\n")[2]
        while self._open and len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (int.from_bytes(data[2:start]) if start > 2 else data[1])
            if len(data) < end:
                break
            if data[0] & 15 == Opcode.PING:
                self.send(Opcode.PONG, data[start:end])
            elif not self._arrived.done() and self._wanted in data[start:end]:
                self._arrived.set_result(perf_counter())
            data = data[end:]
        self._data = data


class Pair:
    """Two players, each with a socket, as their pages would have."""

    def __init__(self, port: int, game: StoredGame) -> None:
        self.game = game
        self._clients = [Client(port, cookie) for cookie in game.cookies]
        self._sockets: list[Socket] = []

    async def sit_down(self) -> None:
        loop = asyncio.get_running_loop()
        for client in self._clients:
            _, socket = await loop.create_connection(Socket, HOST, client.port)
            self._sockets.append(socket)
            shown = socket.arrival_of(self.game.number)
            socket.greet(self.game.id, client.cookie)
            await asyncio.wait_for(shown, 10 * PATIENCE)
            # A page that has loaded has its connection open already.
            await client.connect()

    async def move(self) -> float:
        """Play the next dot, and return the moment at which the rival has it."""
        game, mover = self.game, self.game.number % 2
        x, y = game.points[game.number]
        dot = {"number": game.number, "x": x, "y": y}
        game.number += 1
        arrival = self._sockets[1 - mover].arrival_of(game.number)
        status, body = await self._clients[mover].ask("POST", f"/api/games/{game.id}/moves", dot)
        if status != 200:
            raise ConnectionError(body)
        return await arrival

    async def play(self, start: float, interval: float, count: int) -> list[float]:
        """Each move's delay, counted from when it was due, so that falling behind shows."""
        delays = []
        with suppress(OSError, EOFError):
            for due in (start + number * interval for number in range(count)):
                await asyncio.sleep(due - perf_counter())
                async with asyncio.timeout(due + PATIENCE - perf_counter()):
                    delays.append(await self.move() - due)
        return delays + [float("inf")] * (count - len(delays))

    async def keep_pinging(self, seat: int, first: float) -> None:
        await asyncio.sleep(first)
        while True:
            self._sockets[seat].send(Opcode.TEXT, b"ping")
            await asyncio.sleep(PING_SECONDS)

    def leave(self) -> None:
        for client in self._clients:
            client.close()
        for socket in self._sockets:
            socket.transport.abort()


async def seat_all(port: int, games: list[StoredGame]) -> list[Pair]:
    pairs, door = [Pair(port, game) for game in games], asyncio.Semaphore(20)

    async def seat(pair: Pair) -> None:
        async with door:
            await pair.sit_down()

    await asyncio.gather(*map(seat, pairs))
    return pairs


async def play_all(pairs: list[Pair], interval: float, seconds: float) -> list[float]:
    """The sorted delays. Each game keeps its own random phase, so moves do collide."""
    random, start, count = Random(0), perf_counter() + 0.2, round(seconds / interval)
    games = (pair.play(start + random.uniform(0, interval), interval, count) for pair in pairs)
    pings = [
        asyncio.create_task(pair.keep_pinging(seat, random.uniform(0, PING_SECONDS)))
        for pair in pairs
        for seat in (0, 1)
    ]
    played = await asyncio.gather(*games)
    for task in pings:
        task.cancel()
    return sorted(delay for delays in played for delay in delays)


def percentile(delays: list[float], share: float) -> float:
    """In milliseconds, of sorted seconds."""
    return 1000 * delays[min(int(len(delays) * share), len(delays) - 1)]


def summary(delays: list[float]) -> str:
    p50, p99, worst = (percentile(delays, share) for share in (0.5, 0.99, 1))
    failed = delays.count(float("inf"))
    return f"{len(delays)} moves, {failed} failed: p50 {p50:.1f}, p99 {p99:.1f}, max {worst:.0f} ms"


def processor_seconds(process: psutil.Process) -> dict[str, float]:
    """Who has used the cores that we may run on. The rest is PostgreSQL, workers and strangers."""
    cores = psutil.cpu_times(percpu=True)
    allowed = process.cpu_affinity() if sys.platform == "linux" else range(len(cores))
    return {
        "elapsed": perf_counter(),
        "server": sum(process.cpu_times()[:2]),
        "generator": process_time(),
        "idle": sum(cores[n].idle + getattr(cores[n], "iowait", 0) for n in allowed),
    }


def shares_since(before: dict[str, float], process: psutil.Process) -> str:
    spent = {who: seconds - before[who] for who, seconds in processor_seconds(process).items()}
    elapsed = spent.pop("elapsed")
    return "of a core: " + ", ".join(f"{who} {part / elapsed:.0%}" for who, part in spent.items())
