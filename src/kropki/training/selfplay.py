"""The network's games against itself, played on the compiled board alone."""

from functools import partial

import numpy as np

from kropki.engine.board import Board
from kropki.engine.jit import entry, new_record
from kropki.engine.learned.hunches import fade_hunches
from kropki.engine.learned.network import network_of, outputs_of
from kropki.engine.learned.planes import SETTLED
from kropki.engine.learned.shape import OWNERS, POINTS
from kropki.engine.learned.simulation import new_worker, simulate
from kropki.engine.learned.weights import Weights
from kropki.engine.position import new_board, position_of, set_rules
from kropki.engine.threats import advance
from kropki.engine.tree import NODES, ROOT, TREE, child_range
from kropki.rules.referee import Referee
from kropki.rules.settings import Settings
from kropki.training import gumbel
from kropki.training.examples import (
    OWNS,
    SCORES,
    Examples,
    Floats,
    Step,
    examples_of,
    lead_on,
    map_of,
    sight_of,
)
from kropki.training.survey import Survey

FULL = gumbel.Effort(visits=36, moves=8, luck=1)
CHEAP = gumbel.Effort(visits=4, moves=2, luck=0.5)
FULL_SHARE, FULL_SHARE_IF_CALM = 0.5, 0.12
"""Only full searches are taught. The cheap ones between them buy more games (KataGo's idea)."""
CALM_RISK = 0.4
"""With less at stake than this, a position has little to teach."""
CHANCY_MOVES = 6
"""These follow the priors alone, for variety."""
PLAYOUTS, PLAYOUTS_SAY = 2, 0.12
"""Each estimate is in part that of playouts. Left to its own, the network never learns of the
large enclosures that it cannot see coming: neither side aims for them, so its games confirm it."""


@entry
def _advance(board: Board, cell: int) -> None:
    advance(board, cell)


class SelfPlay:
    def __init__(self, weights: Weights, random: np.random.Generator) -> None:
        self._root, self._tree, self._worker = new_board(), new_record(TREE), new_worker()
        self._random, self._survey = random, Survey(weights.rules, int(random.integers(1 << 63)))
        self._tree.exploration, self._tree.first_visit_cost, self._tree.sharpness = 1.0, 0.3, 1
        self._worker.candidates.in_zone[:] = 1
        self._worker.tally.last_node = NODES
        network = network_of(weights.parameters)
        self._visit = partial(simulate, self._tree, self._root, network, *self._worker)

    def play(self, settings: Settings) -> Examples:
        referee, root, steps = Referee(settings), self._root, list[Step]()
        position_of(referee, root)
        set_rules(self._worker.board, referee)
        self._survey.begin(referee)
        while self._open_root(is_first=not steps):
            cell, step = self._think(is_chancy=len(steps) < CHANCY_MOVES)
            steps.append(step)
            _advance(root, cell)
        return examples_of(steps, map_of(root), settings.width)

    def _open_root(self, *, is_first: bool) -> bool:
        fade_hunches(self._worker.hunches, game_goes_on=not is_first)
        self._tree.children[ROOT], self._worker.tally.next_node = 0, ROOT + 1
        self._visit(1, 0)
        return bool(child_range(self._tree, ROOT))

    def _think(self, *, is_chancy: bool) -> tuple[int, Step]:
        root, tree, random = self._root, self._tree, self._random
        present = map_of(root)
        forecast = self._forecast(present)
        is_calm = self._worker.layers.risk < CALM_RISK
        is_full = random.random() < (FULL_SHARE_IF_CALM if is_calm else FULL_SHARE)
        # The scan is of the root only until the search begins.
        sight = sight_of(root, self._worker.scan, present) if is_full else None
        found = gumbel.search(tree, self._visit, FULL if is_full else CHEAP, random)
        if sight:
            sight.policy[found.cells] = found.chances
        cell = found.cell
        if is_chancy:
            logits = np.log(tree.prior[ROOT + 1 :][: len(found.cells)] + 1e-12)
            cell = int(found.cells[np.argmax(logits + 1.5 * random.gumbel(size=len(logits)))])
        margin = found.margin if root.turn == 1 else -found.margin
        played_out = self._survey.forecast(root, PLAYOUTS)
        margin += PLAYOUTS_SAY * (lead_on(played_out) - margin)
        forecast += PLAYOUTS_SAY * (played_out - forecast)
        return cell, Step(margin, forecast, sight)

    def _forecast(self, present: Floats) -> Floats:
        """The map at the end, as the network sees it from the root."""
        turn, cells = self._root.turn, len(present)
        outputs = outputs_of(self._worker.layers, turn, cells)
        order = slice(None, None, 1 if turn == 1 else -1)
        odds = np.exp(np.minimum(outputs[:, OWNERS : OWNERS + 2][:, order], 20))
        forecast = present.copy()
        forecast[:, OWNS] = odds / (1 + odds[:, :1] + odds[:, 1:])
        forecast[:, SCORES] += outputs[:, POINTS : POINTS + 2][:, order]
        is_settled = self._worker.scan.planes[:cells, None] & 1 << SETTLED
        return np.where(is_settled, present, forecast)
