"""Which games training plays, and where they begin."""

from dataclasses import replace
from random import Random

from kropki.engine.eval.network_weights import ALL_RULES
from kropki.rules.openings import StartDot
from kropki.rules.point import Point
from kropki.rules.ruleset import RULE_SETS, rules_named
from kropki.rules.settings import Settings, new_settings

POINTS_PER_CROSS = 150
POINTS_PER_PAIR = 50
GAMES = {
    (RULE_SETS["paper"], 2): 34,
    (RULE_SETS["paper"], 3): 14,
    (RULE_SETS["paper"], 4): 1,
    (RULE_SETS["paper-captures"], 2): 2,
    (RULE_SETS["paper-captures"], 3): 1,
    (RULE_SETS["sport"], 2): 18,
    (rules_named("sport", komi=0.5), 2): 2,
    (rules_named("sport", grounding=False), 2): 2,
    (rules_named("sport", extra_turn=True), 2): 2,
    (replace(RULE_SETS["territory"], lines="automatic"), 2): 24,
}
"""The rules and number of players of each hundred games, where a network learns all rules.
Lines are automatic in all, as they are on the compiled board."""


def random_start(learned: str, side: int, random: Random) -> Settings:
    """A square sheet with a few lone dots, and crosses where those are the custom."""
    if learned == ALL_RULES:
        [(rules, players)] = random.choices(list(GAMES), list(GAMES.values()))
    else:
        rules, players = RULE_SETS[learned], 2
    border = max(1, side // 5)
    middle = range(border, side - border)
    dots: dict[Point, int] = {}
    if players == 2 and random.random() < (0.85 if rules.grounding else 0.2):
        for _ in range(random.randint(1, max(1, side * side // POINTS_PER_CROSS))):
            x, y, first = *random.choices(middle[:-1], k=2), random.randrange(2)
            for dx, dy in ((0, 0), (0, 1), (1, 0), (1, 1)):
                dots[Point(x + dx, y + dy)] = (first + dx + dy) % 2
    for number in range(players * random.randint(0, 1 + side * side // POINTS_PER_PAIR // 2)):
        dots.setdefault(Point(*random.choices(middle, k=2)), number % players)
    setup = tuple(StartDot(dots[point], point) for point in dots)
    return replace(new_settings(side, side, rules, players), setup=setup)
