"""The page's requests that need no other device, under the same paths as on a server."""

import base64
import hashlib
import json
from collections.abc import Awaitable
from functools import cache
from typing import Annotated, Any, TypeVar
from urllib.parse import parse_qs, urlsplit

from pydantic import BaseModel, Field, TypeAdapter

from kropki.app.application import App
from kropki.app.collection.service import GameId, Question, Removal
from kropki.app.errors import Refusal, RefusedError
from kropki.app.fields import Format, Json, SeatNumber
from kropki.app.games.previews import Draft, Pools
from kropki.app.games.table.requests import Action, Dot, NewGame
from kropki.app.learning.overlays import Layer, overlay
from kropki.app.learning.puzzles import refutation
from kropki.app.learning.requests import EXERCISE_PATTERN, Attempt, Line, Seats
from kropki.app.people.requests import Naming
from kropki.app.studies import board, editing, files
from kropki.app.studies.play_on import play_on
from kropki.app.studies.service import Save
from kropki.records.record import Address
from kropki.rules.point import Point
from kropki.standalone.people_store import VISITOR

Count = Annotated[int, Field(ge=0)]
ExerciseName = Annotated[str, Field(pattern=EXERCISE_PATTERN)]
Model = TypeVar("Model", bound=BaseModel)


class Query(BaseModel):
    page: Count = 0
    part: Count = 0
    after: str = ""
    version: str = ""
    format: Format = "json"
    game: Annotated[int, Field(ge=1)] | None = None
    encoding: str | None = None
    skip: Count = 0
    known: Count = 0
    done: Count = 0
    line: Count = 0
    depth: Count = 0
    numbers: bool = False
    seat: list[SeatNumber] = []
    x: int = 0
    y: int = 0


class Request:
    def __init__(self, address: str, body: bytes | None, key: str | None) -> None:
        """A request with a body is a POST. All tries of one request have the same `key`."""
        url = urlsplit(address)
        self.route = ["GET" if body is None else "POST", *url.path.split("/")[1:]]
        self.body = body or b""
        values = parse_qs(url.query).items()
        self.params = {k: v if k == "seat" else v[-1] for k, v in values}
        self.query = Query.model_validate(self.params)
        self.point = Point(self.query.x, self.query.y)
        # A new table takes the key as its id, so it needs the form of one.
        digest = hashlib.sha256(f"{url.path} {key}".encode()).digest()
        self.key = base64.urlsafe_b64encode(digest).decode()[:22] if key else None

    def read(self, model: type[Model]) -> Model:
        return model.model_validate(json.loads(self.body))


async def answer(app: App, request: Request) -> object:
    """JSON text, a file's bytes, or data."""
    for feature in (_people, _games, _studies, _kept_studies, _collection, _learning):
        if work := feature(app, request):
            return await work
    raise RefusedError(Refusal.BAD_REQUEST, cause="Not Found")


def _people(app: App, request: Request) -> Awaitable[object] | None:
    match request.route:
        case "POST", "page", "name":
            return app.people.rename(VISITOR, request.read(Naming).name)
        case "GET", "page", "backup":
            return app.backups.export(VISITOR, request.query.after)
        case "POST", "page", "backup":
            return app.backups.restore(VISITOR, request.body)
    return None


def _games(app: App, request: Request) -> Awaitable[object] | None:
    games, key = app.games, request.key
    match request.route:
        case "GET", "page", "games":
            return app.lists.waiting_first(VISITOR, request.query.page)
        case "POST", "api", "games":
            return games.create(VISITOR, request.read(NewGame), key)
        case "GET", "api", "games", game:
            return games.state(VISITOR, game)
        case "POST", "api", "games", game, "moves":
            return games.move(VISITOR, game, request.read(Dot), key)
        case "POST", "api", "games", game, "actions":
            return games.act(VISITOR, game, _checked(Action, json.loads(request.body)), key)
        case "GET", "api", "games", game, "record":
            return _record(app, game, request.query.format)
        case "POST", "page", "games", game, "draft":
            return games.preview(VISITOR, game, request.read(Draft))
        case "POST", "page", "games", game, "grounding":
            return games.preview(VISITOR, game, "ground")
        case "POST", "page", "games", game, "count":
            return games.preview(VISITOR, game, request.read(Pools))
        case "POST", "page", "games", game, "hint":
            return games.hint(VISITOR, game)
        case "POST", "page", "games", game, "overlays", layer:
            return overlay(games, VISITOR, game, _checked(Layer, layer), request.point)
    return None


