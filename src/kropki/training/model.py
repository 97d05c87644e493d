"""The network in JAX, for learning. `engine.eval.shape` describes it."""

from collections.abc import Callable
from functools import reduce
from typing import Any, NamedTuple, TypeAlias

import jax
import jax.numpy as jnp
import numpy as np
import optax

from kropki.engine.eval import shape
from kropki.engine.eval.planes import HELD, RIVALS, SETTLED, VIEWERS
from kropki.engine.eval.shape import OWNERS, POINTS, POOLED
from kropki.training.samples import Samples

Batch: TypeAlias = dict[str, Any]

WALL = 1e6


class Losses(NamedTuple):
    policy: Any
    owners: Any
    points: Any
    margin: Any
    stdev: Any
    win: Any


WEIGHTS = Losses(policy=1.0, owners=4.0, points=60.0, margin=0.3, stdev=0.05, win=0.5)


def batch_of(samples: Samples, symmetry: int) -> Batch:
    """The samples under one of the eight symmetries, with their planes as bytes."""
    batch = {}
    for name in samples.dtype.names or ():
        field = samples[name]
        if field.ndim > 2:
            field = np.rot90(field.swapaxes(1, 2) if symmetry & 4 else field, symmetry, (1, 2))
        batch[name] = np.ascontiguousarray(field, np.float32 if field.dtype.kind == "f" else None)
    planes = batch["planes"].astype("<i8")[..., None].view(np.uint8)
    batch["planes"] = np.unpackbits(planes, -1, bitorder="little")
    # For each point, the index in the whole batch of the one point that stands for its string.
    labels = batch["string"].reshape(len(samples), -1).astype(np.int32)
    keys = (labels + (np.arange(len(samples))[:, None] * (labels.max() + 1))).ravel()
    leaders, points = np.empty(keys.max() + 1, np.int32), np.arange(keys.size, dtype=np.int32)
    leaders[keys] = points
    batch["string"] = np.where(labels.ravel(), leaders[keys], points)
    return batch


def _convolve(layer: Any, kernel: Any) -> Any:
    order = ("NHWC", "HWIO", "NHWC")
    return jax.lax.conv_general_dilated(layer, kernel, (1, 1), "SAME", dimension_numbers=order)


@jax.custom_vjp
def _narrow(layer: Any, kernel: Any) -> Any:
    return _convolve(layer, kernel)


def _narrow_backward(saved: Any, cotangent: Any) -> Any:
    """XLA finds a kernel's gradient three times as fast if it widens, so this one is transposed."""
    layer, kernel = saved
    to_layer, pull_back = jax.vjp(lambda turned: _convolve(cotangent, turned), _turn(kernel))
    return to_layer, _turn(pull_back(layer)[0])


def _turn(kernel: Any) -> Any:
    return kernel[::-1, ::-1].swapaxes(2, 3)


_narrow.defvjp(lambda layer, kernel: (_narrow(layer, kernel), (layer, kernel)), _narrow_backward)


@jax.custom_vjp
def _pool(rows: Any, strings: Any) -> Any:
    return rows.at[strings].max(rows, mode="promise_in_bounds")[strings]


def _pool_forward(rows: Any, strings: Any) -> Any:
    maxima = _pool(rows, strings)
    return maxima, (rows == maxima, strings)


def _pool_backward(saved: Any, cotangent: Any) -> Any:
    """JAX's own gradient splits ties, at several times the cost. Here only zeros tie."""
    is_max, strings = saved
    summed = jnp.zeros_like(cotangent).at[strings].add(cotangent, mode="promise_in_bounds")
    return summed[strings] * is_max, None


_pool.defvjp(_pool_forward, _pool_backward)


def _shifted(layer: Any) -> list[Any]:
    """For each point, its neighbour above, below, to the left and to the right."""
    wide = jnp.pad(layer, ((1, 1), (1, 1), (0, 0), (0, 0)))
    return [wide[:-2, 1:-1], wide[2:, 1:-1], wide[1:-1, :-2], wide[1:-1, 2:]]


def _settle(step: Callable[[Any], Any], start: Any) -> Any:
    """Repeat a step until it changes nothing."""
    return jax.lax.while_loop(
        lambda pair: (pair[0] != pair[1]).any(),
        lambda pair: (once := step(pair[1]), step(once)),
        (start, step(start)),
    )[1]


@jax.custom_vjp
def _follow_paths(values: Any, costs: Any) -> Any:
    """On layers of [y, x, sample, channel]."""
    return _settle(lambda now: jnp.maximum(now, reduce(jnp.maximum, _shifted(now)) - costs), values)


def _paths_forward(values: Any, costs: Any) -> Any:
    reached = _follow_paths(values, costs)
    return reached, (reached, reached > values)


def _paths_backward(saved: Any, cotangent: Any) -> Any:
    """A gradient flows back along the best path, to each cost on it and to its first value."""
    reached, is_passed_on = saved
    came_from = jnp.where(is_passed_on, 1 + jnp.argmax(jnp.stack(_shifted(reached)), 0), 0)
    ways = _shifted(came_from.astype(jnp.int8))

    def gather(flow: Any) -> Any:
        # The neighbour above came from here if it came from below, and so on.
        pairs = zip(_shifted(flow), ways, (2, 1, 4, 3), strict=True)
        return cotangent + sum(jnp.where(way == back, part, 0) for part, way, back in pairs)

    flow = _settle(gather, cotangent)
    return flow * ~is_passed_on, -flow * is_passed_on


_follow_paths.defvjp(_paths_forward, _paths_backward)


