"""What the coach can show on a position, at a table or on the study board."""

import json
from typing import Literal

from kropki.app.fields import Json
from kropki.app.games.actions import Games
from kropki.app.studies.board import read_record
from kropki.coach import overlays
from kropki.coach.comparing import Analyser
from kropki.records.native import from_data
from kropki.records.replay import position
from kropki.rules.point import Point
from kropki.rules.referee import Referee

Layer = Literal["owners", "danger", "grounded", "links", "why"]
_OWNER_SECONDS = 0.3


async def overlay(games: Games, visitor: str, game: str | bytes, layer: Layer, point: Point) -> str:
    """`game` is a table's id, or the study board's request. Only `why` uses the point."""
    await games.check_may_get_advice(visitor)
    record = await games.record_for_advice(visitor, game) if isinstance(game, str) else game
    if layer == "owners":
        return await games.host.engine.analyse(visitor, _owners, record)
    return await games.host.workers.run(visitor, _exact_overlay, record, layer, point)


def _owners(analyse: Analyser, record: bytes | Json) -> str:
    return json.dumps(overlays.owners(analyse, _position(record), _OWNER_SECONDS))


def _exact_overlay(record: bytes | Json, layer: Layer, point: Point) -> str:
    if layer == "why":
        return json.dumps(overlays.why_not_captured(_position(record), point))
    find = {"danger": overlays.in_danger, "grounded": overlays.grounded, "links": overlays.links}
    return json.dumps(find[layer](_position(record)))


def _position(record: bytes | Json) -> Referee:
    return position(read_record(record) if isinstance(record, bytes) else from_data(record))
