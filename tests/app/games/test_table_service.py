"""The table service: its queue, its memory, a second server on its store, and a game's end."""

import asyncio

import pytest

from kropki.app.errors import StoreError
from kropki.app.games import table_service
from kropki.app.games.table.requests import Dot, Resign
from tests.app.helpers import (
    CAPTURE,
    MINUTES,
    play,
    points_of,
    refusal,
)


def test_a_move_waits_for_one_of_a_floods_requests_and_is_not_charged_for_it(host, ann):
    game, seen = ann.create(clock=MINUTES), []
    ann.move(game, 0, 0, 0)
    run_on_table = host.workers.run_on_table

    async def yielding(*args, **named):
        await asyncio.sleep(0)
        return await run_on_table(*args, **named)

    def slow_view(table, now):
        host.clock.seconds = 100
        seen.append(len(table.referee.moves))

    async def scene():
        flood = [host.app.tables.read(game, "spectator", slow_view) for _ in range(50)]
        move = host.app.games.move(ann.id, game, Dot(number=1, x=1, y=0))
        return (await asyncio.gather(*flood, move))[-1]

    host.workers.run_on_table = yielding
    assert host.call(scene)["time_left"] == [600, 605]
    assert seen == [1] + [2] * 49


def test_an_idle_table_is_forgotten_and_comes_back_the_same(host, ann, monkeypatch):
    game = ann.create(clock=MINUTES)
    play(game, [ann], CAPTURE)
    before = ann.state(game)
    host.skip(0)
    assert game in host.app.tables.rooms

    monkeypatch.setattr(table_service, "_MAX_IDLE_KILOBYTES", 0)
    host.skip(0)

    assert not host.app.tables.rooms
    assert ann.state(game) == before


def test_a_move_is_judged_on_what_another_server_has_stored(host, ann):
    game, other = ann.create(), host.new_app()
    host.call(other.games.move, ann.id, game, Dot(number=0, x=0, y=0))

    assert refusal(ann.move, game, 0, 1, 1) == "number_used"
    host.call(other.games.move, ann.id, game, Dot(number=1, x=1, y=0))
    ann.move(game, 2, 2, 0)
    assert points_of(ann.state(game)) == [(0, 0), (1, 0), (2, 0)]


def test_a_move_that_could_not_be_stored_is_shown_to_nobody(host, ann, monkeypatch):
    async def fail(change):
        raise StoreError("the disk is full")

    game = ann.create()
    with ann.watching(game) as page:
        monkeypatch.setattr(host.games, "append", fail)
        with pytest.raises(StoreError):
            ann.move(game, 0, 0, 0)

        assert page.moves == ann.state(game)["moves"] == []


def test_listeners_hear_of_an_end_once_and_only_where_it_is_stored(host, ann):
    game, other, heard = ann.create(), host.new_app(), []
    for name, app in (("here", host.app), ("there", other)):
        app.tables.end_listeners.append(
            lambda table, last, transaction, name=name: heard.append((name, table.ending))
        )

    host.call(other.games.act, ann.id, game, Resign(action="resign", seat=0))
    ann.act(game, "resign", seat=0)
    ann.act(game, "chat", text="well played")

    assert heard == [("there", "resign")]
