"""Benchmarks, under the sport rules on the tournament sheet."""

import math
from random import Random
from time import perf_counter, thread_time
from typing import Any

from kropki.engine.board.captures import make
from kropki.engine.board.position import position_of
from kropki.engine.board.state import Board, copy_position
from kropki.engine.eval.network_weights import shipped_weights
from kropki.engine.eval.playout import PLAYOUT, Playout, random_bits
from kropki.engine.jit import at, entry, new_record, whole
from kropki.engine.levels import LEVELS
from kropki.engine.player import Player
from kropki.engine.search.classic import ClassicSearch
from kropki.engine.search.learned import LearnedSearch, Tuning
from kropki.engine.search.mcts import Limit, Search
from kropki.rules.referee import Referee
from kropki.rules.ruleset import RULE_SETS
from kropki.rules.settings import new_settings

GAMES_A_BATCH = 100
OPENING_MOVES, OPENING_EFFORT = 100, 50


def random_games_per_second(seconds: float) -> float:
    referee = Referee(new_settings(39, 32, RULE_SETS["sport"], 2))
    records = position_of(referee), position_of(referee), new_record(PLAYOUT)
    _play_random_games(*records, 1)
    started, games = thread_time(), 0
    while (spent := thread_time() - started) < seconds:
        _play_random_games(*records, GAMES_A_BATCH)
        games += GAMES_A_BATCH
    return games / spent


def playouts_per_second(seconds: float, threads: int) -> float:
    return _leaves_per_second(ClassicSearch(LEVELS[8], threads, Random(0)), seconds)


def evaluations_per_second(seconds: float, threads: int) -> float:
    alone = Tuning(opinion_share=0)
    search = LearnedSearch(shipped_weights("sport"), threads, Random(0), alone)
    return _leaves_per_second(search, seconds)


def _leaves_per_second(search: Search[Any], seconds: float) -> float:
    """In a position that the engine reaches against itself from the cross, always the same."""
    referee = Referee(new_settings(39, 32, RULE_SETS["sport"], 2, opening="cross"))
    opener = Player(8, seed=0, judge="classic")
    for _ in range(OPENING_MOVES):
        referee.play(opener.choose(referee, math.inf, effort=OPENING_EFFORT, dots_only=True))
    started = perf_counter()
    search.think(referee, Limit(started + seconds), thorough=True)
    return search.leaves / (perf_counter() - started)


@entry
def _play_random_games(start: Board, board: Board, playout: Playout, games: int) -> int:
    """Shuffle all points and play each that is free, by turns. Returns the dots captured."""
    cells, count, captured = playout.open_cells, 0, 0
    for cell in range(start.cells):
        if not start.control[cell]:
            cells[count] = cell
            count += 1
    for _ in range(games):
        copy_position(start, board)
        for index in range(count - 1, 0, -1):
            other = random_bits(playout) * (index + 1) >> 32
            cells[at(index)], cells[at(other)] = cells[at(other)], cells[at(index)]
        mark = start.turn
        for index in range(count):
            cell = whole(cells[at(index)])
            if not board.control[at(cell)]:
                make(board, cell, mark)
                mark = board.next_mark[at(mark)]
        captured += board.captured[1] + board.captured[2]
    return captured
