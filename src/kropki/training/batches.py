"""A round's games, in batches that any worker can play from their number alone."""

from random import Random
from time import process_time
from typing import NamedTuple

import numpy as np

from kropki.engine.eval.network_weights import Weights
from kropki.training.openings import random_start
from kropki.training.samples import Samples
from kropki.training.selfplay import SelfPlay
from kropki.training.teacher import Teacher

POINTS_PER_BATCH = 2000
"""Some seconds of play: all that a kill or a lost worker can cost."""


class Batch(NamedTuple):
    number: int
    size: int
    games: int
    seed: str


class PlayedBatch(NamedTuple):
    number: int
    games: int
    core_seconds: float
    samples: Samples


def plan_batches(sizes: list[int], games: int, seed: str) -> list[Batch]:
    """Larger sheets get fewer of the games, as each costs so much more. They are played first."""
    shares = np.cumsum([0] + [size**-2.0 for size in sizes])
    counts = np.diff(np.rint(games * shares / shares[-1])).astype(int).tolist()
    batches: list[Batch] = []
    for size, count in sorted(zip(sizes, counts, strict=True), reverse=True):
        most = max(1, POINTS_PER_BATCH // size**2)
        for first in range(0, count, most):
            number = len(batches)
            batches.append(Batch(number, size, min(most, count - first), f"{seed} {number}"))
    return batches


def play_batch(rules: str, weights: Weights | None, batch: Batch) -> PlayedBatch:
    """Without weights, the classic engine plays."""
    started, random = process_time(), Random(batch.seed)
    player = SelfPlay(weights, random) if weights else Teacher(1, random)
    games = [player.samples(random_start(rules, batch.size, random)) for _ in range(batch.games)]
    return PlayedBatch(batch.number, batch.games, process_time() - started, np.concatenate(games))
