"""The coach's jobs. Like the study board's, they take and return JSON text."""

import json
from typing import Any, Literal

from kropki.coach import overlays, review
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

_FIRST_SECONDS, _LATER_SECONDS = 0.3, 1.0
"""The length of a piece of a review. The computer's games get their turns between the pieces."""
_OWNER_SECONDS = 0.3
_MISTAKES_EACH = 5
_NOT_THE_GAME = ("comment", "clock", "sgf", "variations")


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


def advance_review(record: str, state: str) -> str:
    warm_up()
    so_far = json.loads(state)
    budget = _LATER_SECONDS if so_far else _FIRST_SECONDS
    return json.dumps(review.advance(from_data(json.loads(record)), so_far, budget))


def report(record: str, state: str) -> tuple[str, bool, list[Json]]:
    """What the page shows of a review, whether it is done, and its costliest moves."""
    found = json.loads(state) or {"done": False, "progress": 0, "moves": []}
    players = range(len(json.loads(record)["players"]))
    mistakes = [move for n in players for move in review.costliest(found, n, _MISTAKES_EACH)]
    mistakes.sort(key=lambda move: -move["loss"])
    shown = {
        "done": found["done"],
        "progress": found["progress"],
        "curve": [[move["depth"] + 1, move["scores"]] for move in found["moves"]],
        "mistakes": mistakes,
    }
    return json.dumps(shown), found["done"], mistakes


def before_mistake(record: str, depth: int) -> str:
    return json.dumps(to_data(_cut(record, depth)))


def judge(record: str, depth: int, point: Point) -> Json:
    """The dot is that of whoever made the mistake, as a record's colours need not alternate."""
    steps = json.loads(record)["moves"][depth : depth + 1]
    return review.judge(_cut(record, depth), point, steps[0].get("player") if steps else None)


def overlay(game: bytes | Json, layer: Layer, point: Point) -> str:
    """`game` is a table's record, or the study board's request."""
    data = read_request(game, Studied).record if isinstance(game, bytes) else game
    referee = position(from_data(data))
    match layer:
        case "owners":
            return json.dumps(overlays.owners(referee, _OWNER_SECONDS))
        case "danger":
            return json.dumps(overlays.in_danger(referee))
        case "grounded":
            return json.dumps(overlays.grounded(referee))
        case "links":
            return json.dumps(overlays.links(referee))
        case "why":
            return json.dumps(overlays.why_not_captured(referee, point))


def _cut(record: str, depth: int) -> Record:
    return from_data(json.loads(record)).cut(Address(0, depth))
