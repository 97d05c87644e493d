"""The network's games: against itself, and now and then against a rival that plays otherwise.

In pure self-play neither side aims for what the network cannot see, so its games would confirm its
view. The classic engine and the `plans` show it other play.
"""

import math
from functools import partial
from random import Random

import numpy as np

from kropki.engine.board.position import position_of, set_rules
from kropki.engine.board.scores import loose_dots, score_of
from kropki.engine.board.state import Board
from kropki.engine.classic.search import ClassicSearch
from kropki.engine.eval.candidates import zone_near_dots
from kropki.engine.eval.network import network_of
from kropki.engine.eval.network_weights import Weights
from kropki.engine.eval.planes import encode_view
from kropki.engine.playouts.weights import family_of, shipped_policy
from kropki.engine.record import Float64s, Int64s
from kropki.engine.search.evaluator import LearnedWorker
from kropki.engine.search.history import decay_history
from kropki.engine.search.learned_simulation import set_win_weight, simulate
from kropki.engine.search.mcts import Limit
from kropki.engine.search.params import LearnedParams
from kropki.engine.search.rollouts import prepare_playouts
from kropki.engine.search.tree import NODES, ROOT, Tree, child_range, child_span
from kropki.engine.search.worker import clear_stats, count_owners
from kropki.engine.tactics.threats import advance, find_threats
from kropki.rules.move import Move
from kropki.rules.referee import Referee
from kropki.rules.settings import Settings
from kropki.training import gumbel
from kropki.training.plans import random_plan
from kropki.training.samples import (
    NO_CANDIDATE,
    Estimate,
    Samples,
    Step,
    observe,
    samples_of,
    sheet_of,
)

FULL = gumbel.Effort(visits=64, moves=16, noise=1, playouts=3)
CHEAP = gumbel.Effort(visits=8, moves=4, noise=0.4)
MINIMAL = gumbel.Effort(visits=2, moves=2, noise=0.4)
FULL_SHARE, FULL_SHARE_IF_CALM = 0.16, 0.05
"""Playout cap randomisation, as in KataGo: only the full searches become samples.
They are few, since a network that sees many samples of one game learns its result by heart."""
CALM_STDEV = 0.5
"""A position whose margin is surer than this has little to teach."""
WIN_WEIGHT = 1.0
"""Less than in real play, so that both sides fight for points until the end."""
SAMPLED_MOVES = 6
"""A game's first moves are drawn from the priors alone, for variety."""
PLAN_SHARE, MAX_GAP = 0.1, 12
"""Of the games, those that begin with a plan. It stops up to this many dots short of its ring."""
CLASSIC_SHARE, CLASSIC_EFFORT = 0.15, 300
CLASSIC_POLICY_SHARE = 0.25
"""Of the policy to learn, where the classic engine is on turn: the part that its visits give."""
GROUNDING_CHANCE = 0.15
"""On each turn at which a player could win so. Fights under way get time to settle the score."""


