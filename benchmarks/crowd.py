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
from random import Random, getrandbits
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
PING_SECONDS, MAX_PING_SECONDS, INBOX_SECONDS = 10, 30, 30
"""As a page does that shows its player's only game."""
BROWSER_HEADERS = (
    f"host: {HOST}\r\nconnection: keep-alive\r\nreferer: http://{HOST}/\r\naccept: */*\r\n"
    "user-agent: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 Chrome/140.0 Safari/537.36\r\n"
    'sec-ch-ua: "Chromium";v="140"\r\nsec-ch-ua-mobile: ?0\r\nsec-ch-ua-platform: "Linux"\r\n'
    "sec-fetch-site: same-origin\r\nsec-fetch-mode: cors\r\nsec-fetch-dest: empty\r\n"
    "accept-encoding: gzip, deflate, br, zstd\r\naccept-language: en-GB,en;q=0.9\r\n"
)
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
    """Kept connections, as a browser has. A full HTTP library would cost more than the server."""

    def __init__(self, port: int, cookie: str) -> None:
        self.port, self.cookie = port, cookie
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []

    async def connect(self) -> None:
        """Have a connection that no request is using."""
        while self._idle and self._idle[-1][0].at_eof():
            self._idle.pop()[1].close()
        if not self._idle:
            self._idle.append(await asyncio.open_connection(HOST, self.port))

    async def ask(self, method: str, path: str, body: object = b"") -> tuple[int, bytes]:
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        head = f"{method} {path} HTTP/1.1\r\n{BROWSER_HEADERS}cookie: kropki={self.cookie}\r\n"
        if method != "GET":
            head += (
                f"origin: http://{HOST}\r\nidempotency-key: {getrandbits(128):x}\r\n"
                f"content-type: application/json\r\ncontent-length: {len(data)}\r\n"
            )
        await self.connect()
        reader, writer = self._idle.pop()
        try:
            writer.write(f"{head}\r\n".encode() + data)
            answer = await reader.readuntil(b"\r\n\r\n")
            length = re.search(rb"content-length: (\d+)", answer)
            content = await reader.readexactly(int(length[1]) if length else 0)
        except BaseException:
            writer.close()
            raise
        self._idle.append((reader, writer))
        return int(answer[9:12]), content

    async def watch(self, game_id: str) -> ClientConnection:
        return await connect(
            f"ws://{HOST}:{self.port}/page/games/{game_id}/live",
            additional_headers={"cookie": f"kropki={self.cookie}"},
            proxy=None,
            ping_interval=None,
            close_timeout=0,
        )

    def close(self) -> None:
        for _, writer in self._idle:
            writer.close()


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
        self.game, self.acknowledged = game, game.number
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
        dot = {"number": game.number, "x": x, "y": y, "thought": 1.0}
        game.number += 1
        arrival = self._sockets[1 - mover].arrival_of(game.number)
        status, body = await self._clients[mover].ask("POST", f"/api/games/{game.id}/moves", dot)
        if status != 200:
            raise ConnectionError(body)
        self.acknowledged = game.number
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

    async def keep_pinging(self, seat: int, first: float, period: float) -> None:
        await asyncio.sleep(first)
        while True:
            self._sockets[seat].send(Opcode.TEXT, b"ping")
            await asyncio.sleep(period)

    async def keep_asking_for_inbox(self, seat: int, first: float) -> None:
        await asyncio.sleep(first)
        while True:
            asked = perf_counter()
            status, body = await self._clients[seat].ask("GET", "/api/inbox")
            if status != 200:
                raise ConnectionError(body)
            await asyncio.sleep(asked + INBOX_SECONDS - perf_counter())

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
    random, count = Random(0), round(seconds / interval)
    # A page puts its ping off while moves keep coming.
    period, background = MAX_PING_SECONDS if interval < PING_SECONDS else PING_SECONDS, []
    async with asyncio.TaskGroup() as pages:
        for pair, seat in product(pairs, (0, 1)):
            pings = pair.keep_pinging(seat, random.uniform(0, period), period)
            polls = pair.keep_asking_for_inbox(seat, random.uniform(0, INBOX_SECONDS))
            background += pages.create_task(pings), pages.create_task(polls)
        # The first move must not be due while the generator still starts its tasks.
        start = perf_counter() + 0.5
        played = await asyncio.gather(
            *(pair.play(start + random.uniform(0, interval), interval, count) for pair in pairs)
        )
        for task in background:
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
