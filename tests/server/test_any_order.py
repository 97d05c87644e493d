"""People press every button in any order, twice and too late, while time passes."""

import json
from collections import Counter
from contextlib import suppress
from itertools import count
from random import Random
from types import SimpleNamespace

from pydantic import TypeAdapter
from pydantic_core import to_json

from kropki.records.native import from_data
from kropki.records.replay import position
from kropki.rules.errors import IllegalMoveError
from kropki.rules.move import Move
from kropki.rules.point import Point
from kropki.server import acting
from kropki.server.hall import Hall, no_view
from kropki.server.limits import Throttle
from kropki.server.pacing import Pacer
from kropki.server.refusals import RefusedError
from kropki.server.room import Watcher, first_update
from kropki.server.storage.database import Database
from kropki.server.storage.games import GameStore
from kropki.server.storage.visitors import VisitorStore
from kropki.server.tables import offers, presence, seating, turns, views
from kropki.server.tables.clocks import DAY
from kropki.server.tables.loading import load_table
from kropki.server.tables.requests import Action, NewGame, Turn
from kropki.server.tables.saving import saved_record
from kropki.server.tables.table import Table
from kropki.server.tables.terms import new_terms, settings_for
from tests.server.helpers import Page, run_async

SEEDS, STEPS = 30, 80
ACTION = TypeAdapter(Action)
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
    """The server's own parts over a real database, with time and chance in the test's hands."""

    def __init__(self, database, people, seed):
        self.random, self.people, self.now = Random(seed), people, 0.0
        throttle, games = Throttle(), GameStore(database)
        self.hall = Hall(games, Pacer(throttle), lambda: self.now)
        self.server = SimpleNamespace(
            hall=self.hall, games=games, throttle=throttle, visitors=VisitorStore(database)
        )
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
        terms = new_terms(settings_for(request), request, self.people[0])
        await self.follow(await acting.open_table(self.server, terms, "", next(self.keys)))

    async def follow(self, game):
        self.game, self.watcher, self.page = game, Watcher(self.people[0]), Page(None)
        self.room = await self.hall.watch(game, self.watcher)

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
                turn, move = Turn(number=body["number"]), Move(body["point"])
                await self.hall.act(
                    game, lambda t, now: turns.take_turn(t, who, turn, move, now), no_view, who, key
                )
            else:
                ask = ACTION.validate_python(body)
                answer = await acting.perform(self.server, game, who, ask, key)
        except (RefusedError, IllegalMoveError):
            assert table.version == version
            may_ask = game == self.game and table.status == "over" and who in table.people
            assert not (body["action"] == "rematch" and may_ask)
            return
        if body["action"] == "invite":
            self.invitation = answer["invitation"]
        elif body["action"] == "rematch":
            again = await self.hall.look(answer["rematch"], who, lambda table, now: table)
            assert again.status in ("open", "live")
            assert who in again.people
            if game == self.game and self.random.random() < 0.5:
                await self.follow(again.id)
        elif table.version > version:
            self.carried_out.append((game, who, body, key))

    async def wait(self):
        self.now += self.random.choice([1, 61, 61, 61, 61, 200, 2 * DAY])
        before, self.here = self.here, {one for one in self.people if self.random.random() < 0.6}
        await self.as_server(
            lambda table, now: presence.roll_call(table, self.here, before - self.here, now)
        )
        self.now += 60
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
            await self.hall.act(self.game, decide, no_view)

    async def check(self):
        shown, stored = self.table, await self.server.games.stored(self.game)
        replayed = load_table(self.game, *stored)
        assert views.page_view(replayed, self.now) == views.page_view(shown, self.now)
        assert (replayed.due, replayed.chat) == (shown.due, shown.chat)
        self.check_page(replayed)
        from_file = position(from_data(json.loads(to_json(saved_record(replayed)))))
        assert (from_file.scores, from_file.outcome) == (
            shown.referee.scores,
            shown.referee.outcome,
        )
        if shown.status != "deleted":
            listed = await self.server.games.listings.of_visitor(shown.host, 0)
            (entry,) = (entry for entry in listed if entry["id"] == self.game)
            assert to_json(entry) == to_json(
                views.stored_listing(shown) | {"updated": entry["updated"]}
            )
        check_way_on(replayed, self.now)
        return {event["kind"] for event in stored[1]}

    def check_page(self, replayed):
        while not self.watcher.outbox.empty():
            self.page.take(json.loads(self.watcher.outbox.get_nowait()))
        fresh = Page(None)
        fresh.take(json.loads(first_update(replayed, self.now)[0]))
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


def test_what_is_stored_is_what_is_shown_and_somebody_has_a_way_on(new_database):
    endings, kinds = Counter(), set()

    async def play(database, seed):
        visitors = VisitorStore(database)
        people = [await visitors.register(f"{seed} {name}") for name in ("ann", "bob", "cat")]
        club = Club(database, people, seed)
        await club.open_table()
        for _ in range(STEPS):
            await club.step()
            kinds.update(await club.check())
            endings[club.table.ending] += 1
            if club.table.deleted or (club.table.ending and club.random.random() < 0.1):
                await club.open_table()

    async def scene():
        database = Database(new_database("sqlite"))
        await database.open()
        try:
            for seed in range(SEEDS):
                await play(database, seed)
        finally:
            await database.close()

    run_async(scene())

    every_kind = {name.removeprefix("_on_") for name in vars(Table) if name.startswith("_on_")}
    assert every_kind - kinds == {"earlier"}
    assert set(endings) >= {"full", "finish", "resign", "timeout", "claim", "abandoned"}
