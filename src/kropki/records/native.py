"""Our own JSON record, which holds any game whole. docs/record-format.md describes it."""

import json
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StrictInt, StringConstraints, ValidationError

from kropki.records.errors import RecordError
from kropki.records.field_faults import first_fault
from kropki.records.json_text import parse_json
from kropki.records.messages import JsonFault
from kropki.records.record import MAX_STEPS, Address, Line, Record, Source, Step
from kropki.records.replay import position
from kropki.rules.errors import SettingsError
from kropki.rules.messages import General
from kropki.rules.move import Action, Move, as_circuits
from kropki.rules.openings import StartDot
from kropki.rules.point import Point
from kropki.rules.ruleset import Lines, rules_named
from kropki.rules.settings import MAX_PLAYERS, MAX_SIDE, Settings

FORMAT, VERSION = "kropki", 1
BACKUP_FORMAT = "kropki-backup"

Json = dict[str, Any]
Pair = Annotated[tuple[StrictInt, StrictInt], Field(strict=False)]
_Item = TypeVar("_Item")
_Checked = TypeVar("_Checked", bound=BaseModel)
# Only the first fault is reported, and gathering millions would take minutes.
_List = Annotated[list[_Item], Field(fail_fast=True)]
_Properties = dict[Annotated[str, StringConstraints(pattern="^[A-Z]+$")], _List[str]]


class _Model(BaseModel):
    # An unknown field is refused, because saving again would lose it.
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False, str_min_length=0)


class _Step(_Model):
    player: int | None = None
    action: Action | None = None
    point: Pair | None = None
    circuits: _List[_List[Pair]] = []
    comment: str = ""
    clock: float | None = None
    joined: bool = False
    implied: bool = False
    sgf: _Properties = {}


class _Variation(_Model):
    line: int
    after: int
    moves: list[Any]
    """Checked one at a time, since a model of each would take several times the memory."""


class _Options(_Model):
    lines: Lines | None = None
    komi: float | None = None
    grounding: bool | None = None
    extra_turn: bool | None = None
    passing: bool | None = None


class _Player(_Model):
    name: str = ""


class _StartDot(_Model):
    player: int
    point: Pair


class _Record(_Model):
    format: str
    version: int
    width: int
    height: int
    rules: str
    options: _Options = _Options()
    players: _List[_Player]
    setup: _List[_StartDot] = []
    first: int = 0
    comment: str = ""
    sgf: _Properties = {}
    result: dict[str, Any] | None = None
    moves: list[Any]
    variations: list[Any] = []


def read_json(text: str) -> Record:
    return from_data(parse_json(text))


def from_data(data: Any) -> Record:
    """A record whose form is checked. The referee has not yet checked its moves."""
    _check_header(data)
    known = _validated(_Record, data, "")
    try:
        settings = Settings(
            known.width,
            known.height,
            rules_named(known.rules, **known.options.model_dump()),
            tuple(player.name for player in known.players),
            tuple(StartDot(dot.player, Point(*dot.point)) for dot in known.setup),
            known.first,
        )
    except SettingsError as error:
        raise RecordError(error.message) from None
    lines = [Line(None, [_read_step(step, f"moves[{n}]") for n, step in enumerate(known.moves)])]
    for index, written in enumerate(known.variations):
        path = f"variations[{index}]"
        variation = _validated(_Variation, written, path)
        start = Address(variation.line, variation.after)
        if not (0 <= start.line < len(lines) and 0 <= start.depth <= len(lines[start.line].steps)):
            raise RecordError(JsonFault.DETACHED_VARIATION(path=path))
        if not variation.moves or (start.line and not start.depth):
            raise RecordError(JsonFault.EMPTY_VARIATION(path=path))
        steps = [_read_step(step, f"{path}.moves[{n}]") for n, step in enumerate(variation.moves)]
        lines.append(Line(start, steps))
    return Record(settings, lines, known.comment, known.sgf)


def _validated(model: type[_Checked], data: Any, path: str) -> _Checked:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise RecordError(first_fault(error.errors(), path)) from None