def _studies(app: App, request: Request) -> Awaitable[object] | None:
    run, body, query = app.games.host.workers.run, request.body, request.query
    match request.route:
        case "POST", "page", "study", "open":
            return run(VISITOR, files.open_file, body, query.game, query.encoding, query.skip)
        case "POST", "page", "study", "frames":
            return run(VISITOR, board.frames, body, query.known)
        case "POST", "page", "study", "move":
            return run(VISITOR, board.try_move, body)
        case "POST", "page", "study", "draft":
            return run(VISITOR, board.draft, body)
        case "POST", "page", "study", "setup":
            return run(VISITOR, editing.as_setup, body)
        case "POST", "page", "study", "check":
            return run(VISITOR, editing.check_edit, body)
        case "POST", "page", "study", "endings":
            return run(VISITOR, editing.endings, body)
        case "POST", "page", "study", "export":
            at = Address(query.line, query.depth)
            return run(VISITOR, files.export, body, query.format, at, query.numbers)
        case "POST", "page", "study", "diagram":
            return run(VISITOR, files.diagram, body, query.format)
        case "POST", "page", "study", "play-on":
            return _named("id", play_on(app.games, VISITOR, body, request.key))
        case "POST", "page", "study", "analysis":
            return app.analysis.think(VISITOR, body, query.done)
        case "POST", "page", "study", "review":
            return _named("key", app.reviews.begin(VISITOR, body, query.seat))
        case "POST", "page", "study", "overlays", layer:
            return overlay(app.games, VISITOR, body, _checked(Layer, layer), request.point)
    return None


def _kept_studies(app: App, request: Request) -> Awaitable[object] | None:
    match request.route:
        case "GET", "page", "studies":
            return app.studies.owned_by(VISITOR)
        case "GET", "page", "studies", study:
            return app.studies.read(VISITOR, study, request.query.version)
        case "POST", "page", "studies", study, "name":
            return app.studies.rename(VISITOR, study, request.read(Naming).name)
        case "POST", "page", "studies", study, "delete":
            return app.studies.delete(VISITOR, study)
        case "POST", "page", "study", "save":
            return app.studies.save(VISITOR, Save.model_validate(request.params), request.body)
        case "POST", "page", "study", "patch":
            return app.studies.patch(VISITOR, Save.model_validate(request.params), request.body)
    return None


def _collection(app: App, request: Request) -> Awaitable[object] | None:
    match request.route:
        case "POST", "page", "collection", "import":
            return app.collections.add(VISITOR, request.body, request.key)
        case "POST", "page", "collection", "search":
            return app.collections.search(VISITOR, request.read(Question))
        case "POST", "page", "collection", "remove":
            return app.collections.remove_found(VISITOR, request.read(Removal))
        case "GET", "page", "collection", "export":
            return app.collections.export(VISITOR, request.query.part)
        case "GET", "page", "collection", "games", game:
            return app.collections.open(VISITOR, _checked(GameId, game))
        case "POST", "page", "collection", "games", game, "remove":
            return app.collections.remove(VISITOR, _checked(GameId, game))
    return None


def _learning(app: App, request: Request) -> Awaitable[object] | None:
    match request.route:
        case "POST", "page", "reviews", review:
            return app.reviews.advance(VISITOR, review, request.read(Seats).seats)
        case "POST", "page", "reviews", review, "stop":
            return app.reviews.stop(VISITOR, review)
        case "GET", "page", "reviews", review, depth:
            return app.mistakes.position(VISITOR, review, _checked(Count, depth))
        case "POST", "page", "reviews", review, depth:
            point = Point(*request.read(Attempt).point)
            return app.mistakes.judge(VISITOR, review, _checked(Count, depth), point)
        case "POST", "page", "puzzles", puzzle, "refutation":
            line = [Point(*pair) for pair in request.read(Line).points]
            return refutation(app.games.host.workers, VISITOR, puzzle, line)
        case "GET", "page", "progress":
            app.reviews.resume(VISITOR)
            return app.progress.exercises(VISITOR)
        case "POST", "page", "progress", name:
            return app.progress.solve(VISITOR, _checked(ExerciseName, name))
    return None


async def _record(app: App, game: str, kind: Format) -> bytes:
    content, _ = await app.games.export(VISITOR, game, kind)
    return content


async def _named(name: str, work: Awaitable[str]) -> Json:
    return {name: await work}


def _checked(kind: Any, value: object) -> Any:
    return _adapter(kind).validate_python(value)


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
