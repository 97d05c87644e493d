"""A search of one position after another: the tree's upkeep, the clock and the threads."""

import threading
from dataclasses import dataclass
from random import Random
from time import perf_counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kropki.engine.board import Board
from kropki.engine.features import SEES_CAPTURES, SEES_LADDERS, SEES_SHAPES, prepare_view
from kropki.engine.jit import new_record
from kropki.engine.levels import Level
from kropki.engine.lines import pool_savers
from kropki.engine.position import new_board, position_of, set_rules
from kropki.engine.simulation import Worker, new_worker, simulate
from kropki.engine.tree import NODES, ROOT, TREE, child_range, keep_subtree
from kropki.engine.weights import Weights, family_of, weights_for
from kropki.rules.move import Move
from kropki.rules.referee import Referee
from kropki.rules.settings import Settings

DEPTHS = {"shapes": SEES_SHAPES, "captures": SEES_CAPTURES, "ladders": SEES_LADDERS}
BATCH_SECONDS = 0.004
"""How long a thread works between looks at the clock."""
BATCH_CELLS = 20_000
"""With a fixed effort, a batch is instead as many playouts as cover this many cells."""
PILOT_PLAYOUTS = 32
LEAST_SPREAD = 0.7
ROOT_DOUBT, SAVER_PRIOR = 0.1, 0.2
DECIDED_PLAYOUTS, DECIDED_SPREADS = 600, 3
"""After so many playouts, a lead of so many standard deviations needs no more thought."""


@dataclass(frozen=True)
class Tuning:
    exploration: float = 0.4
    rave_visits: float = 60
    ripe_visits: int = 8
    learning_rate: float = 0.18
    """How fast playouts adapt to the game in hand."""
    forgetting: float = 0.01
    zone_radius: int = 3
    """Playouts fill the points this near to a dot, and leave the rest of the sheet alone."""
    spread: float = 1.0
    """The width of the slope from loss to win, in standard deviations of the margin."""
    caution: float = 0.5
    """How far the target stays from the expected margin, towards an even game."""


class Limit(NamedTuple):
    deadline: float
    """On the clock of `perf_counter`."""
    effort: int | None = None
    stop: threading.Event | None = None

    def is_up(self) -> bool:
        return perf_counter() >= self.deadline or (self.stop is not None and self.stop.is_set())


