"""Rule sets, as data for the one referee."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from kropki.rules.errors import SettingsError

Lines = Literal["automatic", "by-hand"]
MAX_KOMI = 1000


@dataclass(frozen=True)
class Rules:
    """How lines are drawn, what scores and how the game ends."""

    name: str
    encloses: Literal["anything", "captives"]
    lines: Lines
    scoring: Literal["area", "captures"]
    pools: bool = False
    """An agreed end counts the areas that are enclosed but not drawn."""
    grounding: bool = False
    komi: float = 0
    """Added to the second player's score."""
    extra_turn: bool = False
    """A capture earns another move."""
    passing: bool = False

    @property
    def tournament(self) -> bool:
        """Whether this is a two-player game of rings around captives."""
        return self.encloses == "captives"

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
        Rules("paper", "anything", "automatic", "area"),
        Rules("paper-captures", "anything", "automatic", "captures"),
        Rules("sport", "captives", "automatic", "captures", grounding=True),
        Rules("territory", "captives", "by-hand", "captures", pools=True),
    )
}


def rules_named(name: str, **options: Any) -> Rules:
    """A named rule set with the players' options. An option that is None keeps its default."""
    if not isinstance(name, str) or name not in RULE_SETS:
        raise SettingsError(f"unknown rules {name!r:.40}: choose from {', '.join(RULE_SETS)}")
    rules = RULE_SETS[name]
    chosen = {key: value for key, value in options.items() if value is not None}
    for key, value in chosen.items():
        _check_option(key, value)
        if key not in rules.options and value != getattr(rules, key):
            raise SettingsError(f"the {name} rules do not allow {key}={value!r}")
    if chosen.get("komi", 0.5) % 1 == 0:
        # Files give every komi as a float, which would turn whole scores into floats too.
        chosen["komi"] = int(chosen["komi"])
    return replace(rules, **chosen)


def _check_option(key: str, value: object) -> None:
    if key == "lines":
        valid, wanted = value in ("automatic", "by-hand"), "'automatic' or 'by-hand'"
    elif key == "komi":
        valid = (
            isinstance(value, int | float)
            and not isinstance(value, bool)
            and abs(value) <= MAX_KOMI
            and value * 2 % 1 == 0
        )
        wanted = f"a whole number or a half, from -{MAX_KOMI} to {MAX_KOMI}"
    else:
        valid, wanted = isinstance(value, bool), "true or false"
    if not valid:
        raise SettingsError(f"{key} must be {wanted}, not {value!r:.40}")
