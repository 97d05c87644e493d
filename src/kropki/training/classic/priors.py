"""The priors' weights, fitted to the choices of the search."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kropki.engine.board.position import position_of
from kropki.engine.board.state import CELLS, Board
from kropki.engine.eval.features import (
    FEATURES,
    MAX_FEATURES,
    SEES_LADDERS,
    View,
    describe,
    look,
    mirror_images,
    prepare_view,
)
from kropki.engine.eval.priors import (
    PRIORS,
    UNITS,
    Candidates,
    Priors,
    add_units,
    list_candidates,
    weigh,
)
from kropki.engine.jit import entry, new_record, whole
from kropki.engine.search.classic_simulation import new_worker
from kropki.engine.tactics.ladders import Reader
from kropki.rules.referee import Referee
from kropki.training.classic.adam import Adam, Floats
from kropki.training.classic.selfplay import Lesson

BATCH = 64
RATE = 0.004
DECAY = 0.03
SHARPENING = 1.3
"""Visits are raised to this power: those that only exploration earned should not be taught."""


class Examples(NamedTuple):
    """The candidates of many positions, end to end."""

    starts: NDArray[np.int64]
    features: NDArray[np.uint16]
    """A row for each candidate: the number of its features, then the features."""
    shares: Floats


@entry
def _describe_all(
    board: Board, view: View, reader: Reader, candidates: Candidates
) -> NDArray[np.uint16]:
    rows = np.zeros((list_candidates(board, candidates), MAX_FEATURES + 1), np.uint16)
    look(board, view)
    for row in range(len(rows)):
        rows[row, 0] = describe(board, view, reader, whole(candidates.cell[row]))
        for index in range(rows[row, 0]):
            rows[row, index + 1] = view.features[index]
    return rows


def examples_from(lessons: Iterable[Lesson]) -> Examples:
    features, shares = zip(*_positions(lessons), strict=True)
    starts = np.cumsum([0, *map(len, shares)])
    return Examples(starts, np.concatenate(features), np.concatenate(shares).astype(np.float32))


def _positions(lessons: Iterable[Lesson]) -> Iterator[tuple[Any, Any]]:
    board, _, view, reader, candidates, _ = new_worker()
    candidates.in_zone[:] = 1
    for lesson in lessons:
        referee = Referee(lesson.settings)
        prepare_view(view, lesson.settings.width, lesson.settings.height, SEES_LADDERS)
        for move, visits in zip(lesson.moves, lesson.visits, strict=True):
            rows = _describe_all(position_of(referee, board), view, reader, candidates)
            counts = np.zeros(board.cells)
            counts[list(visits)] = list(visits.values())
            shares = counts[candidates.cell[: len(rows)]] ** SHARPENING
            if shares.any():
                yield rows, shares / shares.sum()
            referee.play(move)


@entry
def _add_gradient(
    priors: Priors,
    gradient: Priors,
    examples: Examples,
    positions: NDArray[np.int64],
    images: NDArray[np.uint16],
    symmetry: int,
) -> float:
    """Returns the cross-entropy, summed over the positions."""
    units, chances = np.empty((CELLS, UNITS), np.float32), np.empty(CELLS, np.float32)
    seen, pulls = np.empty((CELLS, MAX_FEATURES), np.uint16), np.empty(UNITS, np.float32)
    starts, features, shares = examples
    loss = 0.0
    for position in positions:
        symmetry = (symmetry + 1) % 8
        first, count = starts[position], starts[position + 1] - starts[position]
        highest, total = -np.inf, 0.0
        for row in range(count):
            for index in range(features[first + row, 0]):
                seen[row, index] = images[symmetry, features[first + row, index + 1]]
            chances[row] = weigh(priors, units[row], seen[row], whole(features[first + row, 0]))
            highest = max(highest, chances[row])
        for row in range(count):
            chances[row] = np.exp(chances[row] - highest)
            total += chances[row]
        for row in range(count):
            share, chance = shares[first + row], chances[row] / total
            if share:
                loss -= share * np.log(chance + 1e-12)
            pull = np.float32(share - chance)
            if abs(pull) < 1e-4:
                continue
            for unit in range(UNITS):
                pulls[unit] = pull * priors.outputs[unit] * (units[row, unit] > 0)
                gradient.outputs[unit] += pull * max(units[row, unit], np.float32(0))
            pulls[0] = pull
            for index in range(features[first + row, 0]):
                add_units(gradient.inputs[seen[row, index]], pulls)
    return loss


def fresh_priors(random: np.random.Generator) -> Priors:
    priors = new_record(PRIORS)
    priors.inputs[:] = random.normal(0, 0.05, (FEATURES, UNITS))
    priors.outputs[:] = random.normal(0, 0.2, UNITS)
    return priors


def fit_priors(
    priors: Priors, examples: Examples, epochs: int, random: np.random.Generator
) -> tuple[float, float]:
    """Change `priors` in place. Returns the loss on the positions fitted, and on the last 3%."""
    gradient, images = new_record(PRIORS), mirror_images()
    count = len(examples.starts) - 1
    fitted = count - max(1, count // 33)
    adams = {field: Adam(priors[field]) for field in ("inputs", "outputs")}
    loss = 0.0
    for epoch in range(epochs):
        order, loss = random.permutation(fitted), 0.0
        for first in range(0, fitted, BATCH):
            gradient.inputs[:] = gradient.outputs[:] = 0
            loss += _add_gradient(
                priors, gradient, examples, order[first : first + BATCH], images, 0
            )
            rate = RATE * min(1, 2 * (1 - (epoch + first / fitted) / epochs))
            for field, adam in adams.items():
                adam.step(gradient[field], rate)
                priors[field][:] *= 1 - rate * DECAY
    held_out = _add_gradient(priors, gradient, examples, np.arange(fitted, count), images, 0)
    return loss / fitted, held_out / (count - fitted)
