"""The network's games, against itself and against the classic engine, its teacher.

In pure self-play the network never learns of the large enclosures that it cannot see coming:
neither side aims for them, so its games confirm its view. The classic engine makes them.
"""

from functools import partial
from random import Random

import numpy as np

from kropki.engine.board.maps import SCORES, map_of
from kropki.engine.board.position import position_of, set_rules
from kropki.engine.board.state import Board
from kropki.engine.eval.network import expected_scores, network_of
from kropki.engine.eval.network_weights import Weights
from kropki.engine.eval.planes import SETTLED
from kropki.engine.record import Float32s
from kropki.engine.search.history import decay_history
from kropki.engine.search.learned_simulation import LearnedWorker, simulate
from kropki.engine.search.tree import NODES, ROOT, Tree, child_range, child_span
from kropki.engine.tactics.threats import advance, find_threats
from kropki.rules.move import Move
from kropki.rules.referee import Referee
from kropki.rules.settings import Settings
from kropki.training import gumbel
from kropki.training.samples import Estimate, Samples, Step, observe, samples_of
from kropki.training.teacher import Label, Teacher

FULL = gumbel.Effort(visits=36, moves=8, noise=1)
CHEAP = gumbel.Effort(visits=8, moves=4, noise=0.4)
MINIMAL = gumbel.Effort(visits=2, moves=2, noise=0.4)
FULL_SHARE, FULL_SHARE_IF_CALM = 0.4, 0.1
"""Playout cap randomisation, as in KataGo: only the full searches become samples."""
CALM_STDEV = 0.7
"""A position whose final margin is surer than this has little to teach."""
SAMPLED_MOVES = 6
"""A game's first moves are drawn from the priors alone, for variety."""
TEACHER_GAME_SHARE = 0.7
"""Of the games, those in which the teacher takes one side."""
TEACHER_EFFORT, MOVES_PER_LABEL = 200, 7
"""In the others it only labels a position now and then."""
FIGHTING_STDEV = 2
"""Where its playouts' margins vary less than this, the teacher has nothing to add."""
TEACHER_POLICY_SHARE = 0.3


class SelfPlay:
    def __init__(self, weights: Weights, random: Random) -> None:
        self._root, self._tree, self._worker = Board(), Tree(), LearnedWorker()
        self._random = np.random.default_rng(random.getrandbits(63))
        self._teacher = Teacher(1, random)
        self._tree.c_puct, self._tree.fpu_reduction, self._tree.policy_power = 1.0, 0.3, 1
        self._worker.candidates.in_zone[:] = 1
        self._worker.stats.last_node = NODES
        network = network_of(weights.parameters)
        self._visit = partial(simulate, self._tree, self._root, network, self._worker)

    def samples(self, settings: Settings) -> Samples:
        referee, root, steps = Referee(settings), self._root, list[Step]()
        find_threats(position_of(referee, root))
        set_rules(self._worker.board, referee)
        teacher_plays = self._random.random() < TEACHER_GAME_SHARE
        teacher_seat = int(self._random.integers(2)) if teacher_plays else None
        is_fight = True
        while self._expand_root(is_first=not steps):
            teacher_moves = is_fight and referee.turn == teacher_seat
            is_due = not (teacher_plays and is_fight) and len(steps) % MOVES_PER_LABEL == 0
            label = None
            if teacher_moves or is_due:
                label = self._teacher.label(referee, TEACHER_EFFORT // (1 if is_fight else 8))
                is_fight = self._teacher.summary().stdev > FIGHTING_STDEV
            cell, step = self._search(label, is_sampled=len(steps) < SAMPLED_MOVES)
            if label and teacher_moves and len(steps) >= SAMPLED_MOVES:
                cell = int(label.cells[0])
            steps.append(step)
            advance(root, cell)
            referee.play(Move(referee.sheet.point(cell)))
        return samples_of(steps, map_of(root), settings.width)

    def _expand_root(self, *, is_first: bool) -> bool:
        """Returns whether any move is left."""
        decay_history(self._worker.history, game_goes_on=not is_first)
        self._tree.children[ROOT], self._worker.stats.next_node = 0, ROOT + 1
        self._visit(1, 0)
        return bool(child_range(self._tree, ROOT))

    def _search(self, label: Label | None, *, is_sampled: bool) -> tuple[int, Step]:
        root, tree, random = self._root, self._tree, self._random
        # The worker holds the root's inputs and evaluation only until the search begins.
        forecast, is_calm = self._forecast(), self._worker.layers.final_stdev < CALM_STDEV
        is_full = random.random() < (FULL_SHARE_IF_CALM if is_calm else FULL_SHARE)
        seen = observe(root, self._worker.inputs) if is_full else None
        effort = FULL if is_full else MINIMAL if is_calm or label else CHEAP
        cell, margin, cells, policy = gumbel.search(tree, self._visit, effort, random)
        if seen:
            share = TEACHER_POLICY_SHARE if label and label.stdev > FIGHTING_STDEV else 0
            seen.policy[cells] = (1 - share) * policy
            if label:
                seen.policy[label.cells] = seen.policy[label.cells].clip(0) + share * label.policy
        if is_sampled:
            logits = np.log(tree.prior[child_span(tree, ROOT)] + 1e-12)
            cell = int(cells[np.argmax(logits + 1.5 * random.gumbel(size=len(logits)))])
        own = Estimate(margin if root.turn == 1 else -margin, forecast)
        return cell, Step(own, label.estimate if label else None, seen)

    def _forecast(self) -> Float32s:
        """The root's map, with the scores that the network expects at the end."""
        forecast = map_of(self._root)
        is_open = self._worker.inputs.planes[: len(forecast)] >> SETTLED & 1 == 0
        forecast[is_open, SCORES] = expected_scores(self._root, self._worker.layers)[is_open]
        return forecast
