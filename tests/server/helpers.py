"""People at a real server, and a way into its database."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
from sqlalchemy import text
from websockets.sync.client import connect

from kropki.server.storage.database import Database
from tests.app import helpers
from tests.helpers import ROOT
from tests.running import RunningServer, eventually

PATIENCE = 60
PASSWORD = "a ring round two dots"


class QuickServer(RunningServer):
    """Its heartbeat is fast, and its engine is fake."""

    def __init__(self, database, folder, *options, rates=None):
        self.folder = folder
        prelude = [
            f"import sys; sys.path.insert(0, {str(ROOT)!r})",
            "from kropki.server import rates",
            *(f"rates.{name} = {value}" for name, value in (rates or {}).items()),
            "from kropki.server.storage import heartbeat; heartbeat.BEAT = 0.1",
            f"from tests.server import fake_engine; fake_engine.install({str(folder)!r})",
        ]
        super().__init__(database, *options, prelude="\n".join(prelude))

    def sql(self, statement, **values):
        return sql(self.database, statement, **values)

    def wait_for_beats(self, count=2):
        for _ in range(count):
            last = self.sql("SELECT at FROM pulse")
            eventually(lambda last=last: self.sql("SELECT at FROM pulse") != last)

    def skip(self, seconds):
        """Let game time pass without waiting for it."""
        self.sql("UPDATE pulse SET running = running + :seconds", seconds=seconds)
        self.wait_for_beats()


def in_database(url, job):
    async def run():
        database = Database(url)
        try:
            return await database.write(job)
        finally:
            await database.close()

    return run_async(run())


def run_async(work):
    return in_thread(asyncio.run, work)


def in_thread(function, *args):
    """The browser tests keep a loop running in the main thread, where no second one can start."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(function, *args).result()


def sql(url, statement, **values):
    def run(connection):
        result = connection.execute(text(statement), values)
        return list(map(tuple, result)) if result.returns_rows else None

    return in_database(url, run)


def ok(response):
    assert response.is_success, response.text
    return response.json() if response.content else None


def refusal(response):
    return response.status_code, response.json().get("code")


class Person:
    def __init__(self, server, cookie=None):
        self.http = httpx.Client(
            base_url=server.url, trust_env=False, verify=False, timeout=PATIENCE
        )
        self.get, self.post = self.http.get, self.http.post
        self.use(cookie or self.post("/page/session").cookies["kropki"])

    def use(self, cookie):
        self.cookie = cookie
        self.http.cookies.clear()
        self.http.headers["cookie"] = f"kropki={cookie}"

    def sign_up(self, name, password=PASSWORD):
        response = self.post("/api/accounts", json={"name": name, "password": password})
        self.account = ok(response)
        self.use(response.cookies["kropki"])
        return self

    def make_bot(self, name):
        made, bot = ok(self.post("/page/bots", json={"name": name})), Person.__new__(Person)
        bot.id, bot.token = made["id"], made["token"]
        headers = {"authorization": f"Bearer {bot.token}"}
        bot.http = httpx.Client(
            base_url=self.http.base_url,
            headers=headers,
            trust_env=False,
            verify=False,
            timeout=PATIENCE,
        )
        bot.get, bot.post = bot.http.get, bot.http.post
        return bot

    @property
    def profile(self):
        return ok(self.post("/page/session"))["me"]

    def create(self, **settings):
        return ok(self.post("/api/games", json={"width": 5, "height": 5} | settings))["id"]

    def state(self, game):
        return ok(self.get(f"/api/games/{game}"))

    def move(self, game, number, x, y, **more):
        dot = {"number": number, "x": x, "y": y} | more
        return self.post(f"/api/games/{game}/moves", json=dot)

    def act(self, game, action, **more):
        return self.post(f"/api/games/{game}/actions", json={"action": action} | more)

    def ask(self, game, question, **body):
        return self.post(f"/page/games/{game}/{question}", json=body)

    def connect(self, game, **options):
        url = str(self.http.base_url.copy_with(scheme="ws", path=f"/page/games/{game}/live"))
        headers = {"cookie": f"kropki={self.cookie}"}
        return connect(url, additional_headers=headers, proxy=None, **options)

    @contextmanager
    def watching(self, game):
        with self.connect(game, max_queue=None, max_size=None) as socket:
            page = Page(socket)
            page.until(lambda: page.view or page.refused)
            yield page


class Page(helpers.Page):
    def __init__(self, socket):
        super().__init__()
        self.socket = socket

    def until(self, check):
        while not check():
            self.take(self.socket.recv(PATIENCE))

    def settled(self):
        """Once all that the server has sent so far has arrived."""
        pongs = self.pongs
        self.socket.send("ping")
        self.until(lambda: self.pongs > pongs)
        return self


def seat_together(host, *guests, **settings):
    seats = [{"name": "Ann"}, *({"kind": "invited"} for _ in guests)]
    game = host.create(**{"seats": seats} | settings)
    invitation = ok(host.act(game, "invite"))["invitation"]
    for guest, name in zip(guests, ("Bob", "Cat"), strict=False):
        ok(guest.act(game, "join", name=name, invitation=invitation))
    return game


def play(game, players, points, first=0):
    for number, point in enumerate(points, first):
        brief = ok(players[number % len(players)].move(game, number, *point))
    return brief


def quiet_point(number, width=40):
    """Filling a sheet of even width in reading order makes stripes, which enclose nothing."""
    return number % width, number // width
