"""Loads the weights and calls each entry point of a move, so that no move's clock pays for it."""

import math
from functools import cache
from random import Random
from typing import Any

from kropki.engine.board.captures import capturing_cells, try_dot
from kropki.engine.board.position import lead_after_grounding
from kropki.engine.board.scores import score_of
from kropki.engine.board.state import Board, unmake
from kropki.engine.classic.search import ClassicSearch
from kropki.engine.classic.weights import shipped_classic_weights
from kropki.engine.eval.network_weights import shipped_weights
from kropki.engine.playouts.weights import FAMILIES, shipped_policy
from kropki.engine.search.learned import LearnedSearch
from kropki.engine.search.mcts import Limit, Search
from kropki.rules.referee import Referee
from kropki.rules.ruleset import RULE_SETS
from kropki.rules.settings import new_settings

SETTINGS = new_settings(5, 5, RULE_SETS["sport"], 2)


def warm_up_levels() -> None:
    for family in FAMILIES:
        shipped_policy(family)
    search = LearnedSearch(shipped_weights(), 1, Random(0))
    _search_twice(search)
    board = search.root
    unmake(board, try_dot(board, int(board.last), 1))
    capturing_cells(board, 1)
    score_of(board, 1)
    lead_after_grounding(Referee(SETTINGS), Board())


@cache
def warm_up_classic() -> None:
    """Apart, since only matches and training need the classic engine."""
    for family in FAMILIES:
        shipped_classic_weights(family)
    _search_twice(ClassicSearch(1, Random(0)))


def _search_twice(search: Search[Any]) -> None:
    """The second search reuses the tree of the first."""
    for _ in range(2):
        search.think(Referee(SETTINGS), Limit(math.inf, 4))
