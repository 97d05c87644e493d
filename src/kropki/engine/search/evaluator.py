"""From the network's outputs to what a leaf is worth: each player's score and chance to win.

Between two players, the view of the one on turn gives all. Among more, each player's score comes
from their own view, since the network does not tell one rival's points from another's.
"""

import math

from kropki.engine.board.scores import ground_lead
from kropki.engine.board.state import owner_of
from kropki.engine.eval.candidates import list_candidates
from kropki.engine.eval.network import Activations, Network, evaluate, sigmoid
from kropki.engine.eval.planes import SETTLED, Inputs, encode_position, encode_view
from kropki.engine.eval.shape import LOGITS_PER_STDEV, OWNERS, POINTS, POLICY
from kropki.engine.jit import at, compiled, i64, inlined
from kropki.engine.search.history import History
from kropki.engine.search.rollouts import Rollouts
from kropki.engine.search.worker import Worker, add_result, count_owners, leads_of

EXACT_STDEV = 0.01
"""That of a game that is over, in which half a point decides."""


class LearnedWorker(Worker):
    inputs: Inputs
    layers: Activations
    history: History
    rollouts: Rollouts
    # Of the last leaf, for the player on turn.
    short_stdev: float
    final_stdev: float
    wins_by_grounding: bool


@compiled
def _add_side(worker: LearnedWorker, side: int, mark: int) -> None:
    """Add what the last view expects for one of its sides to a player's figures."""
    board, outputs, stats = worker.board, worker.layers.outputs, worker.stats
    stats.scores[mark] += worker.layers.gains[side]
    for cell in range(board.cells * stats.counts_owners):
        planes, row = worker.inputs.planes[at(cell)], outputs[at(cell)]
        stats.points[at(mark), at(cell)] += row[POINTS + side]
        if planes >> SETTLED & 1:
            stats.owners[at(mark), at(cell)] += owner_of(board, cell) == mark
        elif planes:
            # The softmax of three logits, of which nobody's is 0.
            own, other = row[OWNERS + side], row[OWNERS + 1 - side]
            over_nobody, over_other = sigmoid(own), sigmoid(own - other)
            stats.owners[at(mark), at(cell)] += 1 / (1 / over_nobody + 1 / over_other - 1)


@inlined
def _ask_network(network: Network, worker: LearnedWorker) -> None:
    """The view of the player on turn comes last, and stays."""
    board, layers = worker.board, worker.layers
    encode_position(board, worker.inputs, worker.reader)
    viewer = board.turn
    while True:
        viewer = board.next_mark[viewer] if board.players > 2 else viewer
        encode_view(board, worker.inputs, viewer)
        evaluate(board, worker.inputs, network, layers)
        _add_side(worker, i64(0), viewer)
        if viewer == board.turn:
            break
    if board.players == 2:
        _add_side(worker, i64(1), 3 - viewer)
    worker.short_stdev, worker.final_stdev = layers.short_stdev, layers.final_stdev


@inlined
def count_results(worker: LearnedWorker) -> None:
    """From the expected `stats.scores`: each player's margin and chance to win."""
    board, stats, stdev = worker.board, worker.stats, worker.final_stdev
    total, scores = 0.0, stats.scores
    best = scores[board.turn] - min(leads_of(board, stats, board.turn)[0], 0)
    for mark in range(1, board.players + 1):
        weight = math.exp(min(scores[mark] - best, 0) * LOGITS_PER_STDEV / stdev)
        stats.wins[mark] = weight * board.playing[mark]
        total += stats.wins[mark]
    for mark in range(1, board.players + 1):
        lead, margin = leads_of(board, stats, mark)
        # Scores come in half points at least, so a loss begins a quarter below a draw.
        not_losing = math.erfc(-(lead + 0.25) / stdev / math.sqrt(2)) / 2
        stats.wins[mark] /= total
        if worker.wins_by_grounding:
            stats.wins[mark] = not_losing = mark == board.turn
        add_result(stats, mark, margin, stdev * stdev, not_losing)
    stats.leaves += 1


@compiled
def evaluate_leaf(network: Network, worker: LearnedWorker) -> int:
    """Add the gains to come to `stats.scores`. Returns the number of candidates, now rated."""
    board, candidates = worker.board, worker.candidates
    count = list_candidates(board, candidates)
    worker.wins_by_grounding = board.grounding and ground_lead(board, board.turn) > 0
    # A level with a short sight can run out of candidates long before the game is over.
    if count or candidates.zone_only:
        _ask_network(network, worker)
    else:
        worker.short_stdev = worker.final_stdev = EXACT_STDEV
        if worker.stats.counts_owners:
            count_owners(board, worker.stats)
    for index in range(count):
        candidates.logit[at(index)] = worker.layers.outputs[candidates.cell[at(index)], POLICY]
    return count
