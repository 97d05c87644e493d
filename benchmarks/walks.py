"""Can a player who lays one large ring, and ignores the engine, beat it under the paper rules?

    uv run python -m benchmarks.walks [--level 4] [--games 20]

The walker steps round any dot in its way. A game ends once the ring is closed, or cannot be.
"""

import argparse
import math
from random import Random

from kropki import Game
from kropki.engine.player import Player
from kropki.rules.game import referee_of
from kropki.training.plans import random_plan

SHEETS = [(9, 7), (13, 11), (24, 18), (39, 32), (60, 40)]
EFFORT = 300
WINNING_LEAD = 0.15
"""A smaller share of the sheet is soon made up against a player who has no further plan."""


def walk(level, width, height, seed):
    """The share of the sheet by which the walker leads at the end."""
    random, game, player = Random(seed), Game(width, height), Player(level, seed=seed)
    plan, walker = random_plan(width, height, random), seed % 2
    sheet = referee_of(game).sheet
    while not game.over:
        if game.turn != walker:
            game.play(player.choose(referee_of(game), math.inf, effort=EFFORT, dots_only=True))
        elif point := next_dot(sheet, plan, walker + 1):
            game.play(point)
        else:
            break
    return (game.scores[walker] - game.scores[1 - walker]) / (width - 1) / (height - 1)


def next_dot(sheet, plan, mark):
    """The plan's first free point. A rival's dot on the plan is passed on its inner side."""
    middle = (sheet.width - 1) / 2, (sheet.height - 1) / 2
    for _ in range(4 * len(plan)):
        marks = [sheet.control[sheet.cell(point)] for point in plan]
        blocked = next((n for n, held in enumerate(marks) if held not in (0, mark)), None)
        if blocked is None:
            return next((point for point, held in zip(plan, marks, strict=True) if not held), None)
        point = plan.pop(blocked)
        steps = [point._replace(x=point.x + d) for d in (-1, 1)]
        steps += [point._replace(y=point.y + d) for d in (-1, 1)]
        inner = [step for step in steps if math.dist(step, middle) < math.dist(point, middle)]
        plan[blocked:blocked] = [step for step in inner if step not in plan]
    return None


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--level", type=int, default=4)
    parser.add_argument("--games", type=int, default=20, help="on each sheet")
    asked = parser.parse_args()
    for size in SHEETS:
        leads = [walk(asked.level, *size, seed) for seed in range(asked.games)]
        won = sum(lead > WINNING_LEAD for lead in leads)
        print(f"{size}: {won} of {len(leads)} walks won; the best led by {max(leads):.0%}")
