"""Warnings about what a file made us guess, and about its values that we ignore."""

import re
from collections.abc import Iterator

from kropki.records.errors import Warnings, excerpt
from kropki.records.marks import SHAPES, is_drawable
from kropki.records.messages import UnplayedOption, Warn
from kropki.records.sgf.dialects import read_flags
from kropki.records.sgf.names import KNOWN
from kropki.records.sgf.recovery import LIKE_A_MOVE
from kropki.records.sgf.syntax import Node
from kropki.records.sgf.values import COLOURS, OWN_NAME, read_player
from kropki.rules.messages import Message
from kropki.rules.referee import Referee
from kropki.rules.settings import Settings

_GROUND_BY_EMPTY_MOVE = re.compile(rf"(?i)dots ?game|katago|{re.escape(OWN_NAME)}")


def unplayed_options(written_rules: str, referee: Referee) -> Iterator[Message]:
    """Options of `RU` that we do not know exactly or do not play."""
    flags, sheet = read_flags(written_rules), referee.sheet
    if not flags:
        return
    held = [(sheet.held[cell], sheet.dots[cell]) for cell in sheet.cells() if sheet.held[cell]]
    stages = (*referee.captures_so_far(), sheet.captured)
    lead = max(abs(captured[0] - captured[1]) for captured in stages)
    # For each option: whether it could have changed this game's result, and what it means.
    options = {
        "Punish": (any(holder == dot for holder, dot in held), UnplayedOption.PUNISH),
        "ScoreTerr": (any(not dot for _, dot in held), UnplayedOption.SCORE_TERRITORY),
        "InstantWin": (lead >= flags.get("instantwin", 0), UnplayedOption.INSTANT_WIN),
        "LastSafe": (not sheet.free and not referee.rules.by_hand, UnplayedOption.LAST_SAFE),
        "Border": (True, UnplayedOption.BORDER),
        "BaseMode": (True, UnplayedOption.BASE_MODE),
        "dotsCaptureEmptyBase": (True, UnplayedOption.EMPTY_BASE),
    }
    for name, (matters, meaning) in options.items():
        if matters and (value := flags.get(name.lower())):
            yield Warn.UNPLAYED_OPTION(option=f"{name}={value}", meaning=meaning())


def guesses(root: Node, referee: Referee, *, rules_guessed: bool) -> Iterator[Message]:
    """What we assumed in reading the main line, at whose end `referee` stands."""
    writer = root.first("AP")
    if rules_guessed and any(referee.sheet.captured):
        yield Warn.RULES_ASSUMED()
    if "playdots" in writer and "с территорией" in root.first("C").lower():
        yield Warn.PLAYDOTS_TERRITORY()
    grounded = referee.outcome is not None and referee.outcome.ending == "ground"
    known = _GROUND_BY_EMPTY_MOVE.search(writer)
    if grounded and not known and any(map(_is_empty_move, root.main_line())):
        yield Warn.GROUNDING_ASSUMED()


def unused_values(root: Node, settings: Settings) -> Warnings:
    """Values that were surely meant to have an effect, and have none."""
    warnings = Warnings()
    for node in root.all_nodes():
        for name, written in node.properties.items():
            for value in written:
                if code := _why_unused(node, name, value, settings):
                    warnings.add(code, node.line, text=f"{name:.20}[{excerpt(value)}]")
    return warnings


def _why_unused(node: Node, name: str, value: str, settings: Settings) -> Warn | None:
    if name in SHAPES and not is_drawable(name, value, settings.width, settings.height):
        return Warn.UNUSED_MARK
    if name == "PL" and value.strip() and read_player(value) is None:
        return Warn.UNUSED_TURN
    if name == "KM" and not settings.rules.tournament and value.strip("0., "):
        return Warn.UNUSED_KOMI
    misspelt = name not in KNOWN and (not node.has_move or name.endswith(COLOURS))
    if misspelt and LIKE_A_MOVE.fullmatch(value):
        return Warn.MISSPELT_MOVE
    return None


def _is_empty_move(node: Node) -> bool:
    return any(not value.strip() for name in COLOURS for value in node.properties.get(name, ()))
