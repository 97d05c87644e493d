"""The computer at a table: it searches for a dot, or else grounds, passes or resigns."""

import math
from dataclasses import replace
from functools import cached_property
from random import Random
from threading import Event
from time import perf_counter
from typing import Any, Literal, TypeAlias

import numpy as np

from kropki.engine.analysis import Analysis, Choice
from kropki.engine.beginner import beginners_reply
from kropki.engine.board.position import lead_after_grounding, position_of
from kropki.engine.board.state import Board
from kropki.engine.classic.search import ClassicSearch
from kropki.engine.compiling import warm_up
from kropki.engine.eval.network_weights import Weights, shipped_weights
from kropki.engine.levels import level_numbered
from kropki.engine.search.learned import LearnedSearch
from kropki.engine.search.mcts import Limit, Search
from kropki.engine.search.params import LearnedParams
from kropki.engine.tactics.circuits import move_on, ring_breaker
from kropki.rules.decided import cannot_win, sure_winners
from kropki.rules.errors import IllegalMoveError, Reason
from kropki.rules.move import Move
from kropki.rules.point import Circuit, Point
from kropki.rules.pools import count_pools, propose_pools
from kropki.rules.referee import Referee

Evaluator: TypeAlias = Weights | Literal["classic"]
"""What evaluates positions: a network, or playouts."""

MAX_THREADS = 64
MAX_CHOICES = 10
MIN_LINE_VISITS = 3
"""A reported line ends before the first move with fewer visits than this."""
DRAWING_SECONDS, GRACE_SECONDS = 9e-6, 0.02
"""Time set aside for each point to find circuits after the search, and the overrun allowed."""
HOPELESS_PLAYOUTS, HOPELESS_STDEVS = 300, 4
FINISH_SECONDS, FINISH_EFFORT = 0.15, 400
ACCEPT_LOSS_BELOW, ACCEPT_DRAW_BELOW = 0.03, 0.3
"""It accepts that result if its chance of not losing, by playing on, is below this."""


