"""From a record to SGF that the other Dots programs read."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import version
from itertools import chain

from kropki.records.errors import RecordError
from kropki.records.messages import SgfFault
from kropki.records.record import Address, Properties, Record, Step, moves_of
from kropki.records.replay import position
from kropki.records.sgf import dialects, values
from kropki.records.sgf.reader import HEADER, ending_properties
from kropki.records.sgf.results import read_result, write_result
from kropki.records.sgf.syntax import ONLY_IN_ROOT
from kropki.records.sgf.values import COLOURS, MAX_SIDE, OWN_JOIN, OWN_MOVE, OWN_ORDER, OWN_RULES
from kropki.rules.errors import SettingsError
from kropki.rules.messages import Message
from kropki.rules.move import Move
from kropki.rules.openings import lay_out
from kropki.rules.point import Point
from kropki.rules.referee import Referee
from kropki.rules.ruleset import Rules
from kropki.rules.settings import Settings

# Kept properties with these names would be read back as part of the game.
_MOVE_PROPERTIES = ("B", "W", "AB", "AW", "C", OWN_JOIN, *ONLY_IN_ROOT)
_NO_PLAYER = ("finish", "verdict")
# By KataGoDots' source: game/rules.cpp and dataio/sgf.cpp.
_KATAGO_SPORT = "dotsCaptureEmptyBase0sui1"
_KATAGO_OPENINGS = ("empty", "cross", "double-cross", "four-crosses")
_Owners = dict[Point, int]


def write_sgf(record: Record) -> str:
    _check_writable(record)
    return _write_tree(record, _header(record))


def write_sgf_for_katago(record: Record) -> str:
    """The main line alone, because KataGoDots takes the longest branch for the game."""
    record, rules = replace(record, lines=record.lines[:1]), record.settings.rules
    if rules.name != "sport" or rules.extra_turn or rules.passing:
        raise RecordError(SgfFault.KATAGO_RULES())
    if any(step.implied and step.move and step.move.point for step in record.main_line):
        raise RecordError(SgfFault.KATAGO_SETUP())
    _check_writable(record)
    header = _header(record)
    header |= {OWN_RULES: header["RU"], "RU": [_katago_rules(record.settings)]}
    return _write_tree(record, header)


def _katago_rules(settings: Settings) -> str:
    """KataGoDots refuses crosses that stand anywhere but in its own places, unless told so."""
    for opening in _KATAGO_OPENINGS:
        with suppress(SettingsError):
            if set(settings.setup) == set(lay_out(opening, settings.width, settings.height)):
                return _KATAGO_SPORT
    return _KATAGO_SPORT + "startPosIsRandom1"


def _check_writable(record: Record) -> None:
    if cause := _why_unwritable(record):
        raise RecordError(SgfFault.USE_JSON(cause=cause))


def _write_tree(record: Record, header: Properties) -> str:
    branches = record.branches()
    # Whose dot is on each point, which tells the owner of a pool without a replay.
    owners = {point: player for player, point in record.settings.setup}
    text = ["(", _node(header)]
    # A stack of the places still to be written, and of the punctuation between them.
    waiting: list[Address | str] = [")\n", Address(0, 0)]
    while waiting:
        place = waiting.pop()
        if isinstance(place, str):
            text.append(place)
            continue
        steps = record.lines[place.line].steps
        variations = [Address(line, 0) for line in branches.pop(place, ())]
        if variations:
            for branch in reversed([place, *variations]):
                waiting += [")", branch, "\n("]
            if place.depth == len(steps) or _left_to_result(record, place):
                # An empty node ends the line, or else a variation would read as its continuation.
                waiting[-2] = ";"
        elif place.depth < len(steps):
            if not _left_to_result(record, place):
                properties = _properties(steps[place.depth], record.settings.rules, owners)
                text += ["\n" * (place.depth % 10 == 0), _node(properties)]
            waiting.append(Address(place.line, place.depth + 1))
    return "".join(text)


def _why_unwritable(record: Record) -> Message | None:
    settings = record.settings
    if settings.players > len(COLOURS):
        return SgfFault.TOO_MANY_PLAYERS(count=settings.players)
    if max(settings.width, settings.height) > MAX_SIDE:
        return SgfFault.SHEET_TOO_LARGE(limit=MAX_SIDE, size=f"{settings.width}×{settings.height}")
    # A variation is kept past an illegal move, so it may hold what SGF has no letters for.
    for line in record.lines[1:]:
        for move in moves_of(line.steps):
            points = chain([move.point] if move.point else [], *move.circuits)
            if point := next((p for p in points if not 0 <= min(p) <= max(p) < MAX_SIDE), None):
                return SgfFault.UNWRITABLE_POINT(point=point.name(settings.height))
            if move.player not in (0, 1) and (move.player or move.action not in _NO_PLAYER):
                return SgfFault.UNWRITABLE_PLAYER()
    return None


def _left_to_result(record: Record, place: Address) -> bool:
    """Whether the next step is an ending that the file's `RE` alone gives back."""
    step = record.lines[place.line].steps[place.depth]
    is_last = place == (0, len(record.main_line) - 1)
    ends = step.move is not None and step.move.point is None
    if not (is_last and ends and step.implied) or step.comment or step.sgf:
        return False
    written = "".join(record.sgf.get("RE", ()))
    return "RE" not in record.sgf or read_result(written, record.settings.names) is not None


