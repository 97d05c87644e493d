"""Everything that is fixed before the first move."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from operator import index
from typing import Any

from kropki.rules.errors import BadSetting, Reason, Setting, SettingsError, check_range
from kropki.rules.messages import quoted
from kropki.rules.openings import StartDot, lay_out
from kropki.rules.point import Point
from kropki.rules.ruleset import Rules

MIN_SIDE, MAX_SIDE = 3, 100
COLOURS = ("Blue", "Red", "Green", "Orange", "Purple", "Teal", "Brown", "Pink")
MIN_PLAYERS, MAX_PLAYERS = 2, len(COLOURS)


@dataclass(frozen=True)
class Settings:
    width: int
    height: int
    rules: Rules
    names: tuple[str, ...]
    """One for each player; empty for a player who goes by their colour."""
    setup: tuple[StartDot, ...] = ()
    first: int = 0
    """Who moves first."""

    def __post_init__(self) -> None:
        check_range(Setting.WIDTH, self.width, MIN_SIDE, MAX_SIDE)
        check_range(Setting.HEIGHT, self.height, MIN_SIDE, MAX_SIDE)
        check_range(Setting.PLAYERS, self.players, MIN_PLAYERS, MAX_PLAYERS)
        if self.rules.tournament and self.players != 2:
            raise SettingsError(BadSetting.RULES_FOR_TWO(rules=self.rules.name))
        check_range(Setting.FIRST_PLAYER, self.first, 0, self.players - 1)
        for name in self.names:
            if not isinstance(name, str) or any("\ud800" <= char <= "\udfff" for char in name):
                raise SettingsError(f"a name must be text, not {quoted(name)}")
        for dot in self.setup:
            check_range(Setting.START_DOT_PLAYER, dot.player, 0, self.players - 1)

    @property
    def players(self) -> int:
        return len(self.names)

    def name_of(self, player: int) -> str:
        return self.names[player] or COLOURS[player]


def new_settings(
    width: int,
    height: int,
    rules: Rules,
    players: int,
    *,
    names: Sequence[str] | None = None,
    opening: str = "empty",
    seed: int | None = None,
    setup: Iterable[tuple[int, Sequence[int]]] | None = None,
) -> Settings:
    """The settings of a fresh game, from the choices that players make.

    The start dots of `setup`, each a player and a point, are added to those of the opening.
    """
    check_range(Setting.PLAYERS, players, MIN_PLAYERS, MAX_PLAYERS)
    if names is not None and (isinstance(names, str) or len(names) != players):
        raise SettingsError(f"give one name for each of the {players} players")
    settings = Settings(width, height, rules, tuple(names or [""] * players))
    crosses = lay_out(opening, width, height, seed)
    if crosses and players != 2:
        raise SettingsError(BadSetting.OPENING_FOR_TWO(opening=opening))
    settings = replace(settings, setup=crosses)
    return settings if setup is None else _with_start_dots(settings, setup)


def _with_start_dots(settings: Settings, setup: object) -> Settings:
    if isinstance(setup, str | bytes) or not isinstance(setup, Iterable):
        raise SettingsError(f"setup must be a list of (player, (x, y)), not {quoted(setup)}")
    dots = {dot.point: dot for dot in settings.setup}
    crosses = set(dots)
    for dot in map(_as_start_dot, setup):
        (x, y), name = dot.point, dot.point.name(settings.height)
        if not (0 <= x < settings.width and 0 <= y < settings.height):
            raise SettingsError(BadSetting.START_DOTS(cause=Reason.OFF_SHEET(point=name)))
        if dot.point in dots:
            taken = BadSetting.TAKEN_BY_OPENING if dot.point in crosses else Reason.TAKEN
            raise SettingsError(BadSetting.START_DOTS(cause=taken(point=name)))
        dots[dot.point] = dot
    return replace(settings, setup=tuple(dots.values()))


def _as_start_dot(value: Any) -> StartDot:
    try:
        player, (x, y) = value
        return StartDot(index(player), Point(index(x), index(y)))
    except (TypeError, ValueError):
        fault = f"a start dot must be (player, (x, y)) in whole numbers, not {quoted(value)}"
        raise SettingsError(fault) from None
