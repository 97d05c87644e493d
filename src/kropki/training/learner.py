"""Fitting the network to the samples of recent games."""

from collections.abc import Callable
from typing import Any

import jax
import numpy as np
import optax

from kropki.engine.eval.shape import Parameters
from kropki.training.model import Batch, Losses, activity_on, batch_of, total_loss
from kropki.training.samples import Samples

POINTS_PER_BATCH = 5600
MIN_BATCH = 8
WARM_UP = 0.05
"""Of the steps. The rate then falls to nothing, so each fit ends on settled weights."""
DECAY = 0.02
MAX_GRADIENT_NORM = 5.0
REPORTS = 4
MIN_ACTIVITY, ACTIVITY_BATCHES = 0.001, 16
"""A channel is dead if it is above 0 at a smaller share of the points, in so many batches."""
REVIVED_STDEV = 0.03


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
_activity = jax.jit(activity_on)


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


def revived(parameters: Parameters, samples: Samples, random: np.random.Generator) -> Parameters:
    """With new weights for the dead channels of the bottlenecks, which no layer reads as yet.

    Noisy steps push channels below 0, where they get no gradient and never come back. Left alone,
    most of the network dies so. The remedy is ReDo, of Sokar et al. (ICML 2023).
    Outputs change only where a revived channel sets the costs of a path.
    """
    shares = [_activity(parameters, _draw([samples], random)) for _ in range(ACTIVITY_BATCHES)]
    is_dead = np.mean(shares, 0) < MIN_ACTIVITY
    fresh = random.normal(0, REVIVED_STDEV, parameters["narrow"].shape).astype(np.float32)
    # A kernel that sums to 0 ignores the trunk's large mean, and so is above 0 half of the time.
    fresh -= fresh.mean((1, 2), keepdims=True)
    return parameters | {
        "narrow": np.where(is_dead[:, None, None, None], fresh, parameters["narrow"]),
        "narrow_bias": parameters["narrow_bias"] * ~is_dead,
        "widen": parameters["widen"] * ~is_dead[:, None, None, :, None],
    }


def fit(
    start: Parameters,
    buffer: list[Samples],
    points: int,
    rate: float,
    random: np.random.Generator,
    progress: Callable[[str], None],
) -> Parameters:
    """Learn from samples with `points` points in all. A bucket holds one size of sheet."""
    steps = max(REPORTS, points // POINTS_PER_BATCH)
    parameters = revived(start, max(buffer, key=len), random)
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
