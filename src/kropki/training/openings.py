"""Where training games begin."""

from dataclasses import replace
from random import Random

from kropki.rules.openings import StartDot
from kropki.rules.point import Point
from kropki.rules.ruleset import RULE_SETS
from kropki.rules.settings import Settings, new_settings

POINTS_PER_CROSS = 150
POINTS_PER_PAIR = 50


def random_start(rules: str, side: int, random: Random) -> Settings:
    """A square sheet with a few lone dots, and crosses where those are the custom."""
    settings = new_settings(side, side, RULE_SETS[rules], 2)
    border = max(1, side // 5)
    middle = range(border, side - border)
    dots: dict[Point, int] = {}
    if random.random() < (0.85 if settings.rules.tournament else 0.2):
        for _ in range(random.randint(1, max(1, side * side // POINTS_PER_CROSS))):
            x, y, first = *random.choices(middle[:-1], k=2), random.randrange(2)
            for dx, dy in ((0, 0), (0, 1), (1, 0), (1, 1)):
                dots[Point(x + dx, y + dy)] = (first + dx + dy) % 2
    for number in range(2 * random.randint(0, 1 + side * side // POINTS_PER_PAIR // 2)):
        dots.setdefault(Point(*random.choices(middle, k=2)), number % 2)
    return replace(settings, setup=tuple(StartDot(dots[point], point) for point in dots))
