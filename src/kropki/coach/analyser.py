"""The `Analyser` that searches with the compiled engine.

It is the only part of the coach, apart from puzzle mining, that needs Numba.
"""

from kropki.coach.comparing import Effort
from kropki.engine.analysis import Analysis
from kropki.rules.referee import Referee


def analyse(referee: Referee, effort: Effort, seed: int) -> Analysis:
    from kropki.engine.player import Player, strongest_evaluator  # Numba is slow to load.

    seconds, playouts, share = effort
    evaluator = strongest_evaluator(referee.settings, seconds, playouts)
    # A player that was used before would keep its tree, and know one move better than the other.
    player = Player(8, seed=seed, evaluator=evaluator)
    playouts = playouts and max(1, round(playouts * share))
    return player.analyse(referee, seconds * share, effort=playouts)
