"""A round's games, in batches that any worker can play from their number alone."""

from random import Random
from time import process_time
from typing import NamedTuple

import numpy as np

from kropki.engine.eval.network_weights import Weights
from kropki.training.openings import random_start
from kropki.training.samples import Samples, sample_dtype
from kropki.training.selfplay import SelfPlay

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
    """Each size gets about as much time, so larger sheets get few games. They are played first."""
    shares = np.cumsum([0] + [size**-4.0 for size in sizes])
    # Rounded at random, so that a sheet with less than one game to a round still gets its share.
    ends = np.floor(games * (shares / shares[-1]) + Random(seed).random())
    counts = np.diff(ends).astype(int).tolist()
    batches: list[Batch] = []
    for size, count in sorted(zip(sizes, counts, strict=True), reverse=True):
        most = max(1, POINTS_PER_BATCH // size**2)
        for first in range(0, count, most):
            number = len(batches)
            batches.append(Batch(number, size, min(most, count - first), f"{seed} {number}"))
    return batches


def play_batch(rules: str, weights: Weights, batch: Batch) -> PlayedBatch:
    started, random = process_time(), Random(batch.seed)
    player, samples = SelfPlay(weights, random), [np.zeros(0, sample_dtype(batch.size))]
    for _ in range(batch.games):
        samples += player.samples(random_start(rules, batch.size, random))
    return PlayedBatch(batch.number, batch.games, process_time() - started, np.concatenate(samples))