def _check_header(data: Any) -> None:
    if isinstance(data, dict) and data.get("format") == BACKUP_FORMAT:
        raise RecordError(JsonFault.IS_A_BACKUP())
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise RecordError(JsonFault.OTHER_JSON())
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise RecordError(JsonFault.BAD_VERSION().at("version"))
    if version > VERSION:
        raise RecordError(JsonFault.NEWER_VERSION(version=str(version)))
    for name, limit in (("players", MAX_PLAYERS), ("setup", MAX_SIDE**2)):
        if isinstance(listed := data.get(name), list) and len(listed) > limit:
            raise RecordError(JsonFault.TOO_MANY_ITEMS(limit=limit).at(name))
    variations = data.get("variations")
    lines = [data, *variations] if isinstance(variations, list) else [data]
    moves = (line.get("moves") if isinstance(line, dict) else None for line in lines)
    # An empty or malformed line counts as one move, so that the number of lines is limited too.
    if sum(len(steps) or 1 if isinstance(steps, list) else 1 for steps in moves) > MAX_STEPS:
        raise RecordError(JsonFault.TOO_MANY_STEPS(limit=MAX_STEPS))


def _read_step(data: Any, path: str) -> Step:
    step = _validated(_Step, data, path)
    # A move of the main line needs no source: its number finds it.
    source = Source(General.PLAIN, path) if path.startswith("variations") else None
    move = None
    if step.action or step.point or step.circuits or step.player is not None:
        point = Point(*step.point) if step.point else None
        move = Move(point, as_circuits(step.circuits), step.action or "dot", step.player)
    return Step(move, step.comment, step.clock, step.joined, step.implied, step.sgf, source)


def write_json(record: Record) -> str:
    """One move to a line, so that people can read it and compare two versions."""
    outcome = position(record).outcome
    data = to_data(record) | {"result": outcome._asdict() if outcome else None}
    compact = json.JSONEncoder(ensure_ascii=False).encode

    def field(name: str, value: Any) -> str:
        if name in ("moves", "variations") and value:
            return f' "{name}": [\n  ' + ",\n  ".join(map(compact, value)) + "\n ]"
        return f' "{name}": {compact(value)}'

    return "{\n" + ",\n".join(field(*item) for item in data.items()) + "\n}\n"


def to_data(record: Record) -> dict[str, Any]:
    settings = record.settings
    variations = [
        {"line": line.start.line, "after": line.start.depth, "moves": _write_steps(line)}
        for line in record.lines
        if line.start
    ]
    return {
        "format": FORMAT,
        "version": VERSION,
        "width": settings.width,
        "height": settings.height,
        "rules": settings.rules.name,
        "options": settings.rules.options,
        "players": [{"name": name} for name in settings.names],
        **_present(
            setup=[{"player": dot.player, "point": list(dot.point)} for dot in settings.setup],
            first=settings.first,
            comment=record.comment,
            sgf=record.sgf,
        ),
        "moves": _write_steps(record.lines[0]),
        **_present(variations=variations),
    }


def move_data(move: Move) -> dict[str, Any]:
    data: dict[str, Any] = {} if move.player is None else {"player": move.player}
    return data | _present(
        action=(move.action != "dot" or not move.point) and move.action,
        point=move.point and list(move.point),
        circuits=[list(map(list, circuit)) for circuit in move.circuits],
    )


def read_move(data: Any) -> Move:
    """The reverse of `move_data`, for data that we wrote ourselves."""
    point = Point(*data["point"]) if "point" in data else None
    circuits = as_circuits(data.get("circuits", ()))
    return Move(point, circuits, data.get("action", "dot"), data.get("player"))


def _write_steps(line: Line) -> list[dict[str, Any]]:
    return [
        (move_data(step.move) if step.move else {})
        | ({} if step.clock is None else {"clock": step.clock})
        | _present(comment=step.comment, joined=step.joined, implied=step.implied, sgf=step.sgf)
        for step in line.steps
    ]


def _present(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}
