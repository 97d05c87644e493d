"""The computer at a table: it searches, and knows what else a turn can be used for."""

import math
import threading
from functools import lru_cache, partial
from random import Random
from time import perf_counter
from typing import Any, Literal, TypeAlias

import numpy as np

from kropki.engine.analysis import Analysis, Choice
from kropki.engine.beginner import beginners_reply
from kropki.engine.board.position import lead_after_grounding, new_board, position_of
from kropki.engine.compiling import warm_up
from kropki.engine.eval.network_weights import Weights, shipped_weights
from kropki.engine.eval.scope import strongest_network
from kropki.engine.levels import Level, level_numbered
from kropki.engine.search.classic import ClassicSearch
from kropki.engine.search.learned import LearnedSearch
from kropki.engine.search.mcts import Limit, Search
from kropki.engine.tactics.circuits import move_on, raid
from kropki.rules.decided import cannot_win, sure_winners
from kropki.rules.errors import IllegalMoveError, Reason
from kropki.rules.move import Move
from kropki.rules.point import Circuit
from kropki.rules.pools import count_pools, propose_pools
from kropki.rules.referee import Referee
from kropki.rules.settings import Settings

Judge: TypeAlias = Weights | Literal["classic"]
"""What judges positions: a network, or playouts."""

MAX_THREADS = 64
MOST_CHOICES = 10
LINE_VISITS = 3
"""A line ends where the search has hardly been."""
DRAWING_SECONDS, UNNOTICED_SECONDS = 9e-6, 0.02
"""For each point of the sheet, the time that finding circuits may take after the search; and how
much of that a move may run over."""
HOPELESS_PLAYOUTS, HOPELESS_SPREADS = 300, 4
FINISH_SECONDS, FINISH_EFFORT = 0.15, 400
FINISH_HOPE, DRAW_HOPE = 0.03, 0.3
"""With less chance than this of not losing, it agrees to a loss, and to a draw."""


