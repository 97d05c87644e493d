"""Which rules a file means."""

import re

from kropki.records.errors import RecordError
from kropki.records.sgf.syntax import Node
from kropki.records.sgf.values import OWN_NAME, OWN_RULES, read_number
from kropki.rules.ruleset import RULE_SETS, Rules, rules_named

_ZAGRAM_FLAGS = (
    "Punish", "Holes", "AddTurn", "MustSurr", "MinArea",
    "Pass", "Stop", "LastSafe", "ScoreTerr", "InstantWin",
)  # fmt: skip
# An early draft of the flags spelt some of them out.
_OLD_FLAGS = {"additionalturn": "addturn", "mustsurround": "mustsurr", "minimalarea": "minarea"}
# Options of dots-game and KataGoDots that we do not play, but write back, so a copy also warns.
_FOREIGN_FLAGS = ("Border", "BaseMode", "dotsCaptureEmptyBase")
_SPORT_SIGNS = re.compile(r"(?i)notago|playdots|dots ?game|katago|pointsop|russian|sport|no.?terr")
_KATAGO_RULES = re.compile(r'(?i)dots|bbs$|\{.*?"dots')
_TERRITORY_SIGNS = re.compile(r"(?i)szkrab|kropla|\bKropki:|polish|(?<!no.)\bterritory")
_FLAG = re.compile(r'([a-z]++)(?:"?\s*+[=:]?\s*+(\d{1,9}|true|false))?')
_MAX_FLAGS_LENGTH = 100_000
GO_RULES = re.compile(r"(?i)japanese|chinese|korean|aga|nz|goe|ing|tromp.?taylor")


def possible_rules(root: Node) -> list[Rules]:
    """The rules that the game was played by; if the file does not tell, the likelier first."""
    written = written_rules(root)
    flags = read_flags(written)
    name, _, lines = written.lower().partition(",")
    if name in RULE_SETS and not RULE_SETS[name].tournament:
        return [rules_named(name, lines=lines.strip() or None)]
    options = {
        "komi": _read_komi(root),
        "extra_turn": bool(flags.get("addturn")),
        "passing": bool(flags.get("pass")),
        "grounding": bool(flags["stop"]) if "stop" in flags else None,
    }
    sport, territory = (rules_named(name, **options) for name in ("sport", "territory"))
    if flags.keys() & {"mustsurr", "minarea", "holes"}:
        return [sport if flags.get("mustsurr") and flags.get("minarea") else territory]
    for evidence in (written, root.first("AP")):
        if _TERRITORY_SIGNS.search(evidence):
            return [territory]
        if _SPORT_SIGNS.search(evidence) or _KATAGO_RULES.match(evidence):
            return [sport]
    return [territory] if _has_rings(root) else [sport, territory]


def written_rules(root: Node) -> str:
    is_ours = root.first("AP").startswith(OWN_NAME)
    return (is_ours and root.first(OWN_RULES)) or root.first("RU")


def _read_komi(root: Node) -> float:
    try:
        return read_number(root.first("KM") or "0")
    except RecordError as error:
        raise RecordError(error.message.at(f"KM[{root.first('KM'):.20}]")) from None


def read_flags(written: str) -> dict[str, int]:
    """Flags by their names in small letters. One with no value is set."""
    found = _FLAG.findall(written[:_MAX_FLAGS_LENGTH].lower())
    words = {"": "1", "true": "1", "false": "0"}
    return {_OLD_FLAGS.get(name, name): int(words.get(value, value)) for name, value in found}


def write_rules(rules: Rules, original: str = "") -> str:
    """zagram's flags, the only notation that tells the tournament rules apart."""
    if not rules.tournament:
        return rules.name + (",by-hand" if rules.by_hand else "")
    flags = {"holes": 1} | read_flags(original)
    flags |= {"addturn": rules.extra_turn, "pass": rules.passing, "stop": rules.grounding}
    if rules.by_hand == bool(flags.get("mustsurr") and flags.get("minarea")):
        flags |= dict.fromkeys(("mustsurr", "minarea"), not rules.by_hand)
    names = (*_ZAGRAM_FLAGS, *(name for name in _FOREIGN_FLAGS if flags.get(name.lower())))
    return ",".join(f"{name}={int(flags.get(name.lower(), 0))}" for name in names)


def _has_rings(root: Node) -> bool:
    return any(
        "." in value
        for node in root.all_nodes()
        for name in ("B", "W", "TB", "TW")
        for value in node.properties.get(name, ())
    )
