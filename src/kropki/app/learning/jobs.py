"""The parts of reviews and their puzzles that run in workers. Records and states are JSON text."""

import json
from collections.abc import Sequence

from kropki.app.errors import BadRequest
from kropki.app.fields import Json
from kropki.app.learning.store import StoredReview
from kropki.app.limits import MAX_RECORD_BYTES
from kropki.app.studies.board import read_record
from kropki.coach import mistakes, review
from kropki.coach.comparing import Analyser
from kropki.coach.stored import read_state
from kropki.records.errors import RecordError
from kropki.records.native import from_data, to_data
from kropki.records.record import Address, Record
from kropki.records.replay import position
from kropki.rules.point import Point

_FIRST_SECONDS = 0.3
"""The first piece of a review is short, so that the page soon has something to show."""
_MISTAKES_EACH = 5
_NOT_THE_GAME = ("comment", "clock", "sgf", "variations")


def bare_game(body: bytes) -> str:
    """A record's main line, without names and notes."""
    record = read_record(body)
    position(record)

    def bare(data: Json) -> Json:
        return {key: value for key, value in data.items() if key not in _NOT_THE_GAME}

    data = bare(to_data(record))
    nameless = [{"name": ""} for _ in data["players"]]
    text = json.dumps(data | {"players": nameless, "moves": list(map(bare, data["moves"]))})
    if len(text) > MAX_RECORD_BYTES:
        raise RecordError(BadRequest.TOO_LONG_TO_REVIEW(limit=MAX_RECORD_BYTES >> 20))
    return text


def advance_review(analyse: Analyser, stored: StoredReview, seconds: float) -> str:
    state = _state(stored)
    seconds = _FIRST_SECONDS if state is None else seconds
    return json.dumps(review.advance(analyse, _read(stored.record), state, seconds))


def report(stored: StoredReview) -> tuple[str, bool]:
    """What the page shows of a review, and whether the review is done."""
    found = _state(stored) or {"done": False, "progress": 0, "moves": []}
    players = range(len(json.loads(stored.record)["players"]))
    worst = [move for n in players for move in review.costliest(found, n, _MISTAKES_EACH)]
    shown = {
        "done": found["done"],
        "progress": found["progress"],
        "curve": [[move["depth"] + 1, move["scores"]] for move in found["moves"]],
        "mistakes": sorted(worst, key=lambda move: -move["loss"]),
    }
    return json.dumps(shown), found["done"]


def new_puzzles(stored: StoredReview, seats: Sequence[int], known: list[Json]) -> dict[int, Json]:
    return mistakes.new_puzzles(_read(stored.record), json.loads(stored.state), seats, known)


def place(record: str, depth: int) -> Json:
    return mistakes.places(_read(record)).get(depth, {})


def before_mistake(record: str, depth: int) -> str:
    return json.dumps(to_data(_read(record).cut(Address(0, depth))))


def judge(analyse: Analyser, record: str, depth: int, puzzle: Json, point: Point) -> Json:
    return mistakes.judge(analyse, _read(record), depth, puzzle, point)


def _read(record: str) -> Record:
    return from_data(json.loads(record))


def _state(stored: StoredReview) -> Json | None:
    data = json.loads(stored.record)
    return read_state(stored.state, len(data["moves"]), len(data["players"]))
