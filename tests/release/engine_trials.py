"""What `test_engine` has each build do. Pyodide runs this too, so it imports no test tools."""

import math
from contextlib import suppress
from random import Random

import numpy as np

from kropki import Game, IllegalMoveError
from kropki.coach.analyser import analyse
from kropki.coach.comparing import Effort
from kropki.engine.board.captures import try_dot
from kropki.engine.board.position import position_of
from kropki.engine.board.scores import score_of
from kropki.engine.board.state import unmake
from kropki.engine.eval.network_weights import shipped_weights
from kropki.engine.levels import LEVELS
from kropki.engine.player import Player
from kropki.engine.search.learned import LearnedSearch
from kropki.engine.search.mcts import Limit
from kropki.rules.game import referee_of
from kropki.rules.pools import count_pools, propose_pools
from kropki.rules.ruleset import RULE_SETS
from kropki.rules.suggestions import suggest

KINDS_OF_GAME = [
    *({"rules": name} for name in RULE_SETS),
    {"rules": "sport", "komi": -1.5, "extra_turn": True},
    {"rules": "paper", "players": 8},
    {"rules": "paper", "lines": "by-hand"},
    {"rules": "paper-captures", "players": 3},
]


def board_against_referee():
    """For each kind of game, the moves that differed and the dots that were captured."""
    random, found = Random(1), {}
    for options in KINDS_OF_GAME:
        games = [Game(random.randint(5, 12), random.randint(5, 12), **options) for _ in range(6)]
        faults = [fault for game in games for fault in _play_at_random(game, random)]
        found[str(options)] = faults, sum(sum(game.captured) for game in games)
    return found


def _play_at_random(game, random):
    referee = referee_of(game)
    board, sheet, rules = position_of(referee), referee.sheet, referee.rules

    def seen(board):
        scores = [score_of(board, mark + 1) for mark in range(board.players)]
        return bytes(board.control[: board.cells]), scores

    # The board takes every ring as drawn, but under the territory rules nobody can draw a house.
    while points := [
        p for p in game.legal_moves() if not (rules.pools and board.house[sheet.cell(p)])
    ]:
        point, before = random.choice(points), seen(board)
        cell, mark = sheet.cell(point), game.turn + 1
        unmake(board, try_dot(board, cell, mark))
        is_unmade = seen(board) == before
        try_dot(board, cell, mark)
        game.play(point, circuits=_rings_closed(referee, cell) if rules.by_hand else ())
        control, scores = seen(board)
        if not (is_unmade and control == bytes(sheet.control)):
            yield f"move {len(game.moves)}: the sheet"
        if not rules.pools and scores != game.scores:
            yield f"move {len(game.moves)}: the scores"
    if rules.pools:
        pools = count_pools(sheet, propose_pools(sheet), game.turn)
        counted = [dots + free / 2 for dots, free in zip(pools.captured, pools.free, strict=True)]
        if seen(position_of(referee))[1] != counted:
            yield "the count of pools"


def _rings_closed(referee, cell):
    sheet = referee.sheet
    before = sheet.checkpoint()
    sheet.put_dot(cell, referee.turn + 1)
    circuits = [sheet.circuit(ring) for ring in suggest(sheet, referee.rules, referee.turn)]
    sheet.roll_back(before)
    return circuits


def winners_against_level_one(threads):
    """Level 8 is the second player: under each rule set, and once as the classic engine."""
    sides = [*((rules, None) for rules in RULE_SETS), ("sport", "classic")]
    return [_winners(rules, evaluator, threads) for rules, evaluator in sides]


def _winners(rules, evaluator, threads):
    game = Game(9, 9, rules, opening="cross")
    players, referee = [Player(1, 1, 0), Player(8, threads, 0, evaluator)], referee_of(game)
    while not game.over:
        game.play(players[game.turn].choose(referee, math.inf, effort=50))
    return list(referee.outcome.winners)


def _scattered(width, height, rules, dots):
    game, random = Game(width, height, rules), Random(2)
    while len(game.moves) < dots:
        with suppress(IllegalMoveError):
            game.play((random.randrange(width), random.randrange(height)))
    return referee_of(game)


def network_outputs():
    outputs = []
    for rules in RULE_SETS:
        search = LearnedSearch(shipped_weights(), 1, Random(0))
        search.think(_scattered(13, 11, rules, 60), Limit(0))
        rows = search.workers[0].layers.outputs[: search.root.cells].reshape(13, 15, -1)
        outputs += rows[1:-1, 1:-1].ravel().tolist()
    return outputs


def play_and_review_on_the_usual_sheet():
    """As the web app does it, with one player at a time. The answer is the dots played."""
    referee = _scattered(60, 40, "paper", 300)
    for level in LEVELS:
        referee.play(Player(level, seed=0).choose(referee, math.inf, effort=20))
    for seed in range(3):
        assert np.shape(analyse(referee, Effort(math.inf, 10), seed).owners) == (40, 60)
    return len(referee.moves) - 300


def moves_on_large_sheets():
    sheets = [_scattered(100, height, "sport", 50) for height in (24, 100)]
    return [Player(8, seed=0).choose(referee, math.inf, effort=5).action for referee in sheets]
