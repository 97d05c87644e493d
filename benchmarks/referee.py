"""Time random full games through `Game.play`.

    uv run python benchmarks/referee.py

It reports CPU time, and fails if a 60×40 game takes 0.5 s or if four times the points cost more
than seven times the time.
"""

import sys
from contextlib import suppress
from itertools import product
from random import Random
from statistics import median
from time import process_time

from kropki import Game, IllegalMoveError

GAMES = 15
FULL_SHEET = (60, 40)
# In each pair the second sheet has four times the points of the first.
PAIRS = (((30, 20), FULL_SHEET), ((50, 50), (100, 100)))
MAX_SECONDS, MAX_GROWTH = 0.5, 7


def random_game_seconds(size: tuple[int, int], rules: str, seed: int) -> float:
    """Offer every point in a random order. Those enclosed meanwhile are refused."""
    points = list(product(*map(range, size)))
    Random(seed).shuffle(points)
    started = process_time()
    game = Game(*size, rules)
    for x, y in points:
        with suppress(IllegalMoveError):
            game.play(x, y)
    assert game.over
    return process_time() - started


def main() -> None:
    met = True
    for rules, pair in product(("paper", "sport"), PAIRS):
        # The two sizes take turns, so that a busy spell of the machine slows both alike.
        runs = [[random_game_seconds(size, rules, seed) for size in pair] for seed in range(GAMES)]
        small, large = map(median, zip(*runs, strict=True))
        names = ("×".join(map(str, size)) for size in pair)
        print(
            f"{rules:6} {next(names)}: {small:.3f} s   {next(names)}: {large:.3f} s   "
            f"{large / small:.1f} times"
        )
        met &= large / small <= MAX_GROWTH and (pair[1] != FULL_SHEET or large < MAX_SECONDS)
    sys.exit(not met)


if __name__ == "__main__":
    main()
