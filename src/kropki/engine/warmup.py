"""Loads the weights and calls each entry point of a move, so that no move's clock pays for it."""

import math
from random import Random

from kropki.engine.board.captures import capturing_cells, try_dot
from kropki.engine.board.maps import map_of
from kropki.engine.board.state import score_of, unmake
from kropki.engine.eval.classic_weights import FAMILIES, shipped_classic_weights
from kropki.engine.eval.network_weights import LEARNED_RULES, shipped_weights
from kropki.engine.search.classic import ClassicSearch
from kropki.engine.search.learned import LearnedSearch
from kropki.engine.search.mcts import Limit
from kropki.rules.referee import Referee
from kropki.rules.ruleset import RULE_SETS
from kropki.rules.settings import new_settings

SETTINGS = new_settings(5, 5, RULE_SETS["sport"], 2)


def run_classic() -> None:
    for family in FAMILIES:
        shipped_classic_weights(family)
    search = ClassicSearch(1, Random(0))
    for _ in range(2):  # The second search reuses the tree of the first.
        search.think(Referee(SETTINGS), Limit(math.inf, 4))
    board = search.root
    unmake(board, try_dot(board, int(board.last), 1))
    capturing_cells(board, 1)
    score_of(board, 1)
    map_of(board)


def run_learned() -> None:
    for rules in LEARNED_RULES:
        search = LearnedSearch(shipped_weights(rules), 1, Random(0))
        search.think(Referee(SETTINGS), Limit(math.inf, 4))
        del search  # WebAssembly never gives memory back, so two must not exist at once.
