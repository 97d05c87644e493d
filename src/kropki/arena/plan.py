"""The conditions of a match, from which each game follows by its number alone."""

from dataclasses import dataclass, replace
from random import Random

from kropki.arena.errors import MatchError
from kropki.rules.openings import SMALLEST_SHEETS, StartDot, lay_out
from kropki.rules.point import Point
from kropki.rules.ruleset import rules_named
from kropki.rules.settings import Settings, new_settings

RANDOM_OPENING = "random"
MAX_SECONDS = 3600
MAX_EFFORT = 10**9


@dataclass(frozen=True)
class Plan:
    """Side 0 takes one seat and side 1 all the others.

    Games count from 0. A *round* has one opening, and one game with side 0 in each seat.
    """

    sides: tuple[str, str]
    width: int = 20
    height: int = 20
    rules: str = "sport"
    players: int = 2
    opening: str = RANDOM_OPENING
    seconds: float = 0.2
    effort: int | None = None
    """Playouts a move, in place of `seconds`."""
    threads: int = 1
    seed: int = 0
    timeout: float | None = None

    def __post_init__(self) -> None:
        for name, seconds in (("time", self.seconds), ("timeout", self.timeout)):
            if seconds is not None and not 0 < seconds <= MAX_SECONDS:
                raise MatchError(f"the {name} must be above 0 and at most {MAX_SECONDS} seconds")
        if self.opening not in (openings := (RANDOM_OPENING, *SMALLEST_SHEETS)):
            raise MatchError(
                f"unknown opening {self.opening!r:.40}: choose from {', '.join(openings)}"
            )
        self.settings(0)

    @property
    def reply_timeout(self) -> float:
        """How long an external engine may take over one reply before it forfeits."""
        return self.timeout or (10 + 3 * self.seconds if self.effort is None else 120)

    def round_of(self, game: int) -> int:
        return game // self.players

    def seating(self, game: int) -> list[int]:
        """The side in each seat."""
        return [int(seat != game % self.players) for seat in range(self.players)]

    def seed_for(self, *purpose: object) -> int:
        """A seed that is the same in every process, and unrelated to those for other purposes."""
        return Random(repr((self.seed, *purpose))).getrandbits(31)

    def settings(self, game: int) -> Settings:
        seed = self.seed_for("opening", self.round_of(game))
        is_random = self.opening == RANDOM_OPENING
        settings = new_settings(
            self.width,
            self.height,
            rules_named(self.rules),
            self.players,
            opening="empty" if is_random else self.opening,
            seed=seed,
        )
        names = tuple(self.sides[side] for side in self.seating(game))
        setup = _random_opening(settings, Random(seed)) if is_random else settings.setup
        return replace(settings, names=names, setup=setup)


def _random_opening(settings: Settings, random: Random) -> tuple[StartDot, ...]:
    """Two dots each in the middle of the sheet; in sport, the usual cross and one dot each."""
    width, height, players = settings.width, settings.height, settings.players
    has_cross = settings.rules.grounding and min(width, height) >= max(SMALLEST_SHEETS["cross"])
    cross = lay_out("cross", width, height) if has_cross else ()
    middle = [
        Point(x, y)
        for x in range(width // 4, width - width // 4)
        for y in range(height // 4, height - height // 4)
        if all(dot.point != (x, y) for dot in cross)
    ]
    # A small sheet gets fewer, so that the opening leaves a game to play.
    each = min(1 if cross else 2, len(middle) // (2 * players))
    points = random.sample(middle, each * players)
    return (*cross, *(StartDot(n % players, point) for n, point in enumerate(points)))
