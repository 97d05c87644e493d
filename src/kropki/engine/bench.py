"""What `kropki bench` reports: the engine's speed, and a signature of its play."""

import json
import math
import zlib
from collections.abc import Iterator
from random import Random
from time import perf_counter, process_time
from typing import Any

from kropki.engine.board.captures import make
from kropki.engine.board.position import position_of
from kropki.engine.board.state import Board, copy_position
from kropki.engine.classic.search import ClassicSearch
from kropki.engine.eval.network_weights import shipped_weights
from kropki.engine.jit import at, entry, i64
from kropki.engine.levels import LEVELS
from kropki.engine.player import Evaluator, Player
from kropki.engine.playouts.playout import Playout, random_bits
from kropki.engine.search.learned import LearnedSearch
from kropki.engine.search.mcts import Limit, Search
from kropki.rules.referee import Referee
from kropki.rules.ruleset import RULE_SETS, rules_named
from kropki.rules.settings import Settings, new_settings

BATCH_GAMES = 100
OPENING_MOVES, OPENING_EFFORT = 100, 50
SIGNATURE_GAMES = [
    *(new_settings(8, 7, rules, 2, opening="cross") for rules in RULE_SETS.values()),
    new_settings(8, 7, rules_named("paper", lines="by-hand"), 3),
    new_settings(8, 7, rules_named("sport", extra_turn=True, komi=0.5), 2, opening="cross"),
]
EFFORT = 60


def signature() -> int:
    """A checksum of seeded games on one thread with no clock, which a refactoring must keep."""
    trace: list[object] = []
    for settings in SIGNATURE_GAMES:
        trace += _trace_game(settings, None)
        trace += _trace_game(settings, "classic")
    return zlib.crc32(json.dumps(trace).encode())


def _trace_game(settings: Settings, evaluator: Evaluator | None) -> Iterator[object]:
    """The levels take turns to move, and level 8 analyses every third position. Yields no float."""
    referee, analyst = Referee(settings), Player(8, 1, 0, evaluator)
    players = [Player(level, 1, level, evaluator) for level in LEVELS]
    while not referee.outcome:
        number = len(referee.moves)
        if number % 3 == 0:
            analysis = analyst.analyse(referee, math.inf, effort=EFFORT)
            yield [(choice.visits, choice.line) for choice in analysis.choices]
        move = players[number % len(players)].choose(referee, math.inf, effort=EFFORT)
        yield move.action, move.point, move.circuits
        referee.play(move)


def random_games_per_second(seconds: float) -> float:
    referee = Referee(new_settings(39, 32, RULE_SETS["sport"], 2))
    records = position_of(referee), position_of(referee), Playout()
    _play_random_games(*records, 1)
    started, games = process_time(), 0
    while (spent := process_time() - started) < seconds:
        _play_random_games(*records, BATCH_GAMES)
        games += BATCH_GAMES
    return games / spent


def playouts_per_second(seconds: float, threads: int) -> float:
    return _leaves_per_second(ClassicSearch(threads, Random(0)), seconds)


def evaluations_per_second(seconds: float, threads: int) -> float:
    return _leaves_per_second(LearnedSearch(shipped_weights(), threads, Random(0)), seconds)


def _leaves_per_second(search: Search[Any], seconds: float) -> float:
    """In a position that the engine reaches against itself from the cross, always the same."""
    referee = Referee(new_settings(39, 32, RULE_SETS["sport"], 2, opening="cross"))
    opener = Player(8, seed=0, evaluator="classic")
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
            cell = i64(cells[at(index)])
            if not board.control[at(cell)]:
                make(board, cell, mark)
                mark = board.next_mark[at(mark)]
        captured += board.captured[1] + board.captured[2]
    return captured
