"""The coach's jobs. Like the study board's, they take and return JSON text."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any, Literal, NamedTuple

from kropki.coach import mistakes, overlays, review
from kropki.coach.analyser import analyse
from kropki.coach.puzzles.puzzle import COLLECTION, read_puzzle
from kropki.coach.puzzles.refuting import refute
from kropki.coach.stored import read_state
from kropki.engine.compiling import warm_up
from kropki.records.errors import RecordError
from kropki.records.native import from_data, to_data
from kropki.records.record import Address, Record
from kropki.records.replay import position
from kropki.rules.point import Point
from kropki.server.jobs.study import Studied, read_request
from kropki.server.limits import MAX_EARLIER_BYTES

Json = dict[str, Any]
Layer = Literal["owners", "danger", "grounded", "links", "why"]

_OWNER_SECONDS = 0.3
_MISTAKES_EACH = 5
_NOT_THE_GAME = ("comment", "clock", "sgf", "variations")


class Report(NamedTuple):
    text: str
    """What the page shows of a review."""
    begun: bool
    done: bool


def bare_game(body: bytes) -> str:
    """A record's main line, without names and notes."""
    record = from_data(read_request(body, Studied).record)
    position(record)

    def bare(data: Json) -> Json:
        return {key: value for key, value in data.items() if key not in _NOT_THE_GAME}

    data = bare(to_data(record))
    nameless = [{"name": ""} for _ in data["players"]]
    text = json.dumps(data | {"players": nameless, "moves": list(map(bare, data["moves"]))})
    if len(text) > MAX_EARLIER_BYTES:
        raise RecordError(f"a review takes at most {MAX_EARLIER_BYTES >> 20} MB of moves")
    return text


def advance_review(record: str, state: str, seconds: float) -> str:
    warm_up()
    return json.dumps(review.advance(analyse, _read(record), _state(record, state), seconds))


def report(record: str, state: str) -> Report:
    stored = _state(record, state)
    found = stored or {"done": False, "progress": 0, "moves": []}
    players = range(len(json.loads(record)["players"]))
    worst = [move for n in players for move in review.costliest(found, n, _MISTAKES_EACH)]
    shown = {
        "done": found["done"],
        "progress": found["progress"],
        "curve": [[move["depth"] + 1, move["scores"]] for move in found["moves"]],
        "mistakes": sorted(worst, key=lambda move: -move["loss"]),
    }
    return Report(json.dumps(shown), stored is not None, found["done"])


def new_puzzles(
    record: str, state: str, seats: Sequence[int], known: Sequence[Json]
) -> dict[int, Json]:
    return mistakes.new_puzzles(_read(record), json.loads(state), seats, known)


def place(record: str, depth: int) -> Json:
    return mistakes.places(_read(record)).get(depth, {})


def before_mistake(record: str, depth: int) -> str:
    return json.dumps(to_data(_read(record).cut(Address(0, depth))))


def judge(record: str, depth: int, puzzle: Json, point: Point) -> Json:
    return mistakes.judge(analyse, _read(record), depth, puzzle, point)


def refutation(puzzle_id: str, line: Sequence[Point]) -> Json | None:
    """None if the collection has no such puzzle."""
    data = _collection().get(puzzle_id)
    return refute(read_puzzle(data), line)._asdict() if data else None


def overlay(game: bytes | Json, layer: Layer, point: Point) -> str:
    """`game` is a table's record, or the study board's request."""
    data = read_request(game, Studied).record if isinstance(game, bytes) else game
    referee = position(from_data(data))
    match layer:
        case "owners":
            return json.dumps(overlays.owners(analyse, referee, _OWNER_SECONDS))
        case "danger":
            return json.dumps(overlays.in_danger(referee))
        case "grounded":
            return json.dumps(overlays.grounded(referee))
        case "links":
            return json.dumps(overlays.links(referee))
        case "why":
            return json.dumps(overlays.why_not_captured(referee, point))


def _read(record: str) -> Record:
    return from_data(json.loads(record))


def _state(record: str, state: str) -> Json | None:
    data = json.loads(record)
    return read_state(state, len(data["moves"]), len(data["players"]))


@cache
def _collection() -> dict[str, Json]:
    return {data["id"]: data for data in json.loads(COLLECTION.read_bytes())}
