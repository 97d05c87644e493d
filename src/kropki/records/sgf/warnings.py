"""Where a file leaves us guessing, or holds something that we pass over."""

import re
from collections.abc import Iterator

from kropki.records.errors import Warnings, excerpt
from kropki.records.marks import SHAPES, is_drawable
from kropki.records.sgf.dialects import read_flags
from kropki.records.sgf.names import KNOWN
from kropki.records.sgf.syntax import Node
from kropki.records.sgf.values import COLOURS, OWN_NAME, read_player
from kropki.rules.referee import Referee
from kropki.rules.settings import Settings

_LIKE_A_MOVE = re.compile(r"[A-Za-z]{2}(?:\.[A-Za-z.]*+)?")
_GROUND_BY_EMPTY_MOVE = re.compile(rf"(?i)dots ?game|katago|{re.escape(OWN_NAME)}")


def unplayed_options(written_rules: str, referee: Referee) -> Iterator[str]:
    """Options of `RU` that we do not know exactly or do not play."""
    flags, sheet = read_flags(written_rules), referee.sheet
    if not flags:
        return
    held = [(sheet.held[cell], sheet.dots[cell]) for cell in sheet.cells() if sheet.held[cell]]
    stages = (*referee.captures_so_far(), sheet.captured)
    lead = max(abs(captured[0] - captured[1]) for captured in stages)
    bearing = {
        "Punish": (any(holder == dot for holder, dot in held), "a penalty for enclosing own dots"),
        "ScoreTerr": (any(not dot for _, dot in held), "points for enclosed free points"),
        "InstantWin": (lead >= flags.get("instantwin", 0), "a win at once for a large lead"),
        "LastSafe": (not sheet.free and not referee.rules.by_hand, "a safe last dot"),
        "Border": (True, "capturing against the edge"),
        "BaseMode": (True, "another rule for rings with no captive"),
        "dotsCaptureEmptyBase": (True, "capturing empty houses"),
    }
    for name, (matters, meaning) in bearing.items():
        if matters and (value := flags.get(name.lower())):
            yield f"the score leaves out the option {name}={value} ({meaning})"


def guesses(root: Node, referee: Referee, *, rules_guessed: bool) -> Iterator[str]:
    """What we assumed in reading the main line, at whose end `referee` stands."""
    writer = root.first("AP")
    if rules_guessed and any(referee.sheet.captured):
        yield "the file names no rules (RU) and draws no ring, so it is scored by the sport rules"
    if "playdots" in writer and "с территорией" in root.first("C").lower():
        yield "the score leaves out playdots' territory option"
    grounded = referee.outcome is not None and referee.outcome.ending == "ground"
    known = _GROUND_BY_EMPTY_MOVE.search(writer)
    if grounded and not known and any(map(_is_empty_move, root.main_line())):
        yield "the empty move at the end is read as a grounding"


def unused_values(root: Node, settings: Settings) -> Warnings:
    """Values that were surely meant to have an effect, and have none."""
    warnings = Warnings()
    for node in root.all_nodes():
        for name, written in node.properties.items():
            for value in written:
                if doubt := _why_unused(node, name, value, settings):
                    said = f"{doubt}: {name:.20}[{excerpt(value)}]"
                    warnings.add(f"line {node.line}: {said}")
    return warnings


def _why_unused(node: Node, name: str, value: str, settings: Settings) -> str | None:
    if name in SHAPES and not is_drawable(name, value, settings.width, settings.height):
        return "a mark that names no point of the sheet is not drawn"
    if name == "PL" and value.strip() and read_player(value) is None:
        return "this names neither player"
    if name == "KM" and not settings.rules.tournament and value.strip("0., "):
        return "the paper rules have no komi"
    misspelt = name not in KNOWN and (not node.has_move or name.endswith(COLOURS))
    if misspelt and _LIKE_A_MOVE.fullmatch(value):
        return "this may be a misspelt move, and is not played"
    return None


def _is_empty_move(node: Node) -> bool:
    return any(not value.strip() for name in COLOURS for value in node.properties.get(name, ()))
