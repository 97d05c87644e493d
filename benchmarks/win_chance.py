"""How often the favourite wins, by the chance that the engine gave it, in fresh self-play games.

Run: uv run python -m benchmarks.win_chance [GAMES]. The games are seeded.
"""

import math
import sys
from statistics import fmean

from kropki.arena.adjudication import adjudicate, count_last_pools
from kropki.arena.plan import Plan
from kropki.engine.chances import settled_winners, win_chances
from kropki.engine.player import Player
from kropki.rules.referee import Referee

KINDS = [("paper", 2), ("sport", 2), ("territory", 2), ("paper-captures", 2), ("paper", 3)]
SIDES = [10, 13, 13, 20]
BANDS = [(0, 0.6), (0.6, 0.7), (0.7, 0.9), (0.9, 0.99), (0.99, 1.01)]
EFFORT = 60
FIRST_SEED = 200
"""The powers in `engine/chances` were chosen on the games before this one."""


def favourites_in(seed):
    """For each unsettled position of a game: the favourite's chance, and their share of the win."""
    (rules, players), side = KINDS[seed % len(KINDS)], SIDES[seed % len(SIDES)]
    referee = Referee(Plan(("", ""), side, side, rules, players, seed=seed).settings(0))
    player, seen = Player(8, seed=seed), []
    while not referee.outcome:
        if not (move := adjudicate(referee)):
            analysis = player.analyse(referee, math.inf, effort=EFFORT)
            move = analysis.move
            if not settled_winners(referee):
                seen.append(win_chances(referee, analysis))
        referee.play(move)
    count_last_pools(referee)
    winners = referee.outcome.winners
    return [(max(win), (win.index(max(win)) in winners) / len(winners)) for win in seen]


def report(name, games):
    print(f"{name}, {len(games)} games")
    for low, high in BANDS:
        if band := [pair for game in games for pair in game if low <= pair[0] < high]:
            said, won = map(fmean, zip(*band, strict=True))
            print(f"  From {low:.0%}, {len(band)} positions: given {said:.1%}, won {won:.1%}")


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 200
    played = [favourites_in(FIRST_SEED + number) for number in range(count)]
    for number, kind in enumerate(KINDS):
        report(kind, played[number :: len(KINDS)])
    report("All", played)
