"""What both searches share: tree reuse from move to move, the clock and the threads."""

import math
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from time import perf_counter
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from kropki.engine.board.position import position_of, set_rules
from kropki.engine.board.state import Board
from kropki.engine.search.tree import (
    NODES,
    ROOT,
    Tree,
    child_range,
    child_span,
    reuse_subtree,
    root_child_for,
)
from kropki.engine.search.worker import Stats, Worker, clear_stats
from kropki.engine.tactics.circuits import pool_savers
from kropki.engine.tactics.threats import find_threats
from kropki.rules.move import Move
from kropki.rules.referee import Referee
from kropki.rules.settings import Settings

BATCH_SECONDS = 0.004
"""How long a thread works between looks at the clock."""
BATCH_CELLS = 20_000
"""With a fixed effort, a batch is instead as many playouts as cover this many cells."""
ROOT_UNIFORM_PRIOR, POOL_SAVER_PRIOR = 0.1, 0.2
DECIDED_PLAYOUTS, DECIDED_STDEVS = 600, 3
"""After this many playouts, a lead of this many standard deviations ends the search."""


class Limit(NamedTuple):
    deadline: float
    """On the clock of `perf_counter`."""
    effort: int | None = None
    stop: threading.Event | None = None

    def is_up(self) -> bool:
        return perf_counter() >= self.deadline or (self.stop is not None and self.stop.is_set())


class Summary(NamedTuple):
    """One player's results, as means over all the leaves of a search."""

    score: float
    margin: float
    stdev: float
    not_losing: float
    win: float


AnyWorker = TypeVar("AnyWorker", bound=Worker)


