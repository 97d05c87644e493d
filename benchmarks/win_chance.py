"""How well the chance to win fits quick self-play games, and which constants would fit best.

Run: uv run python -m benchmarks.win_chance [GAMES]. The games are seeded, and 160 take 4 minutes.
"""

import math
import sys
from itertools import product
from random import Random
from statistics import fmean

from kropki import Game
from kropki.arena.adjudication import adjudicate, count_last_pools
from kropki.engine import chances
from kropki.engine.player import Player
from kropki.rules.decided import sure_winners
from kropki.rules.game import referee_of

KINDS = [("paper", 2), ("sport", 2), ("territory", 2), ("paper-captures", 2), ("paper", 3)]
SIDES = [8, 12, 12, 20]
BANDS = [(0, 0.6), (0.6, 0.75), (0.75, 0.9), (0.9, 0.99), (0.99, 1.01)]


def samples_of(seed):
    """For some unsettled positions of a game: the expected scores, their deviation, the winners."""
    (rules, players), side = KINDS[seed % len(KINDS)], SIDES[seed % len(SIDES)]
    opening = "cross" if rules in ("sport", "territory") else "empty"
    referee = referee_of(Game(side, side, rules, players, opening=opening))
    random, player, analyst, seen = Random(seed), Player(5, seed=seed), Player(8, seed=seed), []
    while not referee.outcome:
        if random.random() < 15 / side**2 and not sure_winners(referee):
            analysis = analyst.analyse(referee, math.inf, effort=100)
            if not chances.settled_winners(referee):
                seen.append((analysis.scores, analysis.stdev))
        move = adjudicate(referee) or player.choose(referee, math.inf, effort=60, plays_on=True)
        referee.play(move)
    count_last_pools(referee)
    return [(*sample, referee.outcome.winners) for sample in seen]


def estimates(samples):
    return [
        (chances.softmax(scores, stdev, range(len(scores))), winners)
        for scores, stdev, winners in samples
    ]


def log_loss(samples):
    return fmean(
        -fmean(math.log(max(win[player], 1e-12)) for player in winners)
        for win, winners in estimates(samples)
    )


def report(games):
    samples = [sample for game in games for sample in game]
    even = fmean(math.log(len(scores)) for scores, _, _ in samples)
    print(f"{len(samples)} positions: log loss {log_loss(samples):.3f}, even chances {even:.3f}")
    favourites = [
        (max(win), (win.index(max(win)) in winners) / len(winners))
        for win, winners in estimates(samples)
    ]
    for low, high in BANDS:
        if band := [pair for pair in favourites if low <= pair[0] < high]:
            said, won = map(fmean, zip(*band, strict=True))
            print(f"The favourite's chance, {len(band)} positions: {said:.1%}, won {won:.1%}")

    def loss_with(constants, samples):
        chances.SCALE, chances.STDEV_OFFSET = constants
        return log_loss(samples)

    scales = [step / 20 for step in range(2, 21)]
    scale, offset = min(
        product(scales, (0.1, 0.25, 0.5, 1, 2)), key=lambda c: loss_with(c, samples)
    )
    print(f"Best: SCALE {scale}, STDEV_OFFSET {offset}")
    for number, kind in enumerate(KINDS):
        own = [sample for game in games[number :: len(KINDS)] for sample in game]
        print(f"Best SCALE for {kind}:", min((loss_with((s, offset), own), s) for s in scales)[1])


if __name__ == "__main__":
    report([samples_of(seed) for seed in range(int(sys.argv[1]) if sys.argv[1:] else 160)])
