"""People press every button in any order, twice and too late, while time passes."""

import json
from collections import Counter
from contextlib import suppress
from itertools import count
from random import Random
from typing import get_args

import pytest
from pydantic_core import to_json

from kropki.app.errors import RefusedError
from kropki.app.games.room import Watcher, first_update
from kropki.app.games.table import offers, presence, seating, turns, views
from kropki.app.games.table.clocks import DAY
from kropki.app.games.table.events import Event, Moderated
from kropki.app.games.table.loading import load_table
from kropki.app.games.table.requests import Dot, NewGame, Turn
from kropki.app.games.table.saving import saved_record
from kropki.app.games.table_service import no_view
from kropki.records.native import from_data
from kropki.records.replay import position
from kropki.rules.errors import IllegalMoveError
from kropki.rules.move import Move
from kropki.rules.point import Point
from tests.app.helpers import ACTION, Page

SEEDS, STEPS = 30, 80
WEIGHTS = {"dot": 14, "claim": 2, "computer": 3, "takeback": 2, "finish": 2, "resign": 0.5}
WEIGHTS |= dict.fromkeys(["accept", "decline", "chat", "pass", "join", "invite", "rematch"], 1)
WEIGHTS |= {"leave": 1, "ground": 0.5, "delete": 0.3}
LIKELY = {
    "open": {"join": 20, "invite": 8, "leave": 5},
    "over": {"rematch": 20},
    "offer": {"accept": 20, "decline": 8},
}
"""Mere chance would seldom get a game started, or an offer answered."""


class Club:
    """Three people at one table after another. The test also plays the computer's seats."""

    def __init__(self, host, people, seed):
        self.random, self.people, self.clock = Random(seed), people, host.clock
        self.store, self.app = host.games, host.new_app()
        self.tables = self.app.tables
        self.tables.on_change = lambda table, ours: None
        self.keys = (f"{seed:011}{number:011}" for number in count())
        self.unsent, self.carried_out = [], []
        self.invitation, self.here = "", set(people)

    async def open_table(self):
        pick = self.random.choice
        rules = pick(["paper", "paper", "paper-captures", "sport", "territory"])
        rivals = pick([1, 1, 2]) if rules.startswith("paper") else 1
        kinds = [pick(["invited"] * 4 + ["computer", "here"]) for _ in range(rivals)]
        request = NewGame.model_validate(
            {
                "width": pick([3, 4]),
                "height": 3,
                "rules": rules,
                "passing": None if rules.startswith("paper") else True,
                "seats": [{"kind": kind} for kind in ["here", *kinds]],
                "clock": pick([None, *({"kind": "per-move", "seconds": s} for s in (150, DAY))]),
                "public": pick([True, True, False]),
                "rated": set(kinds) == {"invited"} and pick([True, False]),
            }
        )
        created = await self.app.games.create(self.people[0], request, next(self.keys))
        await self.follow(created["id"])

    async def follow(self, game):
        self.game, self.watcher, self.page = game, Watcher(self.people[0]), Page()
        self.room = await self.tables.watch(game, self.watcher)

    @property
    def table(self):
        return self.room.table

    async def step(self):
        steps = {self.press: 12, self.send_late: 2, self.repeat: 2, self.wait: 3, self.think: 3}
        await self.random.choices(list(steps), list(steps.values()))[0]()

    async def press(self):
        table, pick = self.table, self.random.choice
        weights = WEIGHTS | LIKELY.get("offer" if table.offer else table.status, {})
        (name,) = self.random.choices(list(weights), list(weights.values()))
        number, seat = len(table.referee.moves), self.random.randrange(len(table.seats))
        on_turn = table.seats[table.referee.turn].visitor
        who = pick([on_turn or pick(self.people)] * 9 * (name == "dot") + self.people)
        offer = {"offer": table.offer.number if table.offer else 0}
        fields = {
            "dot": {"number": number, "point": pick([*free_points(table) * 9, Point(0, 0)])},
            "join": {"invitation": self.invitation},
            "chat": {"text": "hello"},
            **dict.fromkeys(["accept", "decline"], offer),
            **{name: {"seat": seat} for name in ("resign", "claim", "computer")},
            **{name: {"number": number} for name in ("pass", "ground", "takeback", "finish")},
        }
        request = (self.game, who, {"action": name} | fields.get(name, {}), next(self.keys))
        if self.random.random() < 0.1:
            self.unsent.append(request)
            return
        await self.send(*request)
        if self.random.random() < 0.2 and request[0] == self.game:
            await self.send(*request[:3], next(self.keys))

    async def send_late(self):
        if self.unsent:
            await self.send(*self.unsent.pop(self.random.randrange(len(self.unsent))))

    async def repeat(self):
        """What the network repeats, however much later, changes nothing."""
        if self.carried_out:
            table, version = self.table, self.table.version
            await self.send(*self.random.choice(self.carried_out[-20:]))
            assert table.version == version

    async def send(self, game, who, body, key):
        table, version = self.table, self.table.version
        try:
            if body["action"] == "dot":
                dot = Dot(number=body["number"], x=body["point"].x, y=body["point"].y)
                await self.app.games.move(who, game, dot, key)
            else:
                answer = await self.app.games.act(who, game, ACTION.validate_python(body), key)
        except (RefusedError, IllegalMoveError):
            assert table.version == version
            may_ask = game == self.game and table.status == "over" and who in table.people
            assert not (body["action"] == "rematch" and may_ask)
            return
        if body["action"] == "invite":
            self.invitation = answer["invitation"]
        elif body["action"] == "rematch":
            again = await self.tables.read(answer["rematch"], who, lambda table, now: table)
            assert again.status in ("open", "live")
            assert who in again.people
            if game == self.game and self.random.random() < 0.5:
                await self.follow(again.id)
        elif table.version > version:
            self.carried_out.append((game, who, body, key))

    async def wait(self):
        self.clock.seconds += self.random.choice([1, 61, 61, 61, 61, 200, 2 * DAY])
        before, self.here = self.here, {one for one in self.people if self.random.random() < 0.6}
        await self.as_server(
            lambda table, now: presence.presence_changes(table, self.here, before - self.here, now)
        )
        self.clock.seconds += 60
        await self.as_server(lambda table, now: [])

    async def think(self):
        def decide(table, now):
            if (seat := table.awaited_computer) is None:
                return []
            if table.offer and seat not in table.offer.agreed:
                assert table.offer.kind == "finish"
                accepted = self.random.random() < 0.5
                return offers.answer(table, [seat], table.offer.number, accepted=accepted)
            return [turns.move_event(table, Move(self.random.choice(free_points(table))))]

        await self.as_server(decide)

    async def as_server(self, decide):
        with suppress(RefusedError):
            await self.tables.change(self.game, decide, no_view)

    async def check(self):
        shown, stored = self.table, await self.store.load(self.game)
        replayed = load_table(self.game, *stored)
        assert views.page_view(replayed, self.clock.now()) == views.page_view(
            shown, self.clock.now()
        )
        assert (replayed.due, replayed.chat) == (shown.due, shown.chat)
        self.check_page(replayed)
        from_file = position(from_data(json.loads(to_json(saved_record(replayed)))))
        assert (from_file.scores, from_file.outcome) == (
            shown.referee.scores,
            shown.referee.outcome,
        )
        if shown.status != "deleted":
            listed = await self.app.lists.latest_first(shown.host, 0)
            (entry,) = (entry for entry in listed if entry["id"] == self.game)
            assert to_json(entry) == to_json(
                views.stored_listing(shown) | {"updated": entry["updated"]}
            )
        check_way_on(replayed, self.clock.now())
        return {event["kind"] for event in stored[1]}

    def check_page(self, replayed):
        while not self.watcher.outbox.empty():
            self.page.take(self.watcher.outbox.get_nowait())
        fresh = Page()
        fresh.take(first_update(replayed, self.clock.now())[0])
        for page in (fresh, self.page):
            page.view |= {"time_left": None, "claim_in": None}
        for part in ("view", "rows", "rings", "moves"):
            assert getattr(self.page, part) == getattr(fresh, part)


