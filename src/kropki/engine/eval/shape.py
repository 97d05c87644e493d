"""The network's architecture, which the compiled network and the trainer's copy in JAX share.

Each point's inputs are embedded in a *trunk* of 32 channels. A residual *block* narrows that to 16
by a 3×3 convolution, max-pools the first 8 over each loose string, and widens the result again by a
second convolution. The *head* reads the last trunk point by point, so any sheet fits.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from kropki.engine import target

Parameters: TypeAlias = dict[str, NDArray[np.float32]]

PLANES, TRUNK, BOTTLENECK, POOLED, OUTPUTS = 64, 32, 16, 8, 8
ENCLOSURE_FEATURES, MAX_ENCLOSURE = 4, 16
ENCLOSURE_SCALE = 2 / MAX_ENCLOSURE
ENCLOSURE_KEY = "perils"
"""The name of the enclosure features in weights files and stored samples."""
MAX_BLOCKS = target.MAX_BLOCKS
MAX_ROWS_AT_ONCE = 8
"""A matrix product may read this many entries past the end of its list of rows."""

# The outputs for each point.
POLICY = 0
OWNERS = 1
"""The logits of the mover and the rival. Nobody's is 0."""
POINTS = 3
"""The logits of what the point will score for the mover and the rival, which is from 0 to 1."""
PRESENT_BIAS = 6
"""That logit also gets this times (the point's score now - 0.5), as most scores do not change."""
SHORT_STDEV, FINAL_STDEV = 5, 6
"""Squared and summed over the sheet: the variance of the margin some moves on, and at the end."""
MIN_VARIANCE = 0.01


def shapes(blocks: int) -> dict[str, tuple[int, ...]]:
    return {
        "embedding": (PLANES, TRUNK),
        ENCLOSURE_KEY: (ENCLOSURE_FEATURES, TRUNK),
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
    more = untrained(max(0, blocks - len(parameters["narrow"])), seed)
    more["widen"] *= 0
    layers = [name for name in more if name.startswith(("narrow", "widen"))]
    return parameters | {name: np.concatenate([parameters[name], more[name]]) for name in layers}
