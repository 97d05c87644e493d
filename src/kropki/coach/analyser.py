"""The `Analyser` that searches with the compiled engine.

It is the only part of the coach, apart from puzzle mining, that needs Numba.
"""

from kropki.coach.comparing import Effort
from kropki.engine.analysis import Analysis
from kropki.rules.referee import Referee


def analyse(referee: Referee, effort: Effort, seed: int) -> Analysis:
    from kropki.engine.player import Player  # Numba is slow to load.

    # A player that was used before would keep its tree, and know one move better than the other.
    player = Player(8, seed=seed, low_variance=True)
    return player.analyse(referee, effort.seconds, effort=effort.playouts)
