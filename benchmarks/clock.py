"""How far the engine runs over its time on the largest sheet. It needs an idle core.

    uv run python benchmarks/clock.py [SECONDS]

The positions are random dots with no ring drawn, which is the most work for lines by hand. It
fails if a move takes more than its time plus 10% and 50 ms.
"""

import sys
from contextlib import suppress
from random import Random
from time import perf_counter

from kropki import Engine, Game, IllegalMoveError

SIDE = 100
GAMES = (
    {"rules": "paper", "players": 8},
    {"rules": "paper", "players": 8, "lines": "by-hand"},
    {"rules": "paper", "lines": "by-hand"},
    {"rules": "paper"},
    {"rules": "sport"},
    {"rules": "territory"},
)
STEP = 1000


def main(seconds: float) -> None:
    Engine().choose(Game(5, 5), 0)
    longest = 0.0
    for options in GAMES:
        game, engine, times = Game(SIDE, SIDE, **options), Engine(seed=0), []
        points = game.legal_moves()
        Random(0).shuffle(points)
        for number, point in enumerate(points):
            if number % STEP == 0 and not game.over:
                started = perf_counter()
                engine.choose(game, seconds)
                times.append(perf_counter() - started)
            with suppress(IllegalMoveError):
                game.play(point)
        print(f"{options}: at most {max(times):.3f} s in {len(times)} moves")
        longest = max(longest, *times)
    sys.exit(longest > 1.1 * seconds + 0.05)


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 0.1)
