"""Benchmarks, under the sport rules on the tournament sheet."""

import math
from time import perf_counter, thread_time

from kropki.engine.board import Board, copy_position
from kropki.engine.captures import make
from kropki.engine.jit import at, entry, new_record, whole
from kropki.engine.learned.weights import shipped_weights
from kropki.engine.player import Judge, Player
from kropki.engine.playout import PLAYOUT, Playout, random_bits
from kropki.engine.position import position_of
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
    return _leaves_per_second("classic", seconds, threads)


def evaluations_per_second(seconds: float, threads: int) -> float:
    return _leaves_per_second(shipped_weights("sport"), seconds, threads)


def _leaves_per_second(judge: Judge, seconds: float, threads: int) -> float:
    """In a position that the engine reaches against itself from the cross, always the same."""
    referee = Referee(new_settings(39, 32, RULE_SETS["sport"], 2, opening="cross"))
    opener = Player(8, seed=0, judge="classic")
    for _ in range(OPENING_MOVES):
        referee.play(opener.choose(referee, math.inf, effort=OPENING_EFFORT, dots_only=True))
    player = Player(8, threads, seed=0, judge=judge)
    started = perf_counter()
    return player.analyse(referee, seconds).playouts / (perf_counter() - started)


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
