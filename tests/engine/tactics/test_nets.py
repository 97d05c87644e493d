"""Reading nets."""

import math
from random import Random

import numba
import pytest

from kropki.engine.board.position import position_of
from kropki.engine.eval.network_weights import Weights
from kropki.engine.eval.shape import untrained
from kropki.engine.search.learned import LearnedSearch
from kropki.engine.search.learned_simulation import NET_PRIOR, NET_VISITS
from kropki.engine.search.mcts import Limit
from kropki.engine.search.tree import ROOT, child_range
from kropki.engine.tactics.ladders import LadderReader
from kropki.engine.tactics.nets import read_net
from kropki.engine.tactics.threats import find_threats
from kropki.rules.game import referee_of
from tests.helpers import find, from_diagram, orientations

NET = """
    . . . . . . . . . .
    . . . . . . . . . .
    . . . A A . . . . .
    . . A B . . . . . .
    . . A . * . . . . .
    . . . . . . . . . .
    . . . . . . . . . .
    . . . . . . . . . .
    . . . . . . . . . .
"""
LOOSE = NET.replace(". . A . * .", ". . . . * .")
BESIDE_A_FRIEND = NET.replace("B . . . .", "B . B B .")
RACE = """
    . . . . . . . . .
    . . . . . . . . .
    . . . . . B . . .
    . . . A B A . . .
    . . A . . . . . .
    . . . B * B A . .
    . . B . . A . . .
    . . . . . . . . .
    . . . . . . . . .
"""
"""B's dot runs upwards, and so threatens A's dot above it first."""


@numba.njit
def net_gain(board, reader, cell):
    return read_net(board, reader, cell)


@pytest.mark.parametrize(
    ("text", "works"),
    [(NET, True), (LOOSE, False), (BESIDE_A_FRIEND, False), (RACE, False)],
    ids=["closed", "with a way out", "beside a friend", "losing a race"],
)
def test_a_net_holds_only_if_no_reply_escapes(text, works):
    for turned in orientations(text):
        referee = referee_of(from_diagram(turned, "sport"))
        board = position_of(referee)
        find_threats(board)
        before = board.control.tobytes()

        gain = net_gain(board, LadderReader(), referee.sheet.cell(find(turned, "*")))

        assert (gain > 0) == works
        assert board.control.tobytes() == before


def test_the_search_favours_a_net_that_the_network_overlooks():
    referee = referee_of(from_diagram(NET, "sport"))
    search = LearnedSearch(Weights("all", untrained(1, 0)), 1, Random(0))

    search.think(referee, Limit(math.inf, NET_VISITS + 1), thorough=True)

    tree = search.tree
    favoured = {tree.cell[n] for n in child_range(tree, ROOT) if tree.prior[n] > 0.99 * NET_PRIOR}
    assert referee.sheet.cell(find(NET, "*")) in favoured
    assert len(favoured) < 5