class Player:
    """For one thread at a time. It may be shown any position, of any game.

    The level chooses a judge for each search, unless one is given, which must suit the games.
    """

    def __init__(
        self,
        level: int,
        threads: int = 1,
        seed: int | None = None,
        judge: Judge | None = None,
    ) -> None:
        self._level = level_numbered(level)
        if type(threads) is not int or not 0 < threads <= MAX_THREADS:
            raise ValueError(
                f"threads must be a whole number from 1 to {MAX_THREADS}, not {threads!r:.40}"
            )
        self._random, self._scratch = Random(seed), new_board()
        # A level of fixed effort gains nothing from threads, and would no longer repeat.
        self._threads = threads = threads if self._level.effort is None else 1
        self._judge = judge or (None if self._level.asks_network else "classic")
        # Only the last search is kept, for the memory that its trees take.
        self._search_by = lru_cache(1)(partial(_new_search, self._level, threads, self._random))

    def choose(
        self,
        referee: Referee,
        seconds: float,
        *,
        effort: int | None = None,
        dots_only: bool = False,
        plays_on: bool = False,
        stop: threading.Event | None = None,
    ) -> Move:
        """A move for the player on turn, within `seconds` and `effort` playouts.

        Against one rival it resigns a game that it cannot win, unless it `plays_on`.
        """
        started = self._begin(referee, seconds, effort)
        grounded = -math.inf if dots_only else lead_after_grounding(referee, self._scratch)
        if grounded > 0:
            return Move(action="ground")
        if not (dots_only or plays_on) and _has_lost(referee):
            return Move(action="resign")
        if not self._level.searches and (
            cell := beginners_reply(position_of(referee, self._scratch), self._random)
        ):
            return move_on(referee, cell, self._scratch)
        self._search.think(referee, self._limit(referee, started, seconds, effort, stop))
        move = self._best_move(referee, grounded, may_pass=not dots_only)
        return Move(action="resign") if not dots_only and self._is_hopeless(referee) else move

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
            # The search guesses at the end, but it is certain that a fair count would do better.
            fair_lead = _lead_at_finish(referee, player, propose_pools(referee.sheet))
            if fair_lead >= 0 and fair_lead > lead:
                return False
        started = self._begin(referee, FINISH_SECONDS, FINISH_EFFORT)
        search, mark = self._search, player + 1
        search.think(referee, Limit(started + FINISH_SECONDS, FINISH_EFFORT), thorough=True)
        if lead == 0 and search.mean("not_behind")[mark] > DRAW_HOPE:
            # Level, and not losing: only if nothing much can happen any more.
            return bool(search.mean("margin_sums")[mark] < 0.25 and search.spread_of(mark) < 1)
        return lead == 0 or bool(search.mean("not_behind")[mark] < FINISH_HOPE)

    def analyse(
        self,
        referee: Referee,
        seconds: float,
        *,
        effort: int | None = None,
        stop: threading.Event | None = None,
    ) -> Analysis:
        started = self._begin(referee, seconds, effort)
        limit = self._limit(referee, started, seconds, effort, stop)
        self._search.think(referee, limit, thorough=True)
        return self._report(referee)

    def _begin(self, referee: Referee, seconds: float, effort: int | None) -> float:
        """Start a request's clock, once the engine is compiled."""
        _check_request(referee, seconds, effort)
        warm_up()
        started = perf_counter()
        judge = self._judge or strongest_judge(referee.settings, seconds * self._threads, effort)
        self._search = self._search_by(judge)
        return started

    def _best_move(self, referee: Referee, grounded: float, *, may_pass: bool) -> Move:
        """`grounded` is the lead that grounding would leave."""
        search, scratch = self._search, self._scratch
        ranked = search.ranked()
        draw_is_welcome = not ranked or search.mean("not_behind")[referee.turn + 1] < DRAW_HOPE
        if grounded > 0 or (grounded == 0 and draw_is_welcome):
            return Move(action="ground")
        if referee.rules.by_hand and (cell := raid(referee, search.root, scratch)):
            return move_on(referee, cell, scratch)
        if not ranked and may_pass and referee.rules.passing:
            return Move(action="pass")
        cell = int(search.tree.cell[ranked[0]]) if ranked else self._least_harm(referee)
        return move_on(referee, cell, scratch)

    def _report(self, referee: Referee) -> Analysis:
        search, sheet, tree = self._search, referee.sheet, self._search.tree
        choices = []
        for node in search.ranked()[:MOST_CHOICES]:
            if visits := int(tree.visits[node]):
                line = [node]
                while (ranked := search.ranked(line[-1])) and tree.visits[ranked[0]] >= LINE_VISITS:
                    line.append(ranked[0])
                points = tuple(sheet.point(int(tree.cell[step])) for step in line)
                choices.append(Choice(points[0], visits, float(tree.margin[node] / visits), points))
        chances = search.mean("owners")[:, : search.root.cells]
        chances = chances.reshape(len(chances), -1, sheet.stride)[:, 1:-1, 1:-1]
        return Analysis(
            self._best_move(referee, lead_after_grounding(referee, self._scratch), may_pass=True),
            tuple(choices),
            tuple(search.mean("score_sums")[1 : referee.settings.players + 1].tolist()),
            tuple(tuple(m - 1 if m else None for m in row) for row in chances.argmax(0).tolist()),
            tuple(map(tuple, chances.max(0).tolist())),
            search.leaves,
        )

    def _limit(
        self,
        referee: Referee,
        started: float,
        seconds: float,
        effort: int | None,
        stop: threading.Event | None,
    ) -> Limit:
        level = self._level
        if referee.rules.by_hand:
            seconds -= max(0, DRAWING_SECONDS * len(referee.sheet.control) - UNNOTICED_SECONDS)
        efforts = [most for most in (effort, level.effort) if most is not None]
        # With an effort, the clock should cut in as seldom as it may, so that a seed repeats.
        share = level.share if effort is None else 1
        return Limit(started + seconds * share, min(efforts, default=None), stop)

    def _is_hopeless(self, referee: Referee) -> bool:
        """Behind one rival, far beyond the luck of any playout."""
        search, mark = self._search, referee.turn + 1
        return (
            _trails_one_rival(referee)
            and search.leaves >= HOPELESS_PLAYOUTS
            and search.mean("not_behind")[mark] < 1 / HOPELESS_PLAYOUTS
            and search.mean("margin_sums")[mark]
            < -HOPELESS_SPREADS * max(1, search.spread_of(mark))
        )

    def _least_harm(self, referee: Referee) -> int:
        """Only houses and undrawn rings are left: fill one of our own if there is one."""
        root, mark = self._search.root, referee.turn + 1
        free = np.flatnonzero(np.frombuffer(referee.sheet.control, np.uint8) == 0)
        own = free[(root.house[free] == mark) | (root.control[free] == mark)]
        return int(self._random.choice(own if len(own) else free))


def strongest_judge(settings: Settings, core_seconds: float, effort: int | None) -> Judge:
    network = strongest_network(settings, core_seconds, effort)
    return shipped_weights(network) if network else "classic"


def _new_search(level: Level, threads: int, random: Random, judge: Judge) -> Search[Any]:
    if judge == "classic":
        return ClassicSearch(level, threads, random)
    return LearnedSearch(judge, threads, random)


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


def _has_lost(referee: Referee) -> bool:
    return _trails_one_rival(referee) and cannot_win(referee, referee.turn)


def _lead_at_finish(referee: Referee, player: int, pools: tuple[Circuit, ...]) -> float:
    scores = referee.scores
    if pools:
        scores = count_pools(referee.sheet, pools, referee.turn).scores
        scores[1] += referee.rules.komi
    return _lead(referee, scores, player)


def _lead(referee: Referee, scores: list[float], player: int) -> float:
    rivals = set(range(len(scores))) - referee.out - {player}
    return scores[player] - max(scores[rival] for rival in rivals)