class SelfPlay:
    def __init__(self, weights: Weights, random: Random) -> None:
        self._root, self._tree, self._worker = Board(), Tree(), LearnedWorker()
        self._random, self._noise = random, np.random.default_rng(random.getrandbits(63))
        self._classic = ClassicSearch(1, random)
        self._tree.c_puct, self._tree.fpu_reduction, self._tree.policy_power = 1.0, 0.3, 1
        self._tree.bonus_weight = LearnedParams.bonus_weight
        self._tree.rave_equivalence = LearnedParams.rave_equivalence
        self._worker.candidates.in_zone[:] = 1
        self._worker.stats.last_node = NODES
        self._network = network_of(weights.parameters)

    def samples(self, settings: Settings) -> list[Samples]:
        referee, root, random, steps = Referee(settings), self._root, self._random, list[Step]()
        self._begin(referee)
        seat, classic, winner = random.randint(1, settings.players), None, None
        if (draw := random.random()) < PLAN_SHARE:
            self._follow_plan(referee, seat)
        elif draw < PLAN_SHARE + CLASSIC_SHARE:
            classic = self._classic
        # Those games cost the most, so they give more samples.
        share = FULL_SHARE * (2 if classic else 1)
        while self._expand_root():
            if self._worker.wins_by_grounding:
                winner = winner or int(root.turn)
                if random.random() < GROUNDING_CHANCE or not loose_dots(root, root.turn):
                    break
            is_calm = self._worker.short_stdev < CALM_STDEV
            cell, step = self._search(share, is_calm=is_calm, is_sampled=len(steps) < SAMPLED_MOVES)
            if winner:
                step.estimate.wins[:] = np.arange(1, 3) == winner
            if classic:
                if root.turn == seat and not is_calm:
                    cell = self._play_classic(referee, step)
                referee.play(Move(referee.sheet.point(cell)))
            steps.append(step)
            advance(root, cell)
        return samples_of(steps, self._result(winner))

    def _begin(self, referee: Referee) -> None:
        root, worker = self._root, self._worker
        find_threats(position_of(referee, root))
        set_rules(worker.board, referee)
        set_rules(worker.rollouts.board, referee)
        decay_history(worker.history, root, game_goes_on=False)
        worker.playout.adaptive[:] = 1
        policy = shipped_policy(family_of(referee.rules))
        self._simulate = partial(simulate, self._tree, root, self._network, policy, worker)

    def _play_classic(self, referee: Referee, step: Step) -> int:
        """The network also learns to expect its moves."""
        classic, root = self._classic, self._root
        classic.think(referee, Limit(math.inf, CLASSIC_EFFORT))
        ranked = classic.ranked()
        if step.samples and (visits := classic.tree.visits[ranked]).any():
            policy = step.samples[root.turn - 1]["policy"][0]
            policy[policy > 0] *= 1 - CLASSIC_POLICY_SHARE
            rows, columns = np.divmod(classic.tree.cell[ranked], root.stride)
            shares = CLASSIC_POLICY_SHARE * visits / visits.sum()
            policy[rows - 1, columns - 1] = policy[rows - 1, columns - 1].clip(0) + shares
        return int(classic.tree.cell[ranked[0]])

    def _follow_plan(self, referee: Referee, seat: int) -> None:
        """These moves give no samples, as values learned from them would count on a weak rival."""
        root, settings = self._root, referee.settings
        plan = random_plan(settings.width, settings.height, self._random)
        cells = list(map(referee.sheet.cell, plan[self._random.randint(1, MAX_GAP) :]))
        while cells := [cell for cell in cells if not root.control[cell] | root.house[cell]]:
            if root.turn == seat:
                advance(root, cells.pop())
            elif self._expand_root():
                advance(root, gumbel.search(self._tree, self._visit, MINIMAL, self._noise).cell)

    def _expand_root(self) -> bool:
        """Returns whether any move is left."""
        worker, tree = self._worker, self._tree
        decay_history(worker.history, self._root, game_goes_on=True)
        clear_stats(worker, {}, counts_owners=True)
        tree.children[ROOT], worker.stats.next_node = 0, ROOT + 1
        self._simulate(1)
        worker.stats.counts_owners = False
        set_win_weight(tree, worker.final_stdev, WIN_WEIGHT)
        return bool(child_range(tree, ROOT))

    def _visit(self, children: Int64s, times: int) -> None:
        stats = self._worker.stats
        stats.forced_count, stats.forced[: len(children)] = len(children), children
        self._simulate(times * len(children))

    def _search(self, full_share: float, *, is_calm: bool, is_sampled: bool) -> tuple[int, Step]:
        root, tree, stats = self._root, self._tree, self._worker.stats
        mover, players = root.turn - 1, slice(1, root.players + 1)
        is_full = self._random.random() < (FULL_SHARE_IF_CALM if is_calm else full_share)
        # The worker holds the root's position and evaluation only until the search begins.
        samples = self._observe() if is_full else {}
        estimate = self._estimate(stats.scores[players], stats.wins[players].copy())
        if is_full:
            zone = zone_near_dots(root, LearnedParams.playout_radius)
            seed, rate = self._random.getrandbits(63), LearnedParams.learning_rate
            prepare_playouts(self._worker, zone, seed, rate, is_new_game=False)
        effort = FULL if is_full else MINIMAL if is_calm else CHEAP
        cell, margin, win, cells, policy = gumbel.search(tree, self._visit, effort, self._noise)
        if root.players == 2:
            estimate.margins[[mover, 1 - mover]] = margin, -margin
            estimate.wins[[mover, 1 - mover]] = win, 1 - win
        if samples:
            rows, columns = np.divmod(cells, root.stride)
            samples[mover]["policy"][0, rows - 1, columns - 1] = policy
        if is_sampled:
            logits = np.log(tree.prior[child_span(tree, ROOT)] + 1e-12)
            cell = int(cells[np.argmax(logits + 1.5 * self._noise.gumbel(size=len(logits)))])
        return cell, Step(estimate, samples)

    def _observe(self) -> dict[int, Samples]:
        """Each view that the evaluator takes. Only that of the player on turn has a policy."""
        board, inputs, samples = self._worker.board, self._worker.inputs, {}
        margins = _margins(self._scores())
        for viewer in range(board.players) if board.players > 2 else [board.turn - 1]:
            encode_view(board, inputs, viewer + 1)
            samples[viewer] = observe(board, inputs, margins[viewer])
            if viewer != board.turn - 1:
                samples[viewer]["policy"] = NO_CANDIDATE
        return samples

    def _scores(self) -> Float64s:
        return np.array([score_of(self._root, mark + 1) for mark in range(self._root.players)])

    def _estimate(self, scores: Float64s, wins: Float64s) -> Estimate:
        root, stats = self._root, self._worker.stats
        owners, points = (
            sheet_of(root, sums[1 : root.players + 1].T).transpose(2, 0, 1).copy()
            for sums in (stats.owners, stats.points)
        )
        return Estimate(_margins(scores), wins, owners, points)

    def _result(self, winner: int | None) -> Estimate:
        """The sheet as it stands. `winner` is whoever first could have won by grounding."""
        clear_stats(self._worker, {}, counts_owners=True)
        count_owners(self._root, self._worker.stats)
        scores = self._scores()
        winners = np.arange(1, 3) == winner if winner else scores == scores.max()
        return self._estimate(scores, winners / winners.sum())


def _margins(scores: Float64s) -> Float64s:
    """Each player's, over the mean of the others."""
    return np.asarray(scores - (scores.sum() - scores) / (len(scores) - 1))
