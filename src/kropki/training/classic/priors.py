"""The priors' weights, fitted by cross-entropy to the visits of the search."""

from typing import NamedTuple

import numpy as np

from kropki.engine.board.state import Board
from kropki.engine.classic.priors import (
    MAX_FEATURES,
    UNITS,
    Priors,
    add_units,
    classify_points,
    list_features,
    mirror_images,
    prior_logit,
)
from kropki.engine.classic.search import ClassicSearch
from kropki.engine.classic.simulation import ClassicWorker
from kropki.engine.eval.candidates import Candidates, list_candidates
from kropki.engine.jit import entry, i64
from kropki.engine.record import Float32s, Uint16s
from kropki.engine.search.tree import ROOT, child_span
from kropki.training.classic.adam import Adam

BATCH = 64
RATE, WEIGHT_DECAY = 0.004, 0.03
SHARPENING = 1.3
"""Visits are raised to this power, to discount those that only exploration has earned."""
_MIRROR_IMAGES = mirror_images()


class Sample(NamedTuple):
    """One position, with a row for each candidate."""

    features: Uint16s
    """The number of its features, and then the features."""
    policy: Float32s


def sample_of(search: ClassicSearch) -> Sample:
    """After `think`. Every open point is a candidate, so that far ones learn to be unlikely."""
    candidates, span = Candidates(), child_span(search.tree, ROOT)
    candidates.in_zone[:] = 1
    features = _features_of_all(search.root, search.workers[0], candidates)
    by_cell = np.zeros(search.root.cells, np.float32)
    by_cell[search.tree.cell[span]] = search.tree.visits[span]
    visits = by_cell[candidates.cell[: len(features)]]
    return Sample(features, visits**SHARPENING / np.sum(visits**SHARPENING))


@entry
def _features_of_all(board: Board, worker: ClassicWorker, candidates: Candidates) -> Uint16s:
    rows = np.zeros((list_candidates(board, candidates), MAX_FEATURES + 1), np.uint16)
    classify_points(board, worker.fmap)
    for row in range(len(rows)):
        rows[row, 0] = list_features(board, worker.fmap, worker.reader, i64(candidates.cell[row]))
        for index in range(rows[row, 0]):
            rows[row, index + 1] = worker.fmap.features[index]
    return rows


@entry
def _add_gradient(priors: Priors, gradient: Priors, sample: Sample, image: Uint16s) -> float:
    """Of the log-likelihood, with the features mirrored by `image`. Returns the cross-entropy."""
    features, policy = sample
    count = len(policy)
    units, chances = np.empty((count, UNITS), np.float32), np.empty(count, np.float32)
    mirrored, errors = np.empty((count, MAX_FEATURES), np.uint16), np.empty(UNITS, np.float32)
    highest, total, loss = -np.inf, 0.0, 0.0
    for row in range(count):
        for index in range(features[row, 0]):
            mirrored[row, index] = image[features[row, index + 1]]
        chances[row] = prior_logit(priors, units[row], mirrored[row], i64(features[row, 0]))
        highest = max(highest, chances[row])
    for row in range(count):
        chances[row] = np.exp(chances[row] - highest)
        total += chances[row]
    for row in range(count):
        if policy[row]:
            loss -= policy[row] * np.log(chances[row] / total + 1e-12)
        error = np.float32(policy[row] - chances[row] / total)
        if abs(error) < 1e-4:
            continue
        for unit in range(UNITS):
            errors[unit] = error * priors.outputs[unit] * (units[row, unit] > 0)
            gradient.outputs[unit] += error * max(units[row, unit], np.float32(0))
        errors[0] = error
        for index in range(features[row, 0]):
            add_units(gradient.inputs[mirrored[row, index]], errors)
    return loss


def randomise(priors: Priors, random: np.random.Generator) -> None:
    priors.inputs[:] = random.normal(0, 0.05, priors.inputs.shape)
    priors.outputs[:] = random.normal(0, 0.2, priors.outputs.shape)


def fit_priors(
    priors: Priors, samples: list[Sample], epochs: int, random: np.random.Generator
) -> float:
    """Change `priors` in place. Returns the loss on the last 3% of the samples, kept out of it."""
    gradient, fitted = Priors(), len(samples) - max(1, len(samples) // 33)
    layers = [(priors.inputs, gradient.inputs), (priors.outputs, gradient.outputs)]
    adams = [Adam(weights) for weights, _ in layers]

    def add_gradient(number: int) -> float:
        return _add_gradient(priors, gradient, samples[number], random.choice(_MIRROR_IMAGES))

    for epoch in range(epochs):
        order = random.permutation(fitted)
        for first in range(0, fitted, BATCH):
            gradient.inputs[:] = gradient.outputs[:] = 0
            for number in order[first : first + BATCH]:
                add_gradient(number)
            rate = RATE * min(1, 2 * (1 - (epoch + first / fitted) / epochs))
            for adam, (weights, slopes) in zip(adams, layers, strict=True):
                adam.step(slopes, rate)
                weights *= 1 - rate * WEIGHT_DECAY
    return float(np.mean([add_gradient(number) for number in range(fitted, len(samples))]))
