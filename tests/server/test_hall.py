"""The hall's queues and its memory, with time in the test's hands."""

import asyncio
from contextlib import asynccontextmanager

from kropki.rules.move import Move
from kropki.rules.point import Point
from kropki.server import hall as hall_module
from kropki.server.hall import Hall
from kropki.server.limits import Throttle
from kropki.server.pacing import Pacer
from kropki.server.storage.batches import Batches
from kropki.server.storage.database import Database
from kropki.server.storage.games import GameStore
from kropki.server.storage.visitors import VisitorStore
from kropki.server.tables import views
from kropki.server.tables.requests import NewGame, Turn
from kropki.server.tables.terms import new_terms, settings_for
from kropki.server.tables.turns import take_turn
from tests.server.helpers import MINUTES, run_async

GAME = "G" * 22


@asynccontextmanager
async def game_begun(url):
    """A hall at time 0, and a way to move at its one table, where the first move is made."""
    database = Database(url)
    await database.open()
    host, request = await VisitorStore(database).register("secret"), NewGame(clock=MINUTES)
    hall = Hall(GameStore(database), Pacer(Throttle()), lambda: 0)

    def move(number):
        def decide(table, now):
            return take_turn(table, host, Turn(number=number), Move(Point(number, 0)), now)

        return hall.act(GAME, decide, views.brief, host)

    await hall.create(GAME, new_terms(settings_for(request), request, host))
    await move(0)
    try:
        yield hall, move
    finally:
        await database.close()


def test_a_move_waits_for_one_of_a_floods_requests_and_is_not_charged_for_it(new_database):
    seen, url = [], new_database("sqlite")

    async def scene():
        async with game_begun(url) as (hall, move):

            def slow_look(table, now):
                hall.now = lambda: 100
                seen.append(len(table.referee.moves))

            flood = [hall.look(GAME, "spectator", slow_look) for _ in range(50)]
            return (await asyncio.gather(*flood, move(1)))[-1]

    assert run_async(scene())["time_left"] == [600, 605]
    assert seen == [1] + [2] * 49


def test_an_idle_table_is_forgotten_and_comes_back_the_same(new_database, monkeypatch):
    async def scene():
        async with game_begun(new_database("sqlite")) as (hall, _):
            before = await hall.look(GAME, "me", views.state)
            hall.forget_idle()
            assert GAME in hall.rooms
            monkeypatch.setattr(hall_module, "_IDLE_WEIGHT", 0)
            hall.forget_idle()
            assert not hall.rooms
            assert await hall.look(GAME, "me", views.state) == before

    run_async(scene())


def test_writes_that_arrive_together_share_a_commit_and_its_failure():
    commits = []

    async def scene():
        writing, disk = asyncio.Event(), asyncio.Event()

        async def write(items):
            commits.append(items)
            writing.set()
            await disk.wait()
            return [10 // item for item in items]

        batches = Batches(write)
        first = asyncio.gather(batches.add(1), batches.add(2))
        await writing.wait()
        second = asyncio.gather(batches.add(5), batches.add(0), return_exceptions=True)
        disk.set()
        return await first, list(map(type, await second)), await batches.add(10)

    assert run_async(scene()) == ([10, 5], [ZeroDivisionError] * 2, 1)
    assert commits == [[1, 2], [5, 0], [10]]