def _header(record: Record) -> Properties:
    settings, rules = record.settings, record.settings.rules
    square = settings.width == settings.height
    mover = next((s.move.player for s in record.main_line if s.numbered and s.move), None)
    # Unless `PL` says who starts, a reader gives a handicap game's first move to W.
    says_first = settings.first != (mover or 0) or (mover is None and "HA" in record.sgf)
    single = {
        "FF": "4",
        "GM": "40",
        "CA": "UTF-8",
        "AP": f"{values.OWN_NAME}:{version('kropki')}",
        "SZ": str(settings.width) if square else f"{settings.width}:{settings.height}",
        "RU": dialects.write_rules(rules, "".join(record.sgf.get("RU", ()))),
        # KataGoDots takes a missing komi from its own settings.
        "KM": values.write_number(rules.komi) if rules.tournament else "",
        "PB": values.write_name(settings.names[0]),
        "PW": values.write_name(settings.names[1]),
        "PL": COLOURS[settings.first] if says_first else "",
        "RE": "".join(record.sgf.get("RE", ())) or write_result(position(record).outcome),
        "C": values.write_text(record.comment),
    }
    properties = {name: [value] for name, value in single.items() if value}
    properties |= _kept(record.sgf, (*HEADER, "AE"), rules)
    for player, point in settings.setup:
        properties.setdefault("A" + COLOURS[player], []).append(values.write_points([point]))
    if _setup_order_matters(settings):
        properties[OWN_ORDER] = [values.write_points(dot.point for dot in settings.setup)]
    return properties


def _setup_order_matters(settings: Settings) -> bool:
    """Whether the start dots would enclose otherwise as SGF lists them, one colour at a time."""
    listed = replace(settings, setup=tuple(sorted(settings.setup, key=lambda dot: dot.player)))
    ours, theirs = Referee(settings).sheet, Referee(listed).sheet
    return (ours.held, ours.square_corners) != (theirs.held, theirs.square_corners)


def _properties(step: Step, rules: Rules, owners: _Owners) -> Properties:
    properties: Properties = {}
    if move := step.move:
        if move.point:
            owners[move.point] = move.player or 0
        written = _write_move(move, step.implied, rules, owners)
        properties = {name: [value] for name, value in written}
        if step.clock is not None and move.player is not None:
            properties[COLOURS[move.player] + "L"] = [values.write_number(step.clock)]
        if step.joined:
            properties[OWN_JOIN] = [""]
    if step.comment:
        properties["C"] = [values.write_text(step.comment)]
    return properties | _kept(step.sgf, tuple(properties), rules)


def _write_move(
    move: Move, implied: bool, rules: Rules, owners: _Owners
) -> Iterator[tuple[str, str]]:
    colour = "" if move.player is None else COLOURS[move.player]
    empty_means_lines = not (rules.passing or rules.grounding)
    if move.action == "finish" and rules.pools:
        for player, name in enumerate(("TB", "TW")):
            pools = (pool for pool in move.circuits if pool and owners.get(pool[0], 0) == player)
            yield name, values.write_rings(pools)
    elif move.point and implied:
        yield "A" + colour, values.write_points([move.point])
    elif move.point or move.circuits:
        dot = values.write_points([move.point] if move.point else [])
        yield colour, dot + values.write_rings(move.circuits)
    elif move.action == "ground" and not implied:
        yield colour, "grounding" if rules.passing else ""
    elif move.action == "pass" or (move.action == "lines" and empty_means_lines):
        yield colour, ""
    else:
        yield OWN_MOVE, f"{move.action}:{colour}".rstrip(":")


def _kept(properties: Properties, taken: tuple[str, ...], rules: Rules) -> Properties:
    """The properties from the original file that can be written back beside those `taken`."""
    kept = {name: found or [""] for name, found in properties.items()}
    left_out = (*taken, *_MOVE_PROPERTIES, *ending_properties(kept, rules))
    return {name: found for name, found in kept.items() if name not in left_out}


def _node(properties: Properties) -> str:
    return ";" + "".join(
        name + "".join(f"[{values.safely_escaped(value)}]" for value in found)
        for name, found in properties.items()
    )