class Search:
    """`think` searches a position. The other members then describe the result."""

    def __init__(
        self,
        level: Level,
        threads: int,
        random: Random,
        tuning: Tuning | None = None,
        weights: Weights | None = None,
    ) -> None:
        self._level, self._random = level, random
        self._tuning, self._chosen_weights = tuning or Tuning(), weights
        self.root = new_board()
        self.tree, self._spare_tree = new_record(TREE), new_record(TREE)
        self.workers = [new_worker() for _ in range(threads)]
        self._game: tuple[Settings, list[Move]] | None = None

    def think(self, referee: Referee, limit: Limit, *, thorough: bool = False) -> None:
        """Unless `thorough`, stop once the best move is beyond doubt, and count no owners."""
        since = self._moves_since(referee)
        kept = None if since is None else self._node_after(since, referee)
        for worker in self.workers if since is None else ():
            worker.playout.boosts[:] = 1
        self._game = None
        savings = pool_savers(referee, self.workers[0].board) if referee.rules.pools else {}
        self._set_position(referee, savings, counts_owners=thorough)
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
        return total / self.leaves

    def spread_of(self, mark: int) -> float:
        variance = self.mean("margin_squares")[mark] - self.mean("margin_sums")[mark] ** 2
        return float(np.sqrt(max(variance, 0)))

    def ranked(self, node: int = ROOT) -> list[int]:
        """A node's children, best first."""
        children, tree = child_range(self.tree, node), self.tree
        span = slice(children.start, children.stop)
        merits = tree.visits[span] + tree.value[span] + tree.prior[span]
        return [children[index] for index in np.argsort(-merits, kind="stable")]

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

    def _set_position(
        self, referee: Referee, savings: dict[int, float], *, counts_owners: bool
    ) -> None:
        root = position_of(referee, self.root)
        self._weights = self._chosen_weights or weights_for(family_of(referee.rules))
        zone = _zone(root, self._tuning.zone_radius)
        cells, in_sight = np.flatnonzero(zone), _in_sight(root, self._level.sight)
        for board, playout, view, _, candidates, tally in self.workers:
            set_rules(board, referee)
            prepare_view(view, root.width, root.height, DEPTHS[self._level.reads])
            playout.learning_rate = self._tuning.learning_rate
            playout.forgetting = self._tuning.forgetting
            playout.luck = self._random.getrandbits(63)
            candidates.is_blind = in_sight is not None
            candidates.in_zone[: root.cells] = zone if in_sight is None else in_sight
            tally.zone_count, tally.zone[: len(cells)] = len(cells), cells
            tally.first_move_bonus[:] = 0
            tally.first_move_bonus[list(savings)] = list(savings.values())
            tally.leaves, tally.judged, tally.counts_owners = 0, 0, counts_owners
            for field in ("score_sums", "margin_sums", "margin_squares", "not_behind"):
                tally[field][:] = 0
            if counts_owners:
                tally.owners[:] = 0

    def _plant(self, kept: int | None, limit: Limit) -> None:
        """Start a tree: aim it with a few playouts, open its root, and graft on what is known."""
        old, tree, tuning, first = self.tree, self._spare_tree, self._tuning, self.workers[0]
        self.tree, self._spare_tree = tree, old
        tree.exploration, tree.rave_visits = tuning.exploration, tuning.rave_visits
        tree.children[ROOT] = tree.visits[ROOT] = 0
        tree.ripe_visits = PILOT_PLAYOUTS
        started = perf_counter()
        batch = 1 if self.root.cells > BATCH_CELLS // 8 else 4
        for _ in range(min(PILOT_PLAYOUTS, limit.effort or PILOT_PLAYOUTS) // batch or 1):
            self._simulate(first, batch)
            if limit.is_up() or perf_counter() - started > (limit.deadline - started) / 4:
                break
        self._aim(kept)
        tree.ripe_visits = tree.visits[ROOT] = tuning.ripe_visits
        first.tally.next_node, first.tally.last_node = ROOT + 1, NODES
        self._simulate(first, 1)
        used = first.tally.next_node
        if kept is not None:
            used = max(used, keep_subtree(old, kept, tree))
        stretch = (NODES - used) // len(self.workers)
        for number, worker in enumerate(self.workers):
            worker.tally.next_node = used + number * stretch
            worker.tally.last_node = used + (number + 1) * stretch

    def _widen_root(self, savings: dict[int, float]) -> None:
        """Let a long search reach the moves that the priors overlook."""
        children = child_range(self.tree, ROOT)
        priors, cells = (
            row[children.start : children.stop] for row in (self.tree.prior, self.tree.cell)
        )
        priors += ROOT_DOUBT / max(1, len(children))
        for cell in savings:
            priors[cells == cell] += SAVER_PRIOR

    def _aim(self, kept: int | None) -> None:
        """Move the target near the expected margin, so that points count in a won or lost game."""
        old, turn = self._spare_tree, int(self.root.turn)
        margins, spread = self.mean("margin_sums"), self.spread_of(turn)
        if kept is not None and self.root.players == 2:
            children = child_range(old, kept)
            span = slice(children.start, children.stop)
            known = old.margin[span].sum() + margins[turn] * self.leaves
            margins[turn] = known / (old.visits[span].sum() + self.leaves)
            margins[3 - turn] = -margins[turn]
        spread = max(LEAST_SPREAD, spread)
        slack = self._tuning.caution * spread
        self.tree.target[:] = margins - np.clip(margins, -slack, slack)
        self.tree.spread = self._tuning.spread * spread

    def _simulate(self, worker: Worker, times: int) -> None:
        simulate(self.tree, self.root, *self._weights, *worker, times)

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
        children = child_range(self.tree, ROOT)
        second, best = np.sort(self.tree.visits[children.start : children.stop])[-2:]
        return int(best - second)


def _zone(root: Board, radius: int) -> NDArray[np.bool_]:
    """The open points near a dot, or near the middle of an empty sheet."""
    control = root.control[: root.cells].reshape(-1, root.stride)
    near = (control != 0) & (control <= root.players)
    if not near.any():
        near[len(near) // 2, root.stride // 2] = True
    for step in range(radius):
        wider = near.copy()
        wider[1:] |= near[:-1]
        wider[:-1] |= near[1:]
        # Square and diamond steps by turns make the zone round.
        source = near if step % 2 else wider.copy()
        wider[:, 1:] |= source[:, :-1]
        wider[:, :-1] |= source[:, 1:]
        near = wider
    zone: NDArray[np.bool_] = near.ravel() & _open_cells(root)
    return zone if zone.any() else _open_cells(root)


def _in_sight(root: Board, sight: int | None) -> NDArray[np.bool_] | None:
    """The open points that a short-sighted level sees: if none is near, the nearest."""
    cells = np.flatnonzero(_open_cells(root))
    if sight is None or not len(cells) or not root.dots[root.last]:
        return None
    (rows, columns), (row, column) = np.divmod(cells, root.stride), divmod(root.last, root.stride)
    distances = np.maximum(abs(rows - row), abs(columns - column))
    seen = np.zeros(root.cells, np.bool_)
    seen[cells[distances <= max(sight, distances.min())]] = True
    return seen


def _open_cells(root: Board) -> NDArray[np.bool_]:
    cells: NDArray[np.bool_] = (root.control[: root.cells] | root.house[: root.cells]) == 0
    return cells
