"""Calls every compiled entry once, so that no move's clock pays for compiling."""

import math
from random import Random

from kropki.engine.board.maps import map_of
from kropki.engine.board.position import capturing_cells, score, take_back, try_dot
from kropki.engine.eval.classic_weights import FAMILIES, weights_for
from kropki.engine.eval.network_weights import LEARNED_RULES, shipped_weights
from kropki.engine.levels import LEVELS
from kropki.engine.search.classic import ClassicSearch
from kropki.engine.search.learned import LearnedSearch
from kropki.engine.search.mcts import Limit
from kropki.rules.referee import Referee
from kropki.rules.ruleset import RULE_SETS
from kropki.rules.settings import new_settings


def rehearse_classic() -> None:
    for family in FAMILIES:
        weights_for(family)
    referee = _small_game()
    search = ClassicSearch(LEVELS[8], 1, Random(0))
    # The second search keeps the tree of the first.
    for _ in range(2):
        search.think(referee, Limit(math.inf, 4))
    board = search.root
    take_back(board, try_dot(board, int(board.last), 1))
    capturing_cells(board, 1)
    score(board, 1)


def rehearse_learned() -> None:
    """Each network is made ready, but one search compiles for all."""
    for rules in LEARNED_RULES:
        search = LearnedSearch(shipped_weights(rules), 1, Random(0))
    search.think(_small_game(), Limit(math.inf, 4))
    map_of(search.root)


def _small_game() -> Referee:
    return Referee(new_settings(5, 5, RULE_SETS["sport"], 2))
