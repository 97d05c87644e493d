"""A search of one position after another: the tree's upkeep, the clock and the threads."""

import threading
from abc import ABC, abstractmethod
from time import perf_counter
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from kropki.engine.board.maps import Floats
from kropki.engine.board.position import new_board, position_of, set_rules
from kropki.engine.board.state import Board
from kropki.engine.jit import new_record
from kropki.engine.search.stats import Tally, clear_tally
from kropki.engine.search.tree import NODES, ROOT, TREE, child_range, child_span, keep_subtree
from kropki.engine.tactics.circuits import pool_savers
from kropki.rules.move import Move
from kropki.rules.referee import Referee
from kropki.rules.settings import Settings

BATCH_SECONDS = 0.004
"""How long a thread works between looks at the clock."""
BATCH_CELLS = 20_000
"""With a fixed effort, a batch is instead as many playouts as cover this many cells."""
ROOT_DOUBT, SAVER_PRIOR = 0.1, 0.2
DECIDED_PLAYOUTS, DECIDED_SPREADS = 600, 3
"""After so many playouts, a lead of so many standard deviations needs no more thought."""


class Limit(NamedTuple):
    deadline: float
    """On the clock of `perf_counter`."""
    effort: int | None = None
    stop: threading.Event | None = None

    def is_up(self) -> bool:
        return perf_counter() >= self.deadline or (self.stop is not None and self.stop.is_set())


class AnyWorker(Protocol):
    """All that one thread writes to, but for the tree."""

    @property
    def board(self) -> Board: ...

    @property
    def tally(self) -> Tally: ...


Worker = TypeVar("Worker", bound=AnyWorker)


