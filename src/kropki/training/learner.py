"""Fitting the network to the samples of recent games."""

from collections.abc import Callable
from typing import Any

import jax
import numpy as np
import optax

from kropki.engine.eval.shape import Parameters
from kropki.training.model import Batch, Losses, batch_of, total_loss
from kropki.training.samples import Samples

POINTS_PER_BATCH = 5600
MIN_BATCH = 8
WARM_UP = 0.05
"""Of the steps. The rate then falls to nothing, so each fit ends on settled weights."""
DECAY = 0.02
MAX_GRADIENT_NORM = 5.0
REPORTS = 4


def _optimiser(rate: Any) -> Any:
    """Muon for the convolutions and Adam for the rest. Adam alone learned much more slowly."""
    kernel = optax.contrib.MuonDimensionNumbers(reduction_axis=(1, 2, 3), output_axis=4)
    muon = optax.contrib.muon(
        rate,
        beta=0.9,
        adam_b2=0.99,
        weight_decay=DECAY,
        consistent_rms=0.2,
        muon_weight_dimension_numbers=lambda parameters: {
            name: kernel if name in ("narrow", "widen") else None for name in parameters
        },
    )
    return optax.chain(optax.clip_by_global_norm(MAX_GRADIENT_NORM), muon)


# Compiled apart, since only the gradient has to be compiled again for each size of sheet.
_gradient = jax.jit(jax.grad(total_loss, has_aux=True))


@jax.jit
def _step(parameters: Any, gradient: Any, state: Any, rate: Any) -> tuple[Any, Any]:
    changes, state = _optimiser(rate).update(gradient, state, parameters)
    return optax.apply_updates(parameters, changes), state


def _draw(buffer: list[Samples], random: np.random.Generator) -> Batch:
    """Each point of each sample is equally likely to be drawn."""
    points = np.array([bucket["planes"].size for bucket in buffer])
    bucket = buffer[random.choice(len(buffer), p=points / points.sum())]
    count = max(MIN_BATCH, POINTS_PER_BATCH // bucket["planes"][0].size)
    return batch_of(bucket[random.integers(len(bucket), size=count)], int(random.integers(8)))


def fit(
    start: Parameters,
    buffer: list[Samples],
    points: int,
    rate: float,
    random: np.random.Generator,
    progress: Callable[[str], None],
) -> Parameters:
    """Learn from samples with `points` points in all. A bucket holds one size of sheet."""
    steps, parameters = max(REPORTS, points // POINTS_PER_BATCH), start
    state, recent = _optimiser(rate).init(start), []
    for step in range(1, steps + 1):
        done = (step - 0.5) / steps
        gradient, losses = _gradient(parameters, _draw(buffer, random))
        now = rate * min(done / WARM_UP, 1, 1.5 * (1 - done))
        parameters, state = _step(parameters, gradient, state, now)
        recent.append(np.array(losses))
        if step * REPORTS // steps > (step - 1) * REPORTS // steps:
            means = zip(Losses._fields, np.mean(recent, 0), strict=True)
            listed = ", ".join(f"{name} {loss:.4f}" for name, loss in means)
            progress(f"step {step} of {steps}; losses {listed}")
            recent = []
    return {name: np.asarray(values) for name, values in parameters.items()}
