"""People who use the app, and what their pages show."""

import json
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial

import pytest
from pydantic import TypeAdapter

from kropki import IllegalMoveError
from kropki.app.errors import RefusedError
from kropki.app.games.previews import Draft, Pools
from kropki.app.games.room import Watcher, encode
from kropki.app.games.table.requests import Action, Dot, NewGame
from kropki.app.learning.overlays import overlay
from kropki.app.studies.play_on import play_on
from kropki.app.tokens import new_id
from kropki.rules.point import Point

FRIENDS = [{"name": "Ann"}, {"kind": "invited"}]
MINUTES = {"kind": "fischer", "seconds": 600, "increment": 5}
CAPTURE = [(1, 0), (1, 1), (0, 1), (4, 4), (2, 1), (4, 3), (1, 2)]
"""The first player's last dot closes a ring round (1, 1)."""
RING = [[1, 0], [2, 1], [1, 2], [0, 1]]
ACTION = TypeAdapter(Action)


class Person:
    """Answers come as a page would get them, through JSON."""

    def __init__(self, host):
        self.host, self.id = host, host.call(host.register, new_id())

    def call(self, function, *args):
        answer = self.host.call(function, self.id, *args)
        return json.loads(answer if isinstance(answer, str) else encode(answer))

    @property
    def app(self):
        return self.host.app

    @property
    def profile(self):
        return asdict(self.host.call(self.app.people.profile, self.id))

    def create(self, key=None, **settings):
        game = NewGame.model_validate({"width": 5, "height": 5} | settings)
        return self.call(self.app.games.create, game, key)["id"]

    def play_on(self, record, **more):
        body = request(**{"record": record, "table": {}} | more)
        return self.host.call(play_on, self.app.games, self.id, body)

    def state(self, game):
        return self.call(self.app.games.state, game)

    def games(self):
        return [game["id"] for game in self.call(self.app.lists.latest_first, 0)]

    def move(self, game, number, x, y, key=None, **more):
        return self.call(self.app.games.move, game, Dot(number=number, x=x, y=y, **more), key)

    def act(self, game, action, **more):
        return self.call(
            self.app.games.act, game, ACTION.validate_python({"action": action} | more)
        )

    def export(self, game, kind):
        return self.host.call(self.app.games.export, self.id, game, kind)

    def record(self, game):
        return json.loads(self.export(game, "json")[0])

    def draft(self, game, **turn):
        return self.call(self.app.games.preview, game, Draft(**turn))

    def count(self, game, **pools):
        return self.call(self.app.games.preview, game, Pools(**pools))

    def grounding(self, game):
        return self.call(self.app.games.preview, game, "ground")

    def hint(self, game):
        return self.call(self.app.games.hint, game)

    def overlay(self, game, layer, point=(0, 0)):
        return self.call(partial(overlay, self.app.games), game, layer, Point(*point))

    @contextmanager
    def watching(self, game):
        watcher = Watcher(self.id)
        room = self.host.call(self.app.tables.watch, game, watcher)
        page = self.host.pages[watcher] = Page()
        self.host.skip(0)
        yield page
        del self.host.pages[watcher]
        room.remove(watcher)
        self.host.skip(0)


class Page:
    """What a page makes of a table's messages."""

    def __init__(self):
        self.view = self.refused = None
        self.rows, self.moves, self.rings, self.chat = {}, [], [], []
        self.pongs = 0

    def take(self, text):
        message = json.loads(text)
        match message["type"]:
            case "table":
                self.view = message["view"]
                self.rows |= {y: layers for y, *layers in message["rows"]}
                for stack, name in ((self.moves, "moves"), (self.rings, "rings")):
                    kept, added = message[name]
                    stack[kept:] = added
            case "chat":
                self.speakers = [line.pop("visitor") for line in message["lines"]]
                self.line_numbers = [line.pop("number") for line in message["lines"]]
                self.chat = ([] if message["anew"] else self.chat) + message["lines"]
            case "pong":
                self.pongs += 1
            case "refused":
                self.refused = message["code"]


def refusal(function, *args, **named):
    """The code with which a call is refused."""
    with pytest.raises((RefusedError, IllegalMoveError)) as caught:
        function(*args, **named)
    error = caught.value
    return (error.code if isinstance(error, RefusedError) else error.reason).name.lower()


def request(**fields):
    return json.dumps(fields).encode()


def against(level):
    return [{}, {"kind": "computer", "level": level}]


def seat_together(host, *guests, **settings):
    seats = [{"name": "Ann"}, *({"kind": "invited"} for _ in guests)]
    game = host.create(**{"seats": seats} | settings)
    invitation = host.act(game, "invite")["invitation"]
    for guest, name in zip(guests, ("Bob", "Cat"), strict=False):
        guest.act(game, "join", name=name, invitation=invitation)
    return game


def play(game, players, points, first=0):
    for number, point in enumerate(points, first):
        players[number % len(players)].move(game, number, *point)


def leave_the_page(person, game):
    with person.watching(game):
        pass


def points_of(state):
    return [tuple(move["point"]) for move in state["moves"] if move.get("point")]
