"""Fitting the network to the examples of recent games."""

from collections.abc import Callable
from typing import Any

import jax
import numpy as np
import optax

from kropki.engine.eval.shape import Parameters
from kropki.training.model import Batch, Losses, batch_of, total_loss
from kropki.training.samples import Examples

POINTS_A_BATCH = 5600
LEAST_BATCH = 8
WARM_UP = 0.05
"""Of the steps. The rate then falls to nothing, so each fit ends on settled weights."""
DECAY = 0.02
MOST_PULL = 5.0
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
    return optax.chain(optax.clip_by_global_norm(MOST_PULL), muon)


# Compiled apart, since only the gradient has to be compiled again for each size of sheet.
_gradient = jax.jit(jax.grad(total_loss, has_aux=True))


@jax.jit
def _step(parameters: Any, gradient: Any, state: Any, rate: Any) -> tuple[Any, Any]:
    changes, state = _optimiser(rate).update(gradient, state, parameters)
    return optax.apply_updates(parameters, changes), state


def _draw(shelves: list[Examples], random: np.random.Generator) -> Batch:
    """Each point of each example is equally likely to be taught."""
    points = np.array([shelf["planes"].size for shelf in shelves])
    shelf = shelves[random.choice(len(shelves), p=points / points.sum())]
    count = max(LEAST_BATCH, POINTS_A_BATCH // shelf["planes"][0].size)
    return batch_of(shelf[random.integers(len(shelf), size=count)], int(random.integers(8)))


def fit(
    start: Parameters,
    shelves: list[Examples],
    points: int,
    rate: float,
    random: np.random.Generator,
    progress: Callable[[str], None],
) -> Parameters:
    """Learn from examples with `points` points in all. A shelf holds those of one size."""
    steps, parameters = max(REPORTS, points // POINTS_A_BATCH), start
    state, recent = _optimiser(rate).init(start), []
    for step in range(1, steps + 1):
        done = (step - 0.5) / steps
        gradient, losses = _gradient(parameters, _draw(shelves, random))
        now = rate * min(done / WARM_UP, 1, 1.5 * (1 - done))
        parameters, state = _step(parameters, gradient, state, now)
        recent.append(np.array(losses))
        if step * REPORTS // steps > (step - 1) * REPORTS // steps:
            means = zip(Losses._fields, np.mean(recent, 0), strict=True)
            listed = ", ".join(f"{name} {loss:.4f}" for name, loss in means)
            progress(f"step {step} of {steps}; losses {listed}")
            recent = []
    return {name: np.asarray(values) for name, values in parameters.items()}
