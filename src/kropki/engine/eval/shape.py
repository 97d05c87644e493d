"""The network's architecture, which the compiled network and the trainer's copy in JAX share.

Each point's inputs are embedded in a *trunk* of 32 channels. A residual *block* narrows that to 16
by a 3×3 convolution, pools the first 8, and widens the result again by a second convolution. Most
blocks max-pool over each loose string. Every third pools along paths instead: see `pooling`. The
*head* reads the last trunk point by point, so any sheet fits.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Parameters: TypeAlias = dict[str, NDArray[np.float32]]

PLANES, TRUNK, BOTTLENECK, POOLED, OUTPUTS = 64, 32, 16, 8, 8
FACTS = 13
ENCLOSURE_FEATURES, MAX_ENCLOSURE = 4, 16
ENCLOSURE_SCALE = 2 / MAX_ENCLOSURE
ENCLOSURE_KEY = "perils"
"""The name of the enclosure features in weights files and stored samples."""
MAX_BLOCKS = 24
MAX_WEIGHT = 127
"""The weights of each output of a convolution are rounded to whole steps, up to this many."""
PATH_PERIOD = 3
"""Of so many blocks, the last pools along paths."""
PATH_UNITS = 1024
"""Paths are followed in whole numbers, of which this many make 1."""
COST_SCALE, MIN_COST = 1 / 4, 1 / 256
"""A free point's cost is its channel times the first. Every point costs the second besides."""

# The outputs for each point.
POLICY = 0
OWNERS = 1
"""The logits of the viewer and the rivals. Nobody's is 0."""
POINTS = 3
"""The logits of what the point will score for the viewer and the rivals, which is from 0 to 1."""
PRESENT_BIAS = 6
"""That logit also gets this times (the point's score now - 0.5), as most scores do not change."""
SHORT_STDEV, FINAL_STDEV = 5, 6
"""Squared and summed over the sheet: the variance of the margin some moves on, and at the end."""
MIN_VARIANCE = 0.01
LOGITS_PER_STDEV = 1.8
"""The chances to win are a softmax of the expected scores, times this, over the final stdev."""


def shapes(blocks: int) -> dict[str, tuple[int, ...]]:
    return {
        "embedding": (PLANES, TRUNK),
        ENCLOSURE_KEY: (ENCLOSURE_FEATURES, TRUNK),
        "facts": (FACTS, TRUNK),
        "narrow": (blocks, 3, 3, TRUNK, BOTTLENECK),
        "narrow_bias": (blocks, BOTTLENECK),
        "widen": (blocks, 3, 3, BOTTLENECK, TRUNK),
        "widen_bias": (blocks, TRUNK),
        "head": (TRUNK, OUTPUTS),
        "head_bias": (OUTPUTS,),
    }


def untrained(blocks: int, seed: int) -> Parameters:
    """The blocks start with small weights, so that a deep network learns without batch norm."""
    random = np.random.default_rng(seed)
    stdevs = {"embedding": 0.35, ENCLOSURE_KEY: 0.35, "narrow": 0.08, "widen": 0.02, "head": 0.004}
    return {
        name: random.normal(0, stdevs.get(name, 0), shape).astype(np.float32)
        for name, shape in shapes(blocks).items()
    }


def deepened(parameters: Parameters, blocks: int, seed: int) -> Parameters:
    """With further blocks, up to this number, that as yet change nothing."""
    had = len(parameters["narrow"])
    return with_blocks_at(parameters, list(range(had)), max(had, blocks), seed)


def with_blocks_at(parameters: Parameters, places: list[int], blocks: int, seed: int) -> Parameters:
    """The network's blocks at these places in a deeper one, whose others as yet change nothing."""
    deeper = untrained(blocks, seed)
    deeper["widen"] *= 0
    layers = {name: deeper[name] for name in deeper if name.startswith(("narrow", "widen"))}
    for name, layer in layers.items():
        layer[places] = parameters[name]
    return parameters | layers