def free_points(table):
    sheet = table.referee.sheet
    return [sheet.point(cell) for cell in sheet.cells() if not sheet.control[cell]]


def check_way_on(table, now):
    if table.status == "open":
        assert seating.delete(table, table.host)
        assert all(seating.leave(table, visitor) for visitor in table.people)
    elif table.status == "over":
        assert all(seating.rematch(table, one, "new", table.rematch) for one in table.people)
    elif table.status == "live":
        seat, turn = table.seats[table.referee.turn], Turn(number=len(table.referee.moves))
        if table.awaited_computer is None:
            assert turns.take_turn(table, seat.visitor, turn, Move(free_points(table)[0]), now)
        # The server comes back by itself to a computer's turn, and to others' running time.
        if table.awaited_computer is not None or (table.control and len(table.people) > 1):
            assert table.due is not None
        for number in table.playing:
            holder = table.seats[number].visitor
            assert not holder or turns.resign(table, holder, number)


@pytest.mark.parametrize("database", ["memory", "sqlite"], indirect=True)
def test_what_is_stored_is_what_is_shown_and_somebody_has_a_way_on(host):
    endings, kinds = Counter(), set()

    async def play(seed):
        people = [await host.register(f"{seed} {name}") for name in ("ann", "bob", "cat")]
        club = Club(host, people, seed)
        await club.open_table()
        for _ in range(STEPS):
            await club.step()
            kinds.update(await club.check())
            endings[club.table.ending] += 1
            if club.table.deleted or (club.table.ending and club.random.random() < 0.1):
                await club.open_table()

    for seed in range(SEEDS):
        host.call(play, seed)

    every_kind = {event.model_fields["kind"].default for event in get_args(Event)}
    moderators = {event.model_fields["kind"].default for event in get_args(Moderated)}
    assert every_kind - kinds == {"earlier", *moderators}
    assert set(endings) >= {"full", "finish", "resign", "timeout", "claim", "abandoned"}
