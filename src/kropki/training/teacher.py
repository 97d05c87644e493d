"""The classic search as a teacher: its labels for a position, and its games against itself."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from kropki.engine.board.maps import map_of
from kropki.engine.board.position import position_of
from kropki.engine.eval.planes import Inputs, encode_position
from kropki.engine.record import Float32s, Uint16s
from kropki.engine.search.mcts import Limit
from kropki.engine.search.rollouts import RolloutSearch
from kropki.engine.tactics.circuits import move_on
from kropki.rules.referee import Referee
from kropki.rules.settings import Settings
from kropki.training.samples import Estimate, Samples, Step, observe, samples_of

BOOTSTRAP_EFFORT = 96
SAMPLED_MOVES = 10
"""A game's first moves are drawn from the policy, for variety."""
SETTLED_STDEV = 0.25
"""A game whose margin is as sure as this has little more to teach."""


class Label(NamedTuple):
    estimate: Estimate
    cells: Uint16s
    """The moves, best first."""
    policy: Float32s
    stdev: float


class Teacher(RolloutSearch):
    def label(self, referee: Referee, effort: int) -> Label | None:
        """None if no move is left."""
        self.think(referee, Limit(math.inf, effort), thorough=True)
        ranked, tree = self.ranked(), self.tree
        if not ranked:
            return None
        # If every tried move has lost heavily, an untried one may rank first.
        best = next(node for node in ranked if tree.visits[node])
        margin, cells = float(tree.margin[best] / tree.visits[best]), tree.cell[ranked]
        estimate = Estimate(-margin if referee.turn else margin, self.end_map())
        return Label(estimate, cells, self.policy()[cells], self.summary().stdev)

    def play(self, referee: Referee, effort: int) -> Iterator[Label]:
        """Play a game out. Each label is yielded while its position is still on `root`."""
        while not referee.outcome and (label := self.label(referee, effort)):
            yield label
            cell = label.cells[0]
            if len(referee.moves) + 1 < SAMPLED_MOVES:
                [cell] = self._random.choices(label.cells, label.policy.tolist())
            referee.play(move_on(referee, int(cell), self.workers[0].board))

    def samples(self, settings: Settings) -> Samples:
        """A game to bootstrap an untrained network."""
        referee, inputs, steps = Referee(settings), Inputs(), list[Step]()
        for label in self.play(referee, BOOTSTRAP_EFFORT):
            observation = None
            if label.stdev >= SETTLED_STDEV or len(steps) % 5 == 0:
                encode_position(self.root, inputs, self.workers[0].reader)
                observation = observe(self.root, inputs)
                observation.policy[label.cells] = label.policy
            steps.append(Step(None, label.estimate, observation))
        return samples_of(steps, map_of(position_of(referee, self.root)), settings.width)
