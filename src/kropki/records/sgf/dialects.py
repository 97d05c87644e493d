"""Which rules a file means, and which of its options we cannot follow."""

import re
from collections.abc import Iterator

from kropki.records.sgf.syntax import Node
from kropki.records.sgf.values import read_number
from kropki.rules.referee import Referee
from kropki.rules.ruleset import Rules, rules_named

_ZAGRAM_FLAGS = (
    "Punish", "Holes", "AddTurn", "MustSurr", "MinArea",
    "Pass", "Stop", "LastSafe", "ScoreTerr", "InstantWin",
)  # fmt: skip
# An early draft of the flags spelt some of them out.
_OLD_FLAGS = {"additionalturn": "addturn", "mustsurround": "mustsurr", "minimalarea": "minarea"}
_SPORT_WRITERS = re.compile(
    r"(?i)notago|playdots|dots ?game|katago|pointsop|russian|sport|dots[A-Z]"
)
_TERRITORY_WRITERS = re.compile(r"(?i)szkrab|\bKropki:|polish|\bterritory")


def possible_rules(root: Node) -> list[Rules]:
    """The rules that the game was played by; if the file does not tell, the likelier first."""
    written = root.first("RU")
    flags = read_flags(written)
    name, _, lines = written.partition(",")
    if name in ("paper", "paper-captures"):
        return [rules_named(name, lines=lines or None)]
    options = {
        "komi": read_komi(root),
        "extra_turn": bool(flags.get("addturn")),
        "passing": bool(flags.get("pass")),
        "grounding": bool(flags["stop"]) if "stop" in flags else None,
    }
    sport, territory = (rules_named(name, **options) for name in ("sport", "territory"))
    if has_zagram_flags(written):
        return [sport if flags.get("mustsurr") and flags.get("minarea") else territory]
    for evidence in (written, root.first("AP")):
        if _TERRITORY_WRITERS.search(evidence):
            return [territory]
        if _SPORT_WRITERS.search(evidence):
            return [sport]
    return [territory] if _has_rings(root) else [sport, territory]


def read_komi(root: Node) -> float:
    try:
        return read_number(root.first("KM") or "0")
    except ValueError as error:
        raise ValueError(f"KM[{root.first('KM'):.20}]: {error}") from None


def read_flags(written: str) -> dict[str, int]:
    """Flags by their names in small letters. One with no value is set."""
    found = re.findall(r"([a-z]++)(?:\s*+[=:]?\s*+(\d{1,9}|true|false))?", written.lower())
    words = {"": "1", "true": "1", "false": "0"}
    return {_OLD_FLAGS.get(name, name): int(words.get(value, value)) for name, value in found}


def has_zagram_flags(written: str) -> bool:
    return not read_flags(written).keys().isdisjoint(("mustsurr", "minarea", "holes"))


def write_rules(rules: Rules, original: str = "") -> str:
    """zagram's flags, the only notation that tells the tournament rules apart."""
    if not rules.tournament:
        return rules.name + (",by-hand" if rules.by_hand else "")
    flags = {"holes": 1} | read_flags(original)
    flags |= {"addturn": rules.extra_turn, "pass": rules.passing, "stop": rules.grounding}
    if rules.by_hand == bool(flags.get("mustsurr") and flags.get("minarea")):
        flags |= dict.fromkeys(("mustsurr", "minarea"), not rules.by_hand)
    return ",".join(f"{name}={int(flags.get(name.lower(), 0))}" for name in _ZAGRAM_FLAGS)


def doubts(written: str, referee: Referee) -> Iterator[str]:
    """Options that we do not know exactly or do not play, where they bear on this game."""
    flags, sheet = read_flags(written), referee.sheet
    held = [(sheet.held[cell], sheet.dots[cell]) for cell in sheet.cells() if sheet.held[cell]]
    lead = max((abs(first - second) for first, second, *_ in referee.captures_so_far()), default=0)
    lead = max(lead, abs(sheet.captured[0] - sheet.captured[1]))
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


def _has_rings(root: Node) -> bool:
    return any(
        "." in value
        for node in root.all_nodes()
        for name in ("B", "W", "TB", "TW")
        for value in node.properties.get(name, ())
    )
