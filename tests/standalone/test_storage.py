"""Tabs that share the storage, storage that is full or damaged, and the clock."""

import asyncio
import json

import pytest

from kropki.standalone import clock
from tests.standalone.tabs import Database, Tab

pytestmark = pytest.mark.usefixtures("portal")


@pytest.mark.parametrize("seed", range(5))
async def test_of_two_tabs_that_move_at_once_one_wins_and_both_agree(seed):
    database = Database(seed=seed)
    tabs = Tab(database), Tab(database)
    game, played = await tabs[0].create(), []
    for number in range(9):
        moves = (tab.move(game, number, number, 4 * row) for row, tab in enumerate(tabs))
        accepted = await asyncio.gather(*moves)
        assert sorted(accepted) == [False, True]
        played.append((number, 4 * accepted.index(True)))
    for tab in (*tabs, Tab(database)):
        assert await tab.dots(game) == played


async def test_two_tabs_that_solve_at_once_lose_nothing():
    database = Database()
    names = [f"lesson:{number}" for number in range(6)]
    await asyncio.gather(*(Tab(database).ask(f"/page/progress/{n}", {}) for n in names * 2))
    assert sorted(row["name"] for row in await Tab(database).ask("/page/progress")) == names


async def test_a_game_goes_on_in_full_storage_and_is_stored_once_there_is_room():
    database = Database()
    tab = Tab(database)
    game = await tab.create()
    await tab.move(game, 0, 1, 1)
    database.full = True
    assert await tab.move(game, 1, 2, 2)
    later = await tab.create()
    assert not tab.saved
    assert len((await tab.ask(f"/api/games/{game}/record"))["moves"]) == 2
    assert len(json.loads((await tab.ask("/page/backup"))["file"])["games"]) == 2
    assert await Tab(database).dots(game) == [(1, 1)]

    database.full = False
    await tab.services.tick()
    assert tab.saved
    assert await Tab(database).dots(game) == [(1, 1), (2, 2)]
    assert await Tab(database).dots(later) == []


async def test_unsaved_moves_are_never_mixed_with_those_of_another_tab():
    database = Database()
    stuck, other = Tab(database), Tab(database)
    game = await stuck.create()
    database.full = True
    await stuck.move(game, 0, 1, 1)
    database.full = False
    for number in range(3):
        await other.move(game, number, number, 7)
    assert await stuck.move(game, 1, 2, 2)
    unrelated = await stuck.create()
    await stuck.services.tick()
    assert not stuck.saved
    assert await Tab(database).dots(unrelated) == []
    assert await stuck.dots(game) == [(1, 1), (2, 2)]
    assert await Tab(database).dots(game) == [(0, 7), (1, 7), (2, 7)]


@pytest.mark.parametrize("text", [None, "{", "[]"])
@pytest.mark.parametrize("key", ["event/{}/0000001", "game/{}"])
async def test_a_damaged_game_is_named_as_such_and_harms_no_other(key, text):
    database = Database()
    tab = Tab(database)
    damaged, whole = await tab.create(), await tab.create()
    await tab.move(damaged, 0, 1, 1)
    await database.write({key.format(damaged): text}, {})
    tab = Tab(database)
    _, refusal = await tab.reply(f"/api/games/{damaged}")
    assert (refusal["code"], refusal["event"]) == ("damaged", 1)
    assert whole in [game["id"] for game in await tab.ask("/page/games")]


async def test_game_time_is_shared_by_tabs_and_stands_still_while_none_runs(monkeypatch):
    now = 1000.0
    monkeypatch.setattr(clock, "time", type("Time", (), {"time": lambda: now}))
    database = Database()
    first, second = Tab(database).services.clock, Tab(database).services.clock
    for _ in range(11):
        await asyncio.gather(first.beat(), second.beat())
        now += 1
    assert first.now() == second.now() == 11

    for jump in (3600, -7200):
        now += jump
        reopened = Tab(database).services.clock
        await reopened.beat()
        assert reopened.now() == json.loads(database["clock"])["running"] == 10


async def test_the_clock_of_a_closed_tab_is_paused_by_one_that_stays_open(monkeypatch):
    now = 1000.0
    monkeypatch.setattr(clock, "time", type("Time", (), {"time": lambda: now}))
    database = Database()
    idle = Tab(database)
    await idle.services.tick()
    playing = Tab(database, announce=idle.services.hear)
    game = await playing.create(clock={"kind": "fischer", "seconds": 30, "increment": 0})
    shown = asyncio.Queue()
    watching = asyncio.create_task(playing.services.watch(game, shown.put_nowait))
    await shown.get()
    await playing.services.tick()
    await asyncio.gather(*playing.services.tasks.running)
    await playing.move(game, 0, 1, 1)
    watching.cancel()
    for _ in range(60):
        now += 1
        await idle.services.tick()
        await asyncio.gather(*idle.services.tasks.running)
    state = await idle.ask(f"/api/games/{game}")
    assert (state["status"], state["time_left"]) == ("live", [30, pytest.approx(25, abs=1)])
