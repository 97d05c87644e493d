"""Rule sets, as data for the referee. docs/rules.md says how to add one to `RULE_SETS`."""

from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from kropki.rules.errors import BadSetting, SettingsError
from kropki.rules.messages import quoted

Lines = Literal["automatic", "by-hand"]
MAX_KOMI = 1000


@dataclass(frozen=True)
class Rules:
    """How lines are drawn, what scores and how the game ends."""

    name: str
    lines: Lines
    scoring: Literal["area", "captures"]
    tournament: bool = False
    """Two players, and a ring must hold a rival's live dot. On paper it may go round any area."""
    pools: bool = False
    """An agreed end counts the areas that are enclosed but not drawn."""
    grounding: bool = False
    komi: float = 0
    """Added to the second player's score."""
    extra_turn: bool = False
    """A capture earns another move."""
    passing: bool = False

    @property
    def by_hand(self) -> bool:
        return self.lines == "by-hand"

    @property
    def options(self) -> dict[str, Any]:
        """What players may choose under this rule set, as `rules_named` takes it."""
        names = ("komi", "grounding", "extra_turn", "passing") if self.tournament else ("lines",)
        return {name: getattr(self, name) for name in names}


RULE_SETS = {
    rules.name: rules
    for rules in (
        Rules("paper", "automatic", "area"),
        Rules("paper-captures", "automatic", "captures"),
        Rules("sport", "automatic", "captures", tournament=True, grounding=True),
        Rules("territory", "by-hand", "captures", tournament=True, pools=True),
    )
}


def rules_named(name: str, **options: Any) -> Rules:
    """A named rule set with the players' options. An option that is None keeps its default."""
    if not isinstance(name, str) or name not in RULE_SETS:
        choices = ", ".join(RULE_SETS)
        raise SettingsError(BadSetting.UNKNOWN_RULES(name=quoted(name), choices=choices))
    rules = RULE_SETS[name]
    chosen = {key: value for key, value in options.items() if value is not None}
    for key, value in chosen.items():
        _check_option(key, value)
        if key not in rules.options and value != getattr(rules, key):
            fault = BadSetting.OPTION_NOT_ALLOWED(rules=name, name=key, value=repr(value))
            raise SettingsError(fault)
    if "komi" in chosen and chosen["komi"] % 1 == 0:
        # Files give every komi as a float, which would turn whole scores into floats too.
        chosen["komi"] = int(chosen["komi"])
    return replace(rules, **chosen)


def _check_option(key: str, value: Any) -> None:
    if key == "lines":
        if value not in get_args(Lines):
            raise SettingsError(BadSetting.BAD_LINES(value=quoted(value)))
    elif key == "komi":
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        if not (is_number and abs(value) <= MAX_KOMI and value * 2 % 1 == 0):
            raise SettingsError(BadSetting.BAD_KOMI(limit=MAX_KOMI, value=quoted(value)))
    elif not isinstance(value, bool):
        raise SettingsError(f"{key} must be true or false, not {quoted(value)}")
