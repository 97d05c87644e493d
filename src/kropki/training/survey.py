"""How playouts think that a game will end."""

import numpy as np

from kropki.engine.board import Board, copy_position
from kropki.engine.jit import entry, new_record
from kropki.engine.playout import PLAYOUT, Playout, Policy, play_out
from kropki.engine.position import new_board, set_rules
from kropki.engine.weights import weights_for
from kropki.rules.referee import Referee
from kropki.training.examples import Floats, add_map


@entry
def _add_ends(
    root: Board, board: Board, playout: Playout, policy: Policy, times: int, total: Floats
) -> None:
    for _ in range(times):
        copy_position(root, board)
        playout.open_count = 0
        for cell in range(board.cells):
            playout.open_cells[playout.open_count] = cell
            playout.open_count += board.control[cell] == 0
        play_out(board, playout, policy)
        add_map(board, total)


class Survey:
    def __init__(self, rules: str, seed: int) -> None:
        self._board, self._playout = new_board(), new_record(PLAYOUT)
        self._playout.luck, self._playout.boosts[:] = seed, 1
        self._policy = weights_for(rules).policy

    def begin(self, referee: Referee) -> None:
        set_rules(self._board, referee)

    def forecast(self, root: Board, playouts: int) -> Floats:
        """The mean map at their ends."""
        total = np.zeros((root.cells, 4), np.float32)
        _add_ends(root, self._board, self._playout, self._policy, playouts, total)
        total /= playouts
        return total
