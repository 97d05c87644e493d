"""Bonuses for the root's moves, for two aims that lie too far ahead for a search to see."""

from kropki.engine.board.captures import try_dot
from kropki.engine.board.state import Board, unmake
from kropki.engine.search.evaluator import LearnedWorker
from kropki.engine.search.tree import ROOT, Tree, child_range, root_child_for
from kropki.engine.tactics.ways import looseness, ring_blocker

BLOCKER_SHARE, BLOCKER_PRIOR = 0.25, 2
"""A dot against a large ring gets this share of the stake for each gap, and is tried first."""
SURE_WIN, MAX_GROUNDING_BONUS, PRIOR_PER_BONUS = 0.95, 3, 0.05
"""With this chance, it gives up to so many points for a dot that brings grounding nearer."""


def steer(tree: Tree, root: Board, workers: list[LearnedWorker]) -> None:
    """After the root is expanded: block a large ring in time, and ground a game that is won."""
    children, ways, mark = child_range(tree, ROOT), workers[0].inputs.ways, int(root.turn)

    def favour(child: int, points: float, prior: float) -> None:
        tree.prior[child] += prior
        for worker in workers:
            worker.stats.first_move_bonus[tree.cell[child]] += points

    if children and (blocker := ring_blocker(root, ways)):
        cell, stake = blocker
        favour(root_child_for(tree, cell), BLOCKER_SHARE * stake, BLOCKER_PRIOR)
    # An analysis counts owners, and its figures stay free of this bonus.
    if root.grounding and tree.net_value[ROOT] > SURE_WIN and not workers[0].stats.counts_owners:
        before = looseness(root, ways, mark)
        for child in children:
            changes = try_dot(root, int(tree.cell[child]), mark)
            points = min(before - looseness(root, ways, mark), MAX_GROUNDING_BONUS)
            unmake(root, changes)
            favour(child, points, max(points, 0) * PRIOR_PER_BONUS)