class Search(ABC, Generic[AnyWorker]):
    """`think` searches a position. The other members then describe the result.

    A subclass brings the evaluation. Each leaf that it evaluates counts as a playout.
    """

    def __init__(self, workers: list[AnyWorker]) -> None:
        self.root, self.workers = Board(), workers
        self.tree, self._old_tree = Tree(), Tree()
        self._game: tuple[Settings, list[Move]] | None = None

    @abstractmethod
    def _prepare(self, referee: Referee, *, is_new_game: bool) -> None:
        """Make the workers ready for the position on `root`."""

    @abstractmethod
    def _expand_root(self, reused: int | None, limit: Limit) -> None:
        """Have the first worker give the root children. `reused` is its node in the old tree."""

    @abstractmethod
    def _simulate(self, worker: AnyWorker, times: int) -> None:
        """Select a leaf, evaluate it and backpropagate the result, so many times."""

    def think(self, referee: Referee, limit: Limit, *, thorough: bool = False) -> None:
        """Unless `thorough`, stop as soon as the move is decided, and count no owners."""
        since = self._moves_since(referee)
        reused = None if since is None else self._node_after(since, referee)
        self._game = None
        savings = pool_savers(referee, self.workers[0].board) if referee.rules.pools else {}
        if savings and since:
            reused = None  # The last search did not know what the moves here lose of a pool.
        find_threats(position_of(referee, self.root))
        for worker in self.workers:
            set_rules(worker.board, referee)
            clear_stats(worker, savings, counts_owners=thorough)
        self._prepare(referee, is_new_game=since is None)
        self._start_tree(reused, limit, savings)
        self._game = (referee.settings, list(referee.moves))
        if len(child_range(self.tree, ROOT)) > (0 if thorough else 1):
            self._run(limit, thorough)

    @property
    def leaves(self) -> int:
        return sum(int(worker.stats.leaves) for worker in self.workers)

    def summary(self, mark: int | None = None) -> Summary:
        """By default, for the player on turn."""
        score, margin, square, not_losing, win = self._mean(
            lambda s: np.array(
                [s.score_sums, s.margin_sums, s.margin_squares, s.not_losing_sums, s.win_sums]
            )
        )[:, mark or self.root.turn].tolist()
        return Summary(score, margin, math.sqrt(max(square - margin**2, 0)), not_losing, win)

    def ownership(self) -> NDArray[Any]:
        """By mark, then cell: the chance of ending with the point. Mark 0 is nobody."""
        owners = self._mean(lambda stats: stats.owners[: self.root.players + 1, : self.root.cells])
        owners[1:] /= np.maximum(1, owners[1:].sum(0))
        owners[0] = 1 - owners[1:].sum(0)
        return owners

    def ranked(self, node: int = ROOT) -> list[int]:
        """A node's children, best first."""
        children, tree = child_range(self.tree, node), self.tree
        span = child_span(tree, node)
        scores = (
            tree.visits[span] + tree.playout_value[span] / max(1, tree.playouts) + tree.prior[span]
        )
        return [children[index] for index in np.argsort(-scores, kind="stable")]

    def _mean(self, sums: Callable[[Stats], NDArray[Any]]) -> NDArray[Any]:
        stats = [worker.stats for worker in self.workers]
        return np.asarray(np.sum(list(map(sums, stats)), 0) / sum(int(s.leaves) for s in stats))

    def _moves_since(self, referee: Referee) -> list[Move] | None:
        """The moves since the last search, if this position follows from that one."""
        if self._game is None:
            return None
        settings, moves = self._game
        follows = settings == referee.settings and moves == referee.moves[: len(moves)]
        return referee.moves[len(moves) :] if follows else None

    def _node_after(self, moves: list[Move], referee: Referee) -> int | None:
        node, tree = ROOT, self.tree
        for move in moves:
            if move.point is None or move.player is None:
                return None
            cell, children = referee.sheet.cell(move.point), child_range(tree, node)
            cells = tree.cell[children].tolist()
            if cell not in cells or tree.mover[children.start] != move.player + 1:
                return None
            node = children[cells.index(cell)]
        children = child_range(tree, node)
        return node if children and tree.mover[children.start] == referee.turn + 1 else None

    def _start_tree(self, reused: int | None, limit: Limit, savings: dict[int, float]) -> None:
        """Expand a new root, copy the reused subtree under it, and share out the free nodes."""
        self.tree, self._old_tree = self._old_tree, self.tree
        first = self.workers[0].stats
        self.tree.children[ROOT] = self.tree.visits[ROOT] = 0
        first.next_node, first.last_node = ROOT + 1, NODES
        self._expand_root(reused, limit)
        self._adjust_root_priors(savings)
        used = first.next_node
        if reused is not None:
            used = max(used, reuse_subtree(self._old_tree, reused, self.tree))
        stretch = (NODES - used) // len(self.workers)
        for number, worker in enumerate(self.workers):
            worker.stats.next_node = used + number * stretch
            worker.stats.last_node = used + (number + 1) * stretch

    def _adjust_root_priors(self, savings: dict[int, float]) -> None:
        """Let a long search reach the moves that the priors overlook."""
        priors = self.tree.prior[child_span(self.tree, ROOT)]
        priors += ROOT_UNIFORM_PRIOR / max(1, len(priors))
        for cell in savings:
            if self.root.control[cell] in (0, self.root.turn):
                self.tree.prior[root_child_for(self.tree, cell)] += POOL_SAVER_PRIOR

    def _run(self, limit: Limit, thorough: bool) -> None:
        done, count = threading.Event(), len(self.workers)
        # The threads share the effort as evenly as whole playouts allow.
        own, *others = (
            limit._replace(effort=limit.effort and (limit.effort + count - 1 - number) // count)
            for number in range(count)
        )
        helpers = [
            threading.Thread(target=self._work, args=(worker, share, done))
            for worker, share in zip(self.workers[1:], others, strict=True)
        ]
        for helper in helpers:
            helper.start()
        try:
            self._work(self.workers[0], own, done, may_stop_early=not thorough)
        except BaseException:
            done.set()
            raise
        finally:
            for helper in helpers:
                helper.join()

    def _work(
        self,
        worker: AnyWorker,
        limit: Limit,
        done: threading.Event,
        *,
        may_stop_early: bool = False,
    ) -> None:
        started, made, batch, stats = perf_counter(), 0, 1, worker.stats
        while made != limit.effort and not limit.is_up() and not done.is_set():
            self._simulate(worker, batch)
            made, now = made + batch, perf_counter()
            rate = made / max(now - started, 1e-6)
            left = rate * (limit.deadline - now)
            if limit.effort is None:
                batch = max(1, int(min(rate * BATCH_SECONDS, left, 4 * made)))
            else:
                # The batches must not depend on the clock, or a seed would not repeat a game.
                left = limit.effort - made
                batch = int(min(left, max(1, BATCH_CELLS // self.root.cells)))
            if may_stop_early and self._is_decided(stats, left * len(self.workers)):
                done.set()

    def _is_decided(self, stats: Stats, playouts_left: float) -> bool:
        """Whether the best move cannot be overtaken, or the game is as good as won."""
        margin = stats.margin_sums[self.root.turn] / stats.leaves
        variance = stats.margin_squares[self.root.turn] / stats.leaves - margin**2
        is_won = margin > 0 and margin**2 > DECIDED_STDEVS**2 * variance
        return self._visit_lead() > playouts_left or (is_won and stats.leaves >= DECIDED_PLAYOUTS)

    def _visit_lead(self) -> int:
        """By how many visits the best move leads."""
        second, best = np.sort(self.tree.visits[child_span(self.tree, ROOT)])[-2:]
        return int(best - second)
