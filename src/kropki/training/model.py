"""The network in JAX, for learning. `engine.learned.shape` describes it."""

from typing import Any, NamedTuple, TypeAlias

import jax
import jax.numpy as jnp
import numpy as np
import optax

from kropki.engine.eval.planes import SETTLED
from kropki.engine.eval.shape import (
    DOUBT,
    INERTIA,
    LEAST_VARIANCE,
    OWNERS,
    PERIL_SCALE,
    POINTS,
    POLICY,
    RISK,
    SHARED,
)
from kropki.training.samples import Examples

Batch: TypeAlias = dict[str, Any]


class Losses(NamedTuple):
    policy: Any
    owners: Any
    points: Any
    margin: Any
    risk: Any


WEIGHTS = Losses(policy=1.0, owners=4.0, points=30.0, margin=0.3, risk=0.05)


def batch_of(examples: Examples, symmetry: int) -> Batch:
    """The examples under one of the eight symmetries, with their planes as bytes."""
    batch = {}
    for name in examples.dtype.names or ():
        field = examples[name]
        if field.ndim > 1:
            field = np.rot90(field.swapaxes(1, 2) if symmetry & 4 else field, symmetry, (1, 2))
        batch[name] = np.ascontiguousarray(field, np.float32 if field.dtype.kind == "f" else None)
    planes = batch["planes"].astype("<i8")[..., None].view(np.uint8)
    batch["planes"] = np.unpackbits(planes, -1, bitorder="little")
    # For each point, the index in the whole batch of one that speaks for its string.
    labels = batch["string"].reshape(len(examples), -1).astype(np.int32)
    keys = (labels + (np.arange(len(examples))[:, None] * (labels.max() + 1))).ravel()
    speakers, points = np.empty(keys.max() + 1, np.int32), np.arange(keys.size, dtype=np.int32)
    speakers[keys] = points
    batch["string"] = np.where(labels.ravel(), speakers[keys], points)
    return batch


def _convolve(layer: Any, kernel: Any) -> Any:
    order = ("NHWC", "HWIO", "NHWC")
    return jax.lax.conv_general_dilated(layer, kernel, (1, 1), "SAME", dimension_numbers=order)


@jax.custom_vjp
def _narrow(layer: Any, kernel: Any) -> Any:
    return _convolve(layer, kernel)


def _narrow_backward(kept: Any, pull: Any) -> Any:
    """XLA finds a kernel's gradient three times as fast if it widens, so this one is turned."""
    layer, kernel = kept
    to_layer, pull_back = jax.vjp(lambda turned: _convolve(pull, turned), _turn(kernel))
    return to_layer, _turn(pull_back(layer)[0])


def _turn(kernel: Any) -> Any:
    return kernel[::-1, ::-1].swapaxes(2, 3)


_narrow.defvjp(lambda layer, kernel: (_narrow(layer, kernel), (layer, kernel)), _narrow_backward)


@jax.custom_vjp
def _share(rows: Any, strings: Any) -> Any:
    return rows.at[strings].max(rows, mode="promise_in_bounds")[strings]


def _share_forward(rows: Any, strings: Any) -> Any:
    tops = _share(rows, strings)
    return tops, (rows == tops, strings)


def _share_backward(kept: Any, pull: Any) -> Any:
    """JAX's own gradient splits ties, at several times the cost. Here only zeros tie."""
    is_top, strings = kept
    pulls = jnp.zeros_like(pull).at[strings].add(pull, mode="promise_in_bounds")
    return pulls[strings] * is_top, None


_share.defvjp(_share_forward, _share_backward)


def outputs_for(parameters: Any, batch: Batch) -> Any:
    trunk = batch["planes"].astype(jnp.float32) @ parameters["embedding"]
    trunk = jax.nn.relu(trunk + (PERIL_SCALE * batch["perils"]) @ parameters["perils"])
    for block in range(len(parameters["narrow"])):
        middle = _narrow(trunk, parameters["narrow"][block]) + parameters["narrow_bias"][block]
        middle = jax.nn.relu(middle)
        own = middle[..., :SHARED]
        shared = _share(own.reshape(-1, SHARED), batch["string"]).reshape(own.shape)
        middle = jnp.concatenate([shared, middle[..., SHARED:]], -1)
        change = _convolve(middle, parameters["widen"][block]) + parameters["widen_bias"][block]
        trunk = jax.nn.relu(trunk + change)
    return trunk @ parameters["head"] + parameters["head_bias"]


def _logits_of_points(outputs: Any, batch: Batch) -> Any:
    return outputs[..., POINTS : POINTS + 2] + INERTIA * (batch["points_now"] - 0.5)


def verdict_of(outputs: Any, batch: Batch) -> tuple[Any, Any, Any]:
    """The margin less the present lead, and its two standard deviations."""
    unsettled = 1 - batch["planes"][..., SETTLED, None]
    counted = outputs * unsettled
    points = jax.nn.sigmoid(_logits_of_points(outputs, batch))
    gains = (unsettled * (points - batch["points_now"])).sum((1, 2))
    doubt, risk = (
        jnp.sqrt((counted[..., which] ** 2).sum((1, 2)) + LEAST_VARIANCE) for which in (DOUBT, RISK)
    )
    return gains[:, 0] - gains[:, 1], doubt, risk


def losses_on(parameters: Any, batch: Batch) -> Losses:
    outputs = outputs_for(parameters, batch)
    wanted = batch["policy"].reshape(len(outputs), -1)
    logits = jnp.where(wanted < 0, -1e4, outputs[..., POLICY].reshape(wanted.shape))
    policy = optax.softmax_cross_entropy(logits, jnp.maximum(wanted, 0))

    logits = outputs[..., OWNERS : OWNERS + 2]
    scale = jnp.logaddexp(0, jnp.logaddexp(logits[..., 0], logits[..., 1]))
    owners = scale - (logits * batch["owners"]).sum(-1)
    unsettled = 1 - batch["planes"][..., SETTLED, None]
    logits = _logits_of_points(outputs, batch)
    points = unsettled * optax.sigmoid_binary_cross_entropy(logits, batch["points"])

    margin, doubt, risk = verdict_of(outputs, batch)
    # An error counts in relation to the doubt, so that calm positions are learned finely too.
    # A loss that forgave large errors sooner would teach the median, and so ignore lost groups.
    slack = jax.lax.stop_gradient(doubt) + 0.5
    miss = optax.huber_loss((margin - batch["margin"]) / slack, delta=6.0)
    held = jax.lax.stop_gradient(margin)
    spreads = ((doubt, batch["margin"]), (risk, batch["final_margin"]))
    surprise = sum(
        jnp.log(spread) + optax.huber_loss((held - target) / spread, delta=3.0)
        for spread, target in spreads
    )
    return Losses(policy.mean(), owners.mean(), points.mean(), miss.mean(), jnp.mean(surprise))


def total_loss(parameters: Any, batch: Batch) -> tuple[Any, Losses]:
    losses = losses_on(parameters, batch)
    return sum(weight * loss for weight, loss in zip(WEIGHTS, losses, strict=True)), losses
