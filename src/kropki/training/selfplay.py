"""The network's games, against itself and against the classic engine.

Left to itself, the network never learns of the large enclosures that it cannot see coming: neither
side aims for them, so its games confirm it. The classic engine both foresees and makes them.
"""

from functools import partial
from random import Random

import numpy as np

from kropki.engine.board.maps import SCORES, Floats, map_of
from kropki.engine.board.position import new_board, position_of, set_rules
from kropki.engine.board.state import Board
from kropki.engine.eval.network import expected_scores, network_of
from kropki.engine.eval.network_weights import Weights
from kropki.engine.eval.planes import SETTLED
from kropki.engine.jit import entry, new_record
from kropki.engine.search.history import fade_hunches
from kropki.engine.search.learned_simulation import new_worker, simulate
from kropki.engine.search.tree import NODES, ROOT, TREE, child_range
from kropki.engine.tactics.threats import advance
from kropki.rules.move import Move
from kropki.rules.referee import Referee
from kropki.rules.settings import Settings
from kropki.training import gumbel
from kropki.training.adviser import Advice, Adviser
from kropki.training.samples import Estimate, Examples, Step, examples_of, sight_of

FULL = gumbel.Effort(visits=36, moves=8, luck=1)
CHEAP = gumbel.Effort(visits=8, moves=4, luck=0.4)
HASTY = gumbel.Effort(visits=2, moves=2, luck=0.4)
FULL_SHARE, FULL_SHARE_IF_CALM = 0.4, 0.1
"""Only full searches are taught. The cheap ones between them buy more games (KataGo's idea)."""
CALM_RISK = 0.7
"""With less at stake than this, a position has little to teach."""
CHANCY_MOVES = 6
"""These follow the priors alone, for variety."""
SPARRING_SHARE = 0.7
"""Of the games, those in which the classic engine takes one side."""
ADVICE_EFFORT, MOVES_AN_ADVICE = 200, 7
"""In the others it only gives its opinion now and then."""
FIGHTING_SPREAD = 2
"""With less at stake than this in its playouts, the classic engine has nothing to add."""
ADVISED_POLICY = 0.3
"""The share of its moves in the policy that is taught."""


@entry
def _advance(board: Board, cell: int) -> None:
    advance(board, cell)


class SelfPlay:
    def __init__(self, weights: Weights, random: Random) -> None:
        self._root, self._tree, self._worker = new_board(), new_record(TREE), new_worker()
        self._random = np.random.default_rng(random.getrandbits(63))
        self._adviser = Adviser(1, random)
        self._tree.exploration, self._tree.first_visit_cost, self._tree.sharpness = 1.0, 0.3, 1
        self._worker.candidates.in_zone[:] = 1
        self._worker.tally.last_node = NODES
        network = network_of(weights.parameters)
        self._visit = partial(simulate, self._tree, self._root, network, *self._worker)

    def play(self, settings: Settings) -> Examples:
        referee, root, steps = Referee(settings), self._root, list[Step]()
        position_of(referee, root)
        set_rules(self._worker.board, referee)
        is_sparring = self._random.random() < SPARRING_SHARE
        classic_seat = int(self._random.integers(2)) if is_sparring else None
        is_fight = True
        while self._open_root(is_first=not steps):
            is_classics = is_fight and referee.turn == classic_seat
            is_due = not (is_sparring and is_fight) and len(steps) % MOVES_AN_ADVICE == 0
            advice = None
            if is_classics or is_due:
                advice = self._adviser.advise(referee, ADVICE_EFFORT // (1 if is_fight else 8))
                is_fight = self._adviser.spread_of(1) > FIGHTING_SPREAD
            cell, step = self._think(advice, is_chancy=len(steps) < CHANCY_MOVES)
            if advice and is_classics and len(steps) >= CHANCY_MOVES:
                cell = int(advice.cells[0])
            steps.append(step)
            _advance(root, cell)
            referee.play(Move(referee.sheet.point(cell)))
        return examples_of(steps, map_of(root), settings.width)

    def _open_root(self, *, is_first: bool) -> bool:
        fade_hunches(self._worker.hunches, game_goes_on=not is_first)
        self._tree.children[ROOT], self._worker.tally.next_node = 0, ROOT + 1
        self._visit(1, 0)
        return bool(child_range(self._tree, ROOT))

    def _think(self, advice: Advice | None, *, is_chancy: bool) -> tuple[int, Step]:
        root, tree, random = self._root, self._tree, self._random
        present = map_of(root)
        forecast = self._forecast(present)
        is_calm = self._worker.layers.risk < CALM_RISK
        is_full = random.random() < (FULL_SHARE_IF_CALM if is_calm else FULL_SHARE)
        # The scan is of the root only until the search begins.
        sight = sight_of(root, self._worker.scan, present) if is_full else None
        effort = FULL if is_full else HASTY if is_calm or advice else CHEAP
        found = gumbel.search(tree, self._visit, effort, random)
        if sight:
            share = ADVISED_POLICY if advice and self._adviser.spread_of(1) > FIGHTING_SPREAD else 0
            sight.policy[found.cells] = (1 - share) * found.chances
            if advice:
                sight.policy[advice.cells] = (
                    sight.policy[advice.cells].clip(0) + share * advice.chances
                )
        cell = found.cell
        if is_chancy:
            logits = np.log(tree.prior[ROOT + 1 :][: len(found.cells)] + 1e-12)
            cell = int(found.cells[np.argmax(logits + 1.5 * random.gumbel(size=len(logits)))])
        own = Estimate(found.margin if root.turn == 1 else -found.margin, forecast)
        return cell, Step(own, advice.estimate if advice else None, sight)

    def _forecast(self, present: Floats) -> Floats:
        """The map at the end, with the scores that the network expects from the root."""
        is_open = self._worker.scan.planes[: len(present)] >> SETTLED & 1 == 0
        forecast = present.copy()
        forecast[is_open, SCORES] = expected_scores(self._root, self._worker.layers)[is_open]
        return forecast