class Player:
    """For one thread at a time. It may be shown any position, of any game.

    It evaluates by the shipped network, unless it is given an evaluator, which must suit the games.
    With `low_variance`, the network alone gives the scores of a territory analysis. They are then
    farther from the result, but differ much less from one search to the next.
    """

    def __init__(
        self,
        level: int,
        threads: int = 1,
        seed: int | None = None,
        evaluator: Evaluator | None = None,
        *,
        low_variance: bool = False,
    ) -> None:
        self._level = level_numbered(level)
        if type(threads) is not int or not 0 < threads <= MAX_THREADS:
            raise ValueError(
                f"threads must be a whole number from 1 to {MAX_THREADS}, not {threads!r:.40}"
            )
        self._random, self._scratch = Random(seed), Board()
        # A level of fixed effort gains nothing from threads, and would no longer repeat.
        self._threads, self._evaluator = threads if self._level.effort is None else 1, evaluator
        params = LearnedParams(root_noise=self._level.noise, sight=self._level.sight)
        self._params = replace(params, territory_share=0) if low_variance else params

    @cached_property
    def _search(self) -> Search[Any]:
        if self._evaluator == "classic":
            return ClassicSearch(self._threads, self._random)
        weights = self._evaluator or shipped_weights()
        return LearnedSearch(weights, self._threads, self._random, self._params)

    def choose(
        self,
        referee: Referee,
        seconds: float,
        *,
        effort: int | None = None,
        dots_only: bool = False,
        plays_on: bool = False,
        stop: Event | None = None,
    ) -> Move:
        """A move for the player on turn, within `seconds` and `effort` playouts.

        Against one rival it resigns a game that it cannot win, unless it `plays_on`.
        """
        limit = self._begin(referee, seconds, effort, stop)
        ground_lead = -math.inf if dots_only else lead_after_grounding(referee, self._scratch)
        if ground_lead > 0:
            return Move(action="ground")
        may_resign = not dots_only and _trails_one_rival(referee)
        if may_resign and not plays_on and cannot_win(referee, referee.turn):
            return Move(action="resign")
        if not self._level.searches and (
            cell := beginners_reply(position_of(referee, self._scratch), self._random)
        ):
            return move_on(referee, cell, self._scratch)
        self._search.think(referee, limit)
        move = self._best_move(referee, ground_lead, may_pass=not dots_only)
        return Move(action="resign") if may_resign and self._is_hopeless() else move

    def accepts_finish(
        self, referee: Referee, player: int, pools: tuple[Circuit, ...] = ()
    ) -> bool:
        """Yes if stopping now, with these pools counted, wins or is as good as playing on."""
        if sure_winners(referee) or cannot_win(referee, player):
            return True
        lead = _lead_at_finish(referee, player, pools)
        if lead > 0:
            return True
        if referee.rules.pools:
            # No search is needed to refuse an offer that is worse than a count of all the pools.
            fair_lead = _lead_at_finish(referee, player, propose_pools(referee.sheet))
            if fair_lead >= 0 and fair_lead > lead:
                return False
        self._begin(referee, FINISH_SECONDS, FINISH_EFFORT)
        limit = Limit(perf_counter() + FINISH_SECONDS, FINISH_EFFORT)  # The same at every level.
        self._search.think(referee, limit, thorough=True)
        result = self._search.summary(player + 1)
        if lead == 0 and result.not_losing > ACCEPT_DRAW_BELOW:
            # A draw in a game that it is not losing: only if little can still be won.
            return result.margin < 0.25 and result.stdev < 1
        return lead == 0 or result.not_losing < ACCEPT_LOSS_BELOW

    def analyse(
        self,
        referee: Referee,
        seconds: float,
        *,
        effort: int | None = None,
        stop: Event | None = None,
    ) -> Analysis:
        """A search of the same position as the last one goes on with that one's tree."""
        limit = self._begin(referee, seconds, effort, stop)
        search = self._search
        search.think(referee, limit, thorough=True)
        if (ranked := search.ranked()) and not search.tree.visits[ranked[0]]:
            # The time ran out at the root, and no choices would mean that no dot is worth playing.
            search.think(referee, Limit(math.inf, 1), thorough=True)
        return self._report(referee)

    def move_at(self, referee: Referee, point: Point) -> Move:
        """A dot for the player on turn, with the circuits that it would draw after that."""
        return move_on(referee, referee.sheet.cell(point), self._scratch)

    def _begin(
        self, referee: Referee, seconds: float, effort: int | None, stop: Event | None = None
    ) -> Limit:
        """Check a request, and start its clock once the engine is compiled."""
        _check_request(referee, seconds, effort)
        warm_up()
        started, level = perf_counter(), self._level
        if referee.rules.by_hand:
            seconds -= max(0, DRAWING_SECONDS * len(referee.sheet.control) - GRACE_SECONDS)
        efforts = [most for most in (effort, level.effort) if most is not None]
        # A search with an effort gets all the time, as a seed repeats only if no clock stops it.
        share = level.share if effort is None else 1
        return Limit(started + seconds * share, min(efforts, default=None), stop)

    def _best_move(self, referee: Referee, ground_lead: float, *, may_pass: bool) -> Move:
        """`ground_lead` is the lead that grounding would leave."""
        search, scratch = self._search, self._scratch
        ranked = search.ranked()
        draw_is_welcome = not ranked or search.summary().not_losing < ACCEPT_DRAW_BELOW
        if ground_lead > 0 or (ground_lead == 0 and draw_is_welcome):
            return Move(action="ground")
        if referee.rules.by_hand and (cell := ring_breaker(referee, search.root, scratch)):
            return move_on(referee, cell, scratch)
        if not ranked and may_pass and referee.rules.passing:
            return Move(action="pass")
        cell = int(search.tree.cell[ranked[0]]) if ranked else self._harmless_cell(referee)
        return move_on(referee, cell, scratch)

    def _report(self, referee: Referee) -> Analysis:
        search, sheet, tree = self._search, referee.sheet, self._search.tree
        choices = []
        for node in search.ranked()[:MAX_CHOICES]:
            if visits := int(tree.visits[node]):
                line = [node]
                while (best := search.ranked(line[-1])) and tree.visits[best[0]] >= MIN_LINE_VISITS:
                    line.append(best[0])
                points = tuple(sheet.point(int(tree.cell[step])) for step in line)
                players = tuple(int(tree.mover[step]) - 1 for step in line)
                margin, win = float(tree.margin[node] / visits), float(tree.value[node] / visits)
                choices.append(Choice(points[0], visits, margin, win, points, players))
        summaries = [search.summary(player + 1) for player in range(referee.settings.players)]
        chances = search.ownership().reshape(len(summaries) + 1, -1, sheet.stride)[:, 1:-1, 1:-1]
        return Analysis(
            self._best_move(referee, lead_after_grounding(referee, self._scratch), may_pass=True),
            tuple(choices),
            tuple(summary.score for summary in summaries),
            tuple(summary.win for summary in summaries),
            tuple(tuple(m - 1 if m else None for m in row) for row in chances.argmax(0).tolist()),
            tuple(map(tuple, chances.max(0).tolist())),
            search.leaves,
        )

    def _is_hopeless(self) -> bool:
        """Behind by so much that next to no playout catches up."""
        result = self._search.summary()
        return (
            self._search.leaves >= HOPELESS_PLAYOUTS
            and result.not_losing < 1 / HOPELESS_PLAYOUTS
            and result.margin < -HOPELESS_STDEVS * max(1, result.stdev)
        )

    def _harmless_cell(self, referee: Referee) -> int:
        """Only houses and undrawn rings are left: fill one of our own."""
        root, mark = self._search.root, referee.turn + 1
        free = np.flatnonzero(np.frombuffer(referee.sheet.control, np.uint8) == 0)
        own = free[(root.house[free] == mark) | (root.control[free] == mark)]
        return int(self._random.choice(own if len(own) else free))


def _check_request(referee: Referee, seconds: float, effort: int | None) -> None:
    if referee.outcome:
        raise IllegalMoveError(Reason.GAME_OVER)
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not seconds >= 0:
        raise ValueError(f"seconds must be a number, 0 or more, not {seconds!r:.40}")
    if effort is not None and (type(effort) is not int or effort < 1):
        raise ValueError(f"effort must be a whole number, 1 or more, not {effort!r:.40}")
    if effort is None and math.isinf(seconds):
        raise ValueError("a search without a time limit needs an effort")


def _trails_one_rival(referee: Referee) -> bool:
    playing = referee.settings.players - len(referee.out)
    return playing == 2 and _lead(referee, referee.scores, referee.turn) < 0


def _lead_at_finish(referee: Referee, player: int, pools: tuple[Circuit, ...]) -> float:
    scores = referee.scores
    if pools:
        scores = count_pools(referee.sheet, pools, referee.turn).scores
        scores[1] += referee.rules.komi
    return _lead(referee, scores, player)


def _lead(referee: Referee, scores: list[float], player: int) -> float:
    rivals = set(range(len(scores))) - referee.out - {player}
    return scores[player] - max(scores[rival] for rival in rivals)