def _pool_paths(narrow: Any, batch: Batch) -> Any:
    """As `engine.eval.pooling` describes."""
    held = batch["planes"][..., [RIVALS + HELD, VIEWERS + HELD]]
    is_wall, is_free = jnp.repeat(held, POOLED // 2, -1), 1 - held.max(-1, keepdims=True)
    costs = shape.COST_SCALE * narrow[..., POOLED:] * is_free + shape.MIN_COST + WALL * is_wall
    layers = (
        layer.transpose(1, 2, 0, 3) for layer in (narrow[..., :POOLED] * (1 - is_wall), costs)
    )
    return _follow_paths(*layers).transpose(2, 0, 1, 3)


def _rounded(kernel: Any) -> Any:
    """As the engine rounds it. The gradient passes straight through."""
    step = jnp.abs(kernel).max(range(kernel.ndim - 1)).clip(1e-12) / shape.MAX_WEIGHT
    return kernel + jax.lax.stop_gradient(jnp.rint(kernel / step) * step - kernel)


def _layer(source: Any, kernel: Any, bias: Any, skip: Any = None) -> Any:
    if skip is None:
        return jax.nn.relu(_narrow(source, _rounded(kernel)) + bias)
    return jax.nn.relu(_convolve(source, _rounded(kernel)) + bias + skip)


def _forward(parameters: Any, batch: Batch) -> tuple[Any, list[Any]]:
    """The outputs, and each block's bottleneck before it is pooled."""
    bottlenecks = []
    trunk = batch["planes"].astype(jnp.float32) @ parameters["embedding"]
    trunk += (batch["facts"] @ parameters["facts"])[:, None, None]
    enclosure = shape.ENCLOSURE_SCALE * batch[shape.ENCLOSURE_KEY]
    trunk = jax.nn.relu(trunk + enclosure @ parameters[shape.ENCLOSURE_KEY])
    for block in range(len(parameters["narrow"])):
        narrow = _layer(trunk, parameters["narrow"][block], parameters["narrow_bias"][block])
        bottlenecks.append(narrow)
        if (block + 1) % shape.PATH_PERIOD:
            own = narrow[..., :POOLED]
            pooled = _pool(own.reshape(-1, POOLED), batch["string"]).reshape(own.shape)
        else:
            pooled = _pool_paths(narrow, batch)
        narrow = jnp.concatenate([pooled, narrow[..., POOLED:]], -1)
        trunk = _layer(narrow, parameters["widen"][block], parameters["widen_bias"][block], trunk)
    return trunk @ _rounded(parameters["head"]) + parameters["head_bias"], bottlenecks


def outputs_for(parameters: Any, batch: Batch) -> Any:
    return _forward(parameters, batch)[0]


def activity_on(parameters: Any, batch: Batch) -> Any:
    """By block and channel of its bottleneck: the share of the points at which it is above 0."""
    return (jnp.stack(_forward(parameters, batch)[1]) > 0).mean((1, 2, 3))


def _logits_of_points(outputs: Any, batch: Batch) -> Any:
    return outputs[..., POINTS : POINTS + 2] + shape.PRESENT_BIAS * (batch["points_now"] - 0.5)


def evaluation_of(outputs: Any, batch: Batch) -> tuple[Any, Any, Any]:
    """The expected margin, and its two standard deviations."""
    unsettled = 1 - batch["planes"][..., SETTLED, None]
    counted = outputs * unsettled
    points = jax.nn.sigmoid(_logits_of_points(outputs, batch))
    gains = (unsettled * (points - batch["points_now"])).sum((1, 2))
    stdevs = jnp.sqrt((counted**2).sum((1, 2)) + shape.MIN_VARIANCE)
    margin = batch["margin_now"] + gains[:, 0] - gains[:, 1] / batch["rivals"]
    return margin, stdevs[:, shape.SHORT_STDEV], stdevs[:, shape.FINAL_STDEV]


def losses_on(parameters: Any, batch: Batch) -> Losses:
    outputs = outputs_for(parameters, batch)
    wanted = batch["policy"].reshape(len(outputs), -1)
    logits = jnp.where(wanted < 0, -1e4, outputs[..., shape.POLICY].reshape(wanted.shape))
    policy = optax.softmax_cross_entropy(logits, jnp.maximum(wanted, 0))

    logits = outputs[..., OWNERS : OWNERS + 2]
    scale = jnp.logaddexp(0, jnp.logaddexp(logits[..., 0], logits[..., 1]))
    owners = scale - (logits * batch["owners"]).sum(-1)
    unsettled = 1 - batch["planes"][..., SETTLED, None]
    logits = _logits_of_points(outputs, batch)
    points = unsettled * optax.sigmoid_binary_cross_entropy(logits, batch["points"])

    margin, short_stdev, final_stdev = evaluation_of(outputs, batch)
    # An error counts relative to the expected one, so that calm positions are learned finely too.
    # A loss that forgave large errors sooner would teach the median, and so ignore lost groups.
    slack = jax.lax.stop_gradient(short_stdev) + 0.5
    miss = optax.huber_loss((margin - batch["margin"]) / slack, delta=6.0)
    held = jax.lax.stop_gradient(margin)
    error = (held - batch["margin"]) / short_stdev
    stdev = jnp.log(short_stdev) + optax.huber_loss(error, delta=3.0)
    odds = held * shape.LOGITS_PER_STDEV / final_stdev - jnp.log(batch["rivals"])
    win = optax.sigmoid_binary_cross_entropy(odds, batch["win"])
    return Losses(*(loss.mean() for loss in (policy, owners, points, miss, stdev, win)))


def total_loss(parameters: Any, batch: Batch) -> tuple[Any, Losses]:
    losses = losses_on(parameters, batch)
    return sum(weight * loss for weight, loss in zip(WEIGHTS, losses, strict=True)), losses