class Search(ABC, Generic[Worker]):
    """`think` searches a position. The other members then describe the result.

    A subclass brings the evaluation. Each leaf that it judges counts as a playout.
    """

    def __init__(self, workers: list[Worker]) -> None:
        self.root, self.workers = new_board(), workers
        self.tree, self._old_tree = new_record(TREE), new_record(TREE)
        self._game: tuple[Settings, list[Move]] | None = None

    @abstractmethod
    def _prepare(self, referee: Referee, *, is_new_game: bool) -> None:
        """Make the workers ready for the position on `root`."""

    @abstractmethod
    def _open_root(self, kept: int | None, limit: Limit) -> None:
        """Have the first worker give the root children. `kept` is its node in the old tree."""

    @abstractmethod
    def _simulate(self, worker: Worker, times: int) -> None:
        """Go down the tree, judge a leaf, and bring the result back up."""

    def think(self, referee: Referee, limit: Limit, *, thorough: bool = False) -> None:
        """Unless `thorough`, stop once the best move is beyond doubt, and count no owners."""
        since = self._moves_since(referee)
        kept = None if since is None else self._node_after(since, referee)
        self._game = None
        savings = pool_savers(referee, self.workers[0].board) if referee.rules.pools else {}
        position_of(referee, self.root)
        for worker in self.workers:
            set_rules(worker.board, referee)
            clear_tally(worker.tally, savings, counts_owners=thorough)
        self._prepare(referee, is_new_game=since is None)
        self._plant(kept, limit)
        self._widen_root(savings)
        self._game = (referee.settings, list(referee.moves))
        if len(child_range(self.tree, ROOT)) > (0 if thorough else 1):
            self._run(limit, thorough)

    @property
    def leaves(self) -> int:
        return sum(int(worker.tally.leaves) for worker in self.workers)

    def mean(self, field: str) -> NDArray[np.float64]:
        """One of the tallies, over all threads and leaves."""
        total: NDArray[np.float64] = np.sum([worker.tally[field] for worker in self.workers], 0)
        return total / sum(int(worker.tally.leaves) for worker in self.workers)

    def spread_of(self, mark: int) -> float:
        variance = self.mean("margin_squares")[mark] - self.mean("margin_sums")[mark] ** 2
        return float(np.sqrt(max(variance, 0)))

    def ranked(self, node: int = ROOT) -> list[int]:
        """A node's children, best first."""
        children, tree = child_range(self.tree, node), self.tree
        span = child_span(tree, node)
        merits = tree.visits[span] + tree.value[span] + tree.prior[span]
        return [children[index] for index in np.argsort(-merits, kind="stable")]

    def by_cell(self, figures: NDArray[Any]) -> Floats:
        """A figure for each of the root's children, laid out on a sheet of zeros."""
        sheet = np.zeros(self.root.cells, np.float32)
        sheet[self.tree.cell[child_span(self.tree, ROOT)]] = figures
        return sheet

    def mix_priors(self, by_cell: Floats, share: float) -> None:
        span, tree = child_span(self.tree, ROOT), self.tree
        tree.prior[span] += share * (by_cell[tree.cell[span]] - tree.prior[span])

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
            cells = tree.cell[children.start : children.stop].tolist()
            if cell not in cells or tree.mover[children.start] != move.player + 1:
                return None
            node = children[cells.index(cell)]
        children = child_range(tree, node)
        return node if children and tree.mover[children.start] == referee.turn + 1 else None

    def _plant(self, kept: int | None, limit: Limit) -> None:
        """Start a tree, graft on what is known, and share out the other nodes."""
        self.tree, self._old_tree = self._old_tree, self.tree
        first = self.workers[0].tally
        self.tree.children[ROOT] = self.tree.visits[ROOT] = 0
        first.next_node, first.last_node = ROOT + 1, NODES
        self._open_root(kept, limit)
        used = first.next_node
        if kept is not None:
            used = max(used, keep_subtree(self._old_tree, kept, self.tree))
        stretch = (NODES - used) // len(self.workers)
        for number, worker in enumerate(self.workers):
            worker.tally.next_node = used + number * stretch
            worker.tally.last_node = used + (number + 1) * stretch

    def _widen_root(self, savings: dict[int, float]) -> None:
        """Let a long search reach the moves that the priors overlook."""
        span = child_span(self.tree, ROOT)
        priors, cells = self.tree.prior[span], self.tree.cell[span]
        priors += ROOT_DOUBT / max(1, len(priors))
        for cell in savings:
            priors[cells == cell] += SAVER_PRIOR

    def _run(self, limit: Limit, thorough: bool) -> None:
        done, count = threading.Event(), len(self.workers)
        efforts = [
            None if limit.effort is None else (limit.effort + count - 1 - number) // count
            for number in range(count)
        ]
        helpers = [
            threading.Thread(target=self._work, args=(worker, limit._replace(effort=effort), done))
            for worker, effort in zip(self.workers[1:], efforts[1:], strict=True)
        ]
        for helper in helpers:
            helper.start()
        try:
            own = limit._replace(effort=efforts[0])
            self._work(self.workers[0], own, done, may_conclude=not thorough)
        except BaseException:
            done.set()
            raise
        finally:
            for helper in helpers:
                helper.join()

    def _work(
        self, worker: Worker, limit: Limit, done: threading.Event, *, may_conclude: bool = False
    ) -> None:
        started, made, batch = perf_counter(), 0, 1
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
            if may_conclude and (self._lead() > left * len(self.workers) or self._is_won(worker)):
                done.set()

    def _is_won(self, worker: Worker) -> bool:
        leaves, turn = worker.tally.leaves, self.root.turn
        margin = worker.tally.margin_sums[turn] / leaves
        variance = worker.tally.margin_squares[turn] / leaves - margin**2
        return bool(
            leaves >= DECIDED_PLAYOUTS and margin > 0 and margin**2 > DECIDED_SPREADS**2 * variance
        )

    def _lead(self) -> int:
        """By how many visits the best move leads."""
        second, best = np.sort(self.tree.visits[child_span(self.tree, ROOT)])[-2:]
        return int(best - second)
