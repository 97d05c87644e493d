"""The learned search's parameters. docs/engine.md says how they were tuned."""

from dataclasses import dataclass, replace

import numpy as np

from kropki.engine.board.state import Board
from kropki.engine.eval.candidates import open_cells

MAX_LEAF_CELLS = 16_000
"""A leaf's playouts cover at most this many cells, as the clock is read only between leaves."""
ENDGAME_POINTS = (36, 108)
"""Among several players, playouts give a leaf's whole scores with the first number of open points
left, and none of them with the second. Late in such a game, the network expects a player to get
points that the rivals can still spoil."""


@dataclass(frozen=True)
class LearnedParams:
    c_puct: float = 2.2
    root_c_puct: float = 3.3
    fpu_reduction: float = 0.4
    """First-play urgency: how much worse an untried move is assumed, in standard deviations."""
    policy_power: float = 0.78
    """The inverse of the policy's softmax temperature."""
    win_weight: float = 5.0
    """The utility of a sure win over a sure loss, in standard deviations of the final margin."""
    lcb_errors: float = 3.2
    """The standard errors from a move's mean utility down to its lower confidence bound (LCB)."""
    root_noise: float = 0.15
    """The sigma of log-normal noise on the root's priors, without which games would be alike."""
    playouts: int = 5
    """From each leaf."""
    playout_radius: int = 1
    """Playouts begin fights only this near to a dot. Fights farther out would only add noise."""
    playout_share: float = 0
    """Of a leaf's expected scores, the part that its playouts give in place of the network."""
    territory_share: float = 0.7
    """The `playout_share` of an analysis under the territory rules."""
    learning_rate: float = 0.12
    """How fast playouts adapt to the game at hand."""
    bonus_weight: float = 0.7
    """How much of a move's gain in the playouts is added to its utility."""
    rave_equivalence: float = 90
    """The most playouts that a move's RAVE results can count for."""
    zone_radius: int = 3
    """It considers the points this near to a dot."""
    sight: int | None = None
    """It considers only the points this near to the last dot."""

    def suited_to(self, root: Board, *, is_analysis: bool) -> "LearnedParams":
        """The defaults are for two players who fill the sheet."""
        params = self
        if root.players > 2:
            # The network looks once for each player, so a search has few leaves to spread out.
            playouts = self.playouts * int(root.players)
            share = float(np.interp(open_cells(root).sum(), ENDGAME_POINTS, (1, 0)))
            params = replace(
                self, policy_power=1, playouts=playouts, playout_radius=3, playout_share=share
            )
        elif root.grounding:
            # Playouts go on past the point at which a real game would end.
            params = replace(self, playouts=self.playouts // 2)
        elif root.scores_pools and is_analysis and self.territory_share:
            # Here playouts foresee the result better, though their noise would weaken the play.
            params = replace(self, playout_radius=3, playout_share=self.territory_share)
        return replace(params, playouts=min(params.playouts, MAX_LEAF_CELLS // int(root.cells)))
